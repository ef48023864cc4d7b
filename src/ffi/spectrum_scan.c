// What the methods need of a dense spectrum, in one pass and without a copy.
#include <R_ext/Utils.h>
#include <math.h>

#include "lists.h"

enum { RUN = 1024, MOST_LARGEST = 100 };

static double *put_zeros(SEXP list, R_xlen_t index, size_t length) {
  double *values = REAL(ffi_put(list, index, REALSXP, length));
  for (size_t i = 0; i < length; i++) {
    values[i] = 0;
  }
  return values;
}

static void add_to_inputs(double *influence, size_t set, double square) {
  for (int input = 0; set >> input != 0; input++) {
    influence[input] += (set >> input & 1) ? square : 0;
  }
}

// Larger coefficients come first, then lower orders, then earlier terms.
static bool outranks(const double *value, size_t a, size_t b) {
  return fabs(value[a]) > fabs(value[b]) ||
         (fabs(value[a]) == fabs(value[b]) &&
          __builtin_popcountll(a) < __builtin_popcountll(b));
}

// `largest` has room for one more than it keeps. Gives its new count.
static size_t rank_term(const double *value, size_t set, size_t *largest,
                        size_t count) {
  size_t at = count;
  for (; at > 0 && outranks(value, set, largest[at - 1]); at--) {
    largest[at] = largest[at - 1];
  }
  largest[at] = set;
  return count < MOST_LARGEST ? count + 1 : count;
}

// Over the coefficients above `floor`: the `count` and the sum of `squares` by
// order, the squares by input, the `norm`, and the positions of the `largest`.
SEXP ffi_spectrum_scan(SEXP request) {
  SEXP dense = ffi_field(request, "dense", REALSXP, -1);
  const double *value = REAL_RO(dense);
  const size_t length = (size_t)Rf_xlength(dense);
  ffi_require(length > 0 && (length & (length - 1)) == 0, "dense");
  const size_t inputs = (size_t)__builtin_ctzll(length);
  const double least = ffi_number(request, "floor");

  const char *names[] = {"count", "squares", "influence",
                         "norm",  "largest", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  double *count = put_zeros(result, 0, inputs + 1);
  double *squares = put_zeros(result, 1, inputs + 1);
  double *influence = put_zeros(result, 2, inputs);
  double *norm = put_zeros(result, 3, 1);
  // Squares are summed by their low and by their high inputs, and only those
  // sums are shared out.
  double by_low[RUN] = {0};
  size_t largest[MOST_LARGEST + 1];
  size_t ranked = 0;
  const size_t run = length < RUN ? length : RUN;
  for (size_t high = 0; high < length; high += run) {
    double run_squares = 0;
    double run_norm = 0;
    for (size_t set = high; set < high + run; set++) {
      if (fabs(value[set]) <= least) {
        continue;
      }
      const double square = value[set] * value[set];
      const int order = __builtin_popcountll(set);
      count[order]++;
      squares[order] += square;
      by_low[set - high] += square;
      run_squares += square;
      run_norm += fabs(value[set]);
      ranked = rank_term(value, set, largest, ranked);
    }
    add_to_inputs(influence, high, run_squares);
    *norm += run_norm;
    R_CheckUserInterrupt();
  }
  for (size_t low = 0; low < run; low++) {
    add_to_inputs(influence, low, by_low[low]);
  }
  double *position = put_zeros(result, 4, ranked);
  for (size_t i = 0; i < ranked; i++) {
    position[i] = (double)largest[i] + 1;
  }
  UNPROTECT(1);
  return result;
}
