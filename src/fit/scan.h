// Finds the best factor on one column to multiply a rule by: of all its steps,
// ramps and sets of levels, the one that lowers the loss most when every
// coefficient of the model is refitted (by one Newton step).
//
// Each such factor is a sum of pieces, two for each bin: 1 in the bin, and the
// place within it. So one pass over the rows gives each piece's products with
// the model's columns, and then every candidate costs only a sum of pieces.
#ifndef BOOLSPEC_FIT_SCAN_H
#define BOOLSPEC_FIT_SCAN_H

#include "feature.h"
#include "solver.h"
#include "split.h"

typedef struct {
  const grid *table;
  const column_rights *rights;
  const solver *fit;
  double ridge;
  // The model's columns, row by row. A term's place in a row is its tag.
  float *model;
  size_t stride;
  // The rule at hand, where it is not 0.
  row_list parent;
  int32_t *row;
  slopes *each;
  double *value;
  // Scratch.
  float *sums;
  double *pieces;
} scanner;

typedef struct {
  int column;
  int sign;     // that the rule at hand asks of the coefficient, or 0
  int replaces; // the number of a term to do without, or -1
  double price; // of a unit of factor_cost()
} scan_request;

typedef struct {
  factor factor;
  double gain; // 0 if there is none
} scan_result;

// The caller checks the arena.
scanner scanner_new(const grid *table, const column_rights *rights,
                    const solver *fit, double ridge, arena *memory);

// Must be called for each term that joins the model.
void scanner_keep(const scanner *scan, const solver_term *term);

// Takes up a rule by its values, with the model's present gradient.
void scanner_take(scanner *scan, const double *values);

scan_result scan_column(const scanner *scan, scan_request request);

// What a factor costs a reader beyond a plain condition, in rules.
double factor_cost(const grid *table, const factor *f);

#endif
