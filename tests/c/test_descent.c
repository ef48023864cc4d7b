// Runs the descent on exactly sized blocks, so that the sanitizers see any
// access past an end, and checks that it recovers a planted sum of rules.
#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/bits.h"
#include "learn/descent.h"

enum { RULES = 4 };

static void never_interrupt(void) {
}

static void check_descent(size_t rows, bool weighted) {
  const double planted[RULES] = {0.3, -0.2, 0, 0.1};
  const size_t words = bits_words(rows);
  uint64_t *bits = calloc(RULES * words, sizeof *bits);
  double *y = calloc(rows, sizeof *y);
  double *weights = calloc(rows, sizeof *weights);
  for (size_t row = 0; row < rows; row++) {
    y[row] = 0.25;
    weights[row] = 2 * (double)(row + 1) / (double)(rows * (rows + 1));
    for (size_t rule = 0; rule < RULES; rule++) {
      if ((row >> rule) & 1U) {
        bits_set(bits + rule * words, row);
        y[row] += planted[rule];
      }
    }
  }
  const descent_data data = {.bits = bits,
                             .rules = RULES,
                             .rows = rows,
                             .y = y,
                             .weights = weighted ? weights : NULL,
                             .poll = never_interrupt};
  arena memory = arena_new(SIZE_MAX);
  descent fit;
  assert(descent_init(&fit, &data, &memory));
  for (size_t size = 0; size <= RULES; size++) {
    descent_restart(&fit, size);
    descent_advance(&fit, 100);
  }
  assert(fabs(descent_intercept(&fit) - 0.25) < 1e-9);
  for (size_t rule = 0; rule < RULES; rule++) {
    assert(fabs(fit.coefficient[rule] - planted[rule]) < 1e-9);
  }
  arena_free_all(&memory);

  arena none = arena_new(0);
  assert(!descent_init(&fit, &data, &none));
  free(bits);
  free(y);
  free(weights);
}

int main(void) {
  for (size_t rows = 60; rows <= 130; rows++) {
    check_descent(rows, false);
    check_descent(rows, true);
  }
  return 0;
}
