// Fits the coefficients of some columns, for any family, by Newton steps:
//
//   objective = loss(offset + columns * coefficients)
//               + sum of ridge * coefficient^2 / 2
//
// Columns come and go. The Cholesky factor of the Hessian is updated for that,
// and is made afresh only when the caller asks for new curvatures. Steps with
// older ones still descend.
#ifndef BOOLSPEC_FIT_SOLVER_H
#define BOOLSPEC_FIT_SOLVER_H

#include "base/arena.h"
#include "base/meter.h"
#include "design.h"
#include "family.h"

typedef struct {
  design_column values;
  double ridge;
  int sign; // that its coefficient must have, unless it is 0
  int tag;  // the caller's
  double coefficient;
} solver_term;

// What a move changes.
typedef struct {
  int count;
  solver_term *term;
  double *factor; // lower triangle, row after row
  double *link;
  double objective;
} solver_state;

typedef struct {
  response outcome;
  const double *offset;
  int capacity;
  solver_state now;
  solver_state saved;
  double *curvature; // by row: what the factor was made with
  double *gradient;  // by row, as of the last solver_descend()
  slopes *slope;
  double *by_row;
  double *by_term[3];
  meter *clock;
} solver;

// With no columns. False without memory.
bool solver_init(solver *fit, response outcome, const double *offset,
                 int capacity, arena *memory, meter *clock);

// Adds a column at the end, with a coefficient of 0. False, and nothing is
// changed, if the others span it.
bool solver_append(solver *fit, solver_term term);

// The other coefficients make up for it as far as they can.
void solver_remove(solver *fit, int number);

// Steps until one would gain less than `tolerance`, or `most` were made. False
// if the last is the reason.
bool solver_descend(solver *fit, double tolerance, int most);

// Takes the curvatures at the present fit.
void solver_reweigh(solver *fit);

// Both in turn, to the minimum.
void solver_converge(solver *fit, double tolerance);

void solver_save(solver *fit);
void solver_restore(solver *fit);

// Turns a column's weighted products with the model's columns into its
// coordinates in an orthonormal basis of them.
void solver_whiten(const solver *fit, double *products);

// The part of column `number` that the others do not span, as a unit vector in
// that basis. Returns the coefficient's coordinate along it: half its square is
// what the objective would rise by without the column.
double solver_own_part(const solver *fit, int number, double *unit);

#endif
