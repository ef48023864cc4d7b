// The test of one set of columns: their cells against their main effects.
//
// Its p-value rests on an approximation, which fails far out in the tail where
// cells are thin. No rule on the sizes of cells tells when: a cell of 30 cases
// can mislead more than one of 3. So a small p-value gets a second opinion,
// from a test that agrees with it in thick cells and errs elsewhere in thin
// ones. For classes it is Rao's score test or the deviance corrected for
// continuity, whichever says more. For a quantity it is that of tilt.h. Where
// every cell is thick, a slight disagreement is chance, and the first stands.
#ifndef BOOLSPEC_TEST_H
#define BOOLSPEC_TEST_H

#include "regress.h"
#include "tilt.h"

typedef struct {
  int column[MOST_ORDER];
  int df;
  double statistic;
  double log_p;
  double second_log_p;
  double cases;
} tested_set;

typedef struct {
  double checked;     // a log p below this gets a second opinion
  double significant; // a second log p below this may confirm a finding
} test_levels;

typedef struct {
  const study *data;
  test_levels levels;
  cell_table table;
  regression model;
  tilt_space tilt;
  double *clipped;  // by row: the quantity without its outliers
  int32_t *unit;    // by cell: its number among those in use
  double *expected; // by cell, as `model.fitted`: the totals of main effects
} tester;

// `covariates` has that many numbers for each row, row by row. The arena counts
// a refusal.
tester tester_new(const study *data, test_levels levels,
                  const double *covariate, int covariates, arena *memory);

// Tests the set whose `table` is filled; for classes without covariates, its
// shape and totals are enough. False if the cells are too thin. A significant
// set of a quantity may leave other `totals` and `expected` than its own.
bool test_table(tester *self, tested_set *set);

#endif
