#include "query/prefix.h"

#include <string.h>

// The sum of a[i] b[i] a[j] b[j] over all i and j that differ. Four running
// sums let the compiler use vectors.
static double pair_sum(const double *a, const double *b, size_t size) {
  double sums[4] = {0};
  double squares[4] = {0};
  for (size_t row = 0; row < size; row += 4) {
    for (size_t k = 0; k < 4; k++) {
      const double product = a[row + k] * b[row + k];
      sums[k] += product;
      squares[k] += product * product;
    }
  }
  const double sum = sums[0] + sums[1] + sums[2] + sums[3];
  return sum * sum - (squares[0] + squares[1] + squares[2] + squares[3]);
}

bool prefix_weights(const prefix_level *level, const term *prefixes,
                    size_t count, double *weights, arena *memory) {
  const size_t words = level->group_words;
  const size_t size = 64 * words;
  const double pairs = 64 * (double)level->rows.words * (double)(size - 1);
  double *extended = arena_alloc(memory, size, sizeof *extended);
  double *values = arena_alloc(memory, size, sizeof *values);
  if (!extended || !values) {
    return false;
  }
  memset(weights, 0, 2 * count * sizeof *weights);
  for (size_t first = 0; first < level->rows.words; first += words) {
    const double *target = level->target + 64 * first;
    level->poll();
    term_values(&level->rows, (term){&level->input, 1}, first, words, extended);
    for (size_t row = 0; row < size; row++) {
      extended[row] *= target[row];
    }
    for (size_t i = 0; i < count; i++) {
      term_values(&level->rows, prefixes[i], first, words, values);
      weights[i] += pair_sum(values, target, size) / pairs;
      weights[count + i] += pair_sum(values, extended, size) / pairs;
    }
  }
  return true;
}
