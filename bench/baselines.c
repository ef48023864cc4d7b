// The plain loops that the search is measured against.

#include <Rinternals.h>
#include <stdint.h>
#include <stdlib.h>

// The textbook radix-2 Walsh transform. In place, so that no copy is timed.
SEXP textbook_walsh(SEXP values) {
  double *x = REAL(values);
  const size_t length = (size_t)XLENGTH(values);
  for (size_t half = 1; half < length; half *= 2) {
    for (size_t start = 0; start < length; start += 2 * half) {
      for (size_t i = start; i < start + half; i++) {
        const double a = x[i];
        const double b = x[i + half];
        x[i] = a + b;
        x[i + half] = a - b;
      }
    }
  }
  return R_NilValue;
}

// The largest coefficient among the XORs of three columns. `packed` holds the
// columns and then the outcome.
#ifdef __x86_64__
__attribute__((target("popcnt")))
#endif
SEXP best_triple(SEXP packed, SEXP row_count) {
  const uint64_t *bits = (const uint64_t *)RAW(packed);
  const int rows = asInteger(row_count);
  const size_t words = ((size_t)rows + 63) / 64;
  const size_t count = (size_t)XLENGTH(packed) / 8 / words - 1;
  const uint64_t *y = bits + count * words;
  uint64_t *pair = malloc(words * sizeof *pair);
  int largest = 0;
  for (size_t a = 0; a < count; a++) {
    for (size_t b = a + 1; b < count; b++) {
      for (size_t w = 0; w < words; w++) {
        pair[w] = bits[a * words + w] ^ bits[b * words + w] ^ y[w];
      }
      for (size_t c = b + 1; c < count; c++) {
        int differ = 0;
        for (size_t w = 0; w < words; w++) {
          differ += __builtin_popcountll(pair[w] ^ bits[c * words + w]);
        }
        const int size = abs(rows - 2 * differ);
        largest = size > largest ? size : largest;
      }
    }
  }
  free(pair);
  return ScalarInteger(largest);
}
