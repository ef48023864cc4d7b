#include "grid.h"
#include "constants.h"

bin_set bins_between(int first, int end) {
  bin_set bins = {{0}};
  for (int bin = first; bin < end; bin++) {
    bits_set(bins.word, (size_t)bin);
  }
  return bins;
}

bin_set bins_outside(const grid_column *x, bin_set bins) {
  bin_set others = {{0}};
  bits_fill(others.word, (size_t)x->bins);
  for (size_t i = 0; i < MOST_BINS / 64; i++) {
    others.word[i] &= ~bins.word[i];
  }
  return others;
}

static int count_below(const double *ascending, int count, double value) {
  int low = 0;
  while (count > 0) {
    const int half = count / 2;
    const bool is_below = ascending[low + half] < value;
    low += is_below ? half + 1 : 0;
    count = is_below ? count - half - 1 : half;
  }
  return low;
}

static void set_value(const grid_column *x, size_t row, double value) {
  const int codes = x->bins - first_code_bin(x) - 1;
  const int code = count_below(x->code, codes, value);
  int bin = count_below(x->knot, x->knots, value);
  if (isnan(value)) {
    bin = x->bins - 1;
  } else if (code < codes && x->code[code] == value) {
    bin = first_code_bin(x) + code;
  }
  x->bin[row] = (uint8_t)bin;
  // In halves, since the difference of two large numbers may overflow.
  x->place[row] =
      is_inner_bin(x, bin)
          ? (float)fmin(1, (value / 2 - x->knot[bin - 1] / 2) /
                               (x->knot[bin] / 2 - x->knot[bin - 1] / 2))
          : 0;
}

void grid_fill(const grid_column *x, const column *values) {
  if (values->sparse && values->rows > 0) {
    set_value(x, 0, 0);
    for (size_t row = 1; row < values->rows; row++) {
      x->bin[row] = x->bin[0];
      x->place[row] = x->place[0];
    }
  }
  for (size_t entry = 0; entry < values->entries; entry++) {
    set_value(x, column_row(values, entry), column_value(values, entry));
  }
}

// From 0 for the same bin to 1 for opposite ends, or for different codes.
static float distance(const grid_column *x, size_t a, size_t b) {
  const int first = x->bin[a];
  const int second = x->bin[b];
  if (first > x->knots || second > x->knots || x->knots == 0) {
    return first != second ? 0.5F : 0;
  }
  return (float)abs(first - second) / (float)x->knots;
}

size_t grid_similar_row(const grid *table, size_t real, size_t row,
                        random_stream *random) {
  const int stride = 1 + table->count / COLUMNS_COMPARED;
  size_t nearest = row;
  float least = INFINITY;
  for (int i = 0; i < PARTNERS_DRAWN; i++) {
    const size_t other = random_below(random, real);
    float sum = 0;
    for (int j = 0; j < table->count; j += stride) {
      sum += distance(table->column + j, row, other);
    }
    if (other != row && sum < least) {
      least = sum;
      nearest = other;
    }
  }
  return nearest;
}

void grid_make_up(const grid *table, size_t row, const size_t parents[2],
                  random_stream *random) {
  for (int j = 0; j < table->count; j++) {
    const grid_column *x = table->column + j;
    const size_t from = parents[random_below(random, 2)];
    x->bin[row] = x->bin[from];
    x->place[row] = x->place[from];
  }
}
