// Fits the coefficients of a sum of terms to random queries, one term at a
// time: by least squares, or by steps of logistic boosting. A term that noise
// could explain gets the coefficient 0, unless it is the constant.
#ifndef BOOLSPEC_REFIT_H
#define BOOLSPEC_REFIT_H

#include <stdbool.h>

#include "base/arena.h"
#include "query/terms.h"

typedef struct {
  term_rows rows;
  const double *y; // on each row; -1 or +1 for boosting
  bool boost;
  double least; // smaller coefficients become 0
  void (*poll)(void);
} refit_data;

// Improves the sum's coefficients, and gives its mean loss: squared, or
// logistic. Negative when out of memory.
double refit_sum(const refit_data *data, term_sum *sum, arena *memory);

#endif
