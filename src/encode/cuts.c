#include "cuts.h"

#include <string.h>

#include "gaps.h"

// The weight c for which the items, each counted as at most c, fill `bins` bins
// of c. So a common value takes one bin, and leaves the rest to the others.
static double bin_weight(const column_tally *values, size_t bins) {
  double cap = INFINITY;
  for (;;) {
    size_t heavy = 0;
    double light_weight = 0;
    for (size_t i = 0; i < values->count; i++) {
      if (values->items[i].weight > cap) {
        heavy++;
      } else {
        light_weight += values->items[i].weight;
      }
    }
    if (heavy >= bins || !(light_weight / (double)(bins - heavy) < cap)) {
      return cap;
    }
    cap = light_weight / (double)(bins - heavy);
  }
}

static size_t even_cuts(const column_tally *values, size_t most, size_t *gaps) {
  const tally_item *items = values->items;
  const double cap = bin_weight(values, most + 1);
  double total = 0;
  double left = 0;
  for (size_t i = 0; i < values->count; i++) {
    total += items[i].weight;
    left += fmin(items[i].weight, cap);
  }
  // A value as common as this is cut off from both of its neighbours.
  const double dominant = 2.5 * total / (double)(most + 1);

  size_t count = 0;
  double held = 0;
  for (size_t gap = 0; gap + 1 < values->count && count < most; gap++) {
    held += fmin(items[gap].weight, cap);
    const double share = left / (double)(most - count + 1);
    const bool full = held + fmin(items[gap + 1].weight, cap) / 2 >= share;
    const bool few_left = values->count - 1 - gap <= most - count;
    if (full || few_left ||
        fmax(items[gap].weight, items[gap + 1].weight) > dominant) {
      gaps[count++] = gap;
      left -= held;
      held = 0;
    }
  }
  return count;
}

// Adds a gap to `count` ascending ones, unless it is there. Returns how many.
static size_t insert_gap(size_t *gaps, size_t count, size_t gap) {
  size_t place = 0;
  while (place < count && gaps[place] < gap) {
    place++;
  }
  if (place < count && gaps[place] == gap) {
    return count;
  }
  memmove(gaps + place + 1, gaps + place, (count - place) * sizeof *gaps);
  gaps[place] = gap;
  return count + 1;
}

size_t cuts_by_quantile(const column_tally *values, size_t most,
                        bool may_exceed, size_t *gaps) {
  size_t marked[MOST_MARKED_GAPS];
  const size_t room =
      may_exceed || most / 3 > MOST_MARKED_GAPS ? MOST_MARKED_GAPS : most / 3;
  const size_t found = gaps_marked(values->items, values->count, room, marked);
  for (size_t even = most;; even--) {
    size_t count = even_cuts(values, even, gaps);
    for (size_t i = 0; i < found; i++) {
      count = insert_gap(gaps, count, marked[i]);
    }
    if (may_exceed || count <= most) {
      return count;
    }
  }
}

static void add_row(const cut_outcome *y, size_t row, double weight,
                    double *sums) {
  if (y->label != NULL) {
    sums[y->label[row] - 1] += weight;
  } else {
    sums[0] += weight * y->value[row];
  }
}

void cuts_total_outcome(const column_tally *values, size_t rows,
                        cut_outcome *y) {
  for (size_t row = 0; row < rows; row++) {
    add_row(y, row, tally_row_weight(values, row), y->totals);
  }
}

// Fills `sums`, with `width` numbers for each item and then as many for all of
// the items together. As in the tally, zero gets what the others leave.
static void sum_by_item(const column_tally *values, const column *x,
                        const cut_outcome *y, double *sums) {
  double *known = sums + values->count * y->width;
  for (size_t k = 0; k < y->width; k++) {
    known[k] = y->totals[k];
  }
  for (size_t entry = 0; entry < x->entries; entry++) {
    if ((entry + 1) % (1U << 16) == 0) {
      values->poll();
    }
    const double value = column_value(x, entry);
    const size_t row = column_row(x, entry);
    const double weight = tally_row_weight(values, row);
    if (isnan(value)) {
      add_row(y, row, -weight, known);
    } else if (value != 0) {
      add_row(y, row, weight, sums + tally_find(values, value) * y->width);
    }
  }
  const size_t zero = tally_find(values, 0);
  const bool has_zero =
      values->items[zero].lowest <= 0 && values->items[zero].value >= 0;
  for (size_t k = 0; has_zero && k < y->width; k++) {
    double others = 0;
    for (size_t i = 0; i < values->count; i++) {
      others += sums[i * y->width + k];
    }
    sums[zero * y->width + k] += known[k] - others;
  }
}

// One sum's part in how pure its side is: less entropy for classes, and less
// squared error for a quantity.
static double purity(const cut_outcome *y, double sum, double weight) {
  if (!(weight > 0)) {
    return 0;
  }
  if (y->label == NULL) {
    return sum * sum / weight;
  }
  return sum > 0 ? sum * log(sum / weight) : 0;
}

bool cuts_by_entropy(const column_tally *values, const column *x,
                     const cut_outcome *y, size_t *gap) {
  double *sums =
      arena_alloc(values->memory, values->count + 2, y->width * sizeof(double));
  if (sums == NULL) {
    return false;
  }
  sum_by_item(values, x, y, sums);
  const double *known = sums + values->count * y->width;
  double *below = sums + (values->count + 1) * y->width;
  double total = 0;
  for (size_t i = 0; i < values->count; i++) {
    total += values->items[i].weight;
  }

  double weight = 0;
  double best = 0;
  for (size_t i = 0; i + 1 < values->count; i++) {
    weight += values->items[i].weight;
    double score = 0;
    for (size_t k = 0; k < y->width; k++) {
      below[k] += sums[i * y->width + k];
      score += purity(y, below[k], weight) +
               purity(y, known[k] - below[k], total - weight);
    }
    // The margin gives a tie to the lowest gap, however log() rounds.
    if (i == 0 || score - best > 1e-11 * fabs(best)) {
      best = score;
      *gap = i;
    }
  }
  arena_free(values->memory, sums);
  return true;
}
