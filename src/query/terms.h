// Fourier basis functions ("terms") on packed rows. A term is the product, over
// its inputs, of (p - x) / sqrt(p (1 - p)). At p = 0.5 that is a parity.
#ifndef BOOLSPEC_TERMS_H
#define BOOLSPEC_TERMS_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
  const uint64_t *bits; // a set of `words` words for each input in turn
  const double *p;      // for each input
  size_t inputs;
  size_t words;
} term_rows;

typedef struct {
  const int *input; // numbered from 1, as in R
  size_t order;
} term;

typedef struct {
  const term *terms;
  double *coefficient;
  size_t count;
} term_sum;

// The term's 64 values for each of `words` words from `first` on.
void term_values(const term_rows *rows, term t, size_t first, size_t words,
                 double *values);

// The sum's value on every row, spare ones too.
void term_totals(const term_rows *rows, const term_sum *sum, double *totals,
                 void (*poll)(void));

#endif
