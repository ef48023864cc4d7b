#include "split.h"

#include <string.h>

// `best` is twice the best gain so far, that of the rows as a whole included.
typedef struct {
  slopes total;
  split_limits limits;
  double best;
} split_search;

static slopes plus(slopes a, slopes b) {
  return (slopes){a.gradient + b.gradient, a.curvature + b.curvature};
}

static bool becomes_best(split_search *with, slopes side) {
  const double other_gradient = with->total.gradient - side.gradient;
  const double other_curvature = with->total.curvature - side.curvature;
  const double here = side.curvature + with->limits.ridge;
  const double there = other_curvature + with->limits.ridge;
  const double top = side.gradient * side.gradient * there +
                     other_gradient * other_gradient * here;
  if (top <= with->best * here * there ||
      side.curvature < with->limits.least_curvature ||
      other_curvature < with->limits.least_curvature) {
    return false;
  }
  with->best = top / (here * there);
  return true;
}

// Missing values and codes go all to one side, or one of them stands alone.
static bin_set split_numbers(const grid_column *x, const slopes *sum,
                             split_search *with) {
  int first = 0;
  int end = 0;
  slopes side = {0, 0};
  for (int bin = 0; bin <= x->knots; bin++) {
    side = plus(side, sum[bin]);
    end = becomes_best(with, side) ? bin + 1 : end;
  }
  double coded = 0;
  for (int bin = first_code_bin(x); bin < x->bins; bin++) {
    coded += sum[bin].curvature;
    if (becomes_best(with, sum[bin])) {
      first = bin;
      end = bin + 1;
    }
  }
  side = (slopes){0, 0};
  for (int bin = x->knots; bin > 0 && coded > 0; bin--) {
    side = plus(side, sum[bin]);
    if (becomes_best(with, side)) {
      first = bin;
      end = x->knots + 1;
    }
  }
  return bins_between(first, end);
}

void sort_bins(int *bin, int count, const double *key) {
  for (int i = 1; i < count; i++) {
    const int moved = bin[i];
    int to = i;
    for (; to > 0 && key[bin[to - 1]] > key[moved]; to--) {
      bin[to] = bin[to - 1];
    }
    bin[to] = moved;
  }
}

// The best set of levels holds those whose Newton steps are lowest.
static bin_set split_levels(const grid_column *x, const slopes *sum,
                            split_search *with) {
  int order[MOST_BINS];
  double step[MOST_BINS] = {0};
  int count = 0;
  for (int bin = 0; bin < x->bins; bin++) {
    if (sum[bin].curvature > 0) {
      step[bin] = sum[bin].gradient / (sum[bin].curvature + with->limits.ridge);
      order[count++] = bin;
    }
  }
  sort_bins(order, count, step);
  bin_set best = {{0}};
  bin_set lowest = {{0}};
  slopes side = {0, 0};
  for (int i = 0; i + 1 < count; i++) {
    side = plus(side, sum[order[i]]);
    bits_set(lowest.word, (size_t)order[i]);
    if (becomes_best(with, side)) {
      best = lowest;
    }
  }
  return best;
}

split best_split(const grid_column *x, const row_list *rows,
                 split_limits limits) {
  // Two tables, so that neighbouring rows of one bin do not wait on each other.
  slopes sum[2][MOST_BINS];
  memset(sum[0], 0, (size_t)x->bins * sizeof(slopes));
  memset(sum[1], 0, (size_t)x->bins * sizeof(slopes));
  for (size_t i = 0; i < rows->count; i++) {
    slopes *into = sum[i % 2] + x->bin[rows->row[i]];
    *into = plus(*into, rows->each[i]);
  }
  for (int bin = 0; bin < x->bins; bin++) {
    sum[0][bin] = plus(sum[0][bin], sum[1][bin]);
  }
  const slopes total = rows->total;
  const double whole =
      total.gradient * total.gradient / (total.curvature + limits.ridge);
  split_search with = {total, limits, whole};
  const bin_set bins = x->knots > 0 ? split_numbers(x, sum[0], &with)
                                    : split_levels(x, sum[0], &with);
  return (split){(with.best - whole) / 2, bins};
}
