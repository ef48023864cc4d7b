// Small regressions on factors and covariates, by Newton's method: multinomial
// for classes, and least squares for a quantity. Where classes are separated it
// closes in on the limit by a constant factor a step, which proportional
// fitting would not.
#ifndef BOOLSPEC_REGRESS_H
#define BOOLSPEC_REGRESS_H

#include "base/arena.h"
#include "base/meter.h"
#include "table.h"

// A unit is a cell or a row.
typedef struct {
  size_t units;
  int classes;
  double *totals; // by unit and channel
  int factors;
  int levels;     // of all the factors, which are numbered in one run
  int32_t *level; // MOST_ORDER for each unit
  int covariates;
  const double *covariate; // row by row
  int32_t *row;            // of each unit, where there are covariates
  double *fitted; // by unit: each class's chance, or the quantity's mean
  meter *spent;   // ticked now and then, or NULL

  double *trial;
  double *change;
  double *matrix;
  double *step;
  bool *is_aliased;
  int *term;
  double *value;
} regression;

// With room for that many units and levels. The arena counts a refusal.
regression regression_new(int classes, size_t units, int levels, int covariates,
                          arena *memory);

// The numbers in `fitted` for each unit.
static inline int regression_fits(const regression *model) {
  return model->classes > 0 ? model->classes : 1;
}

// Makes `fitted` the same for all units.
void regression_reset(regression *model);

// Call it before regression_fit(), whenever the factors have changed.
int regression_rank(regression *model);

typedef struct {
  double loss;  // the deviance, or the squares, among the units
  double score; // Rao's statistic at the start; of a quantity, the squares won
} regression_result;

// Starts from `fitted`, which must be a fit of these terms or some of them.
regression_result regression_fit(regression *model);

// After the fit of a quantity: how far one case of a unit draws its own mean.
double regression_leverage(regression *model, size_t unit);

#endif
