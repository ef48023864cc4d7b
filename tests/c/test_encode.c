// Runs the encoder's core on exactly sized blocks, so that the sanitizers see
// any access past an end, and checks it against row-by-row answers.
#undef NDEBUG
#include <assert.h>
#include <stdlib.h>

#include "base/bits.h"
#include "encode/condition.h"
#include "encode/cuts.h"
#include "encode/decimal.h"

static void never_interrupt(void) {
}

static void check_condition(const condition *c, const column *x) {
  const size_t words = bits_words(x->rows);
  uint64_t *bits = calloc(words, sizeof *bits);
  uint64_t *scratch = calloc(words, sizeof *scratch);
  condition_bits(c, x, bits, scratch);
  for (size_t row = 0; row < 64 * words; row++) {
    const bool real = row < x->rows;
    const bool holds = real && condition_holds(c, column_value(x, row));
    assert(bits_get(bits, row) == holds);
  }
  free(bits);
  free(scratch);
}

static void check_conditions(const column *x) {
  const double thresholds[] = {-1e300, -3, 0, 2.5, INT_MAX, 1e300};
  int codes[40];
  for (int i = 0; i < 40; i++) {
    codes[i] = i + i / 2;
  }
  for (int test = TEST_ABOVE; test <= TEST_NOT_AMONG; test++) {
    for (size_t i = 0; i < 12; i++) {
      const condition c = {(test_kind)test, i % 2 == 0, thresholds[i / 2],
                           codes, x->ints == NULL ? 0 : 8 * (i / 2)};
      check_condition(&c, x);
    }
  }
}

static void check_gap(const column_tally *values, size_t gap) {
  assert(gap + 1 < values->count);
  const double below = values->items[gap].value;
  const double above = values->items[gap + 1].value;
  const double threshold = decimal_between(below, above, strtod);
  assert(below <= threshold && threshold < above);
}

static void check_cuts(const column *x, const int *labels) {
  arena memory = arena_new(SIZE_MAX);
  uint64_t *bits = calloc(2 * bits_words(x->rows), sizeof *bits);
  column_tally values = {.memory = &memory,
                         .poll = never_interrupt,
                         .total_weight = (double)x->rows,
                         .bits = bits};
  assert(tally_column(&values, x));
  for (size_t gap = 0; gap + 1 < values.count; gap++) {
    check_gap(&values, gap);
  }
  if (values.count > 2) {
    size_t gaps[2];
    assert(cuts_by_quantile(&values, 2, false, gaps) == 2 && gaps[0] < gaps[1]);
    check_gap(&values, gaps[1]);
    double totals[3] = {0};
    cut_outcome y = {.label = labels, .width = 3, .totals = totals};
    cuts_total_outcome(&values, x->rows, &y);
    assert(cuts_by_entropy(&values, x, &y, gaps));
    check_gap(&values, gaps[0]);
  }
  free(bits);
  arena_free_all(&memory);
}

int main(void) {
  const double odd[] = {NAN, INFINITY, -INFINITY, 5e-324, -1.7e308, 1.7e308};
  for (size_t rows = 1; rows <= 200; rows++) {
    int *ints = calloc(rows, sizeof *ints);
    int *labels = calloc(rows, sizeof *labels);
    double *reals = calloc(rows, sizeof *reals);
    for (size_t row = 0; row < rows; row++) {
      const uint64_t draw = bits_mix(1000 * rows + row);
      ints[row] = draw % 9 == 0 ? MISSING_INT : (int)(draw % 70) - 5;
      reals[row] = draw % 7 == 0 ? odd[draw % 6] : (double)(draw % 500) / 4 - 9;
      labels[row] = (int)(draw % 3) + 1;
    }
    const column columns[] = {{.ints = ints, .entries = rows, .rows = rows},
                              {.reals = reals, .entries = rows, .rows = rows}};
    for (size_t j = 0; j < 2; j++) {
      assert(column_equal(columns + j, columns + j));
      check_conditions(columns + j);
      check_cuts(columns + j, labels);
    }
    free(ints);
    free(labels);
    free(reals);
  }
  return 0;
}
