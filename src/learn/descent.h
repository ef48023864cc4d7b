// Gradient descent on the weighted squared loss of an intercept plus a weighted
// sum of rules.
#ifndef BOOLSPEC_DESCENT_H
#define BOOLSPEC_DESCENT_H

#include <stdint.h>

#include "base/arena.h"

typedef struct {
  const uint64_t *bits; // a bit set of the rows for each rule
  size_t rules;
  size_t rows;
  const double *y;       // from -1 to 1
  const double *weights; // with a sum of 1; NULL if all are equal
  // Called often. It need not return: all memory is the arena's.
  void (*poll)(void);
} descent_data;

typedef struct {
  void (*poll)(void);
  double mean_y;
  double *mean;       // of each rule
  double *with_y;     // each rule's covariance with y
  double *covariance; // of the rules: the lower triangle, row after row
  size_t size;        // how many of the first rules are being fitted
  double *coefficient;
  double *downhill; // the negative gradient
  double *change;   // of the gradient, for a unit step
} descent;

// Reads the rows, which no step needs again. False when memory is short.
bool descent_init(descent *fit, const descent_data *data, arena *memory);

// Starts again from zero, with only the first `size` rules.
void descent_restart(descent *fit, size_t size);

void descent_advance(descent *fit, int steps);

// The best intercept for the present coefficients.
double descent_intercept(const descent *fit);

#endif
