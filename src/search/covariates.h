// The partial score: a rule's lead, over the root of its room, which is the
// part of its variance that the covariates do not span.
//
// Each row has a share v of the variance and a value q of each covariate. Under
// v the covariates are centred and orthonormal. A rule that holds the share a
// has the room a (1 - a), less the square of each covariate's sum of v q.
#ifndef BOOLSPEC_SEARCH_COVARIATES_H
#define BOOLSPEC_SEARCH_COVARIATES_H

#include "outcome.h"

// Column after column: v, then each v q. No columns mean another score.
typedef struct {
  const double *values;
  int columns;
} covariate_matrix;

// The rooms of every pair of slots, which permutations work out only once. It
// serves searches of up to order 2 that have the same covariates.
typedef struct {
  float *rooms; // NULL where they are not kept
  bool is_full;
  double covariate_error;
} room_table;

// Whole numbers, as an outcome is, so that sums are the same in any order.
typedef struct {
  const outcome *y;
  int columns; // even, since kernels sum two at once; the last may be zeros
  double *values;
  double *totals;
  double slope;
  double factor;  // from a lead to the score's numerator
  double ceiling; // no rule is stronger
} covariates;

// What the shares of the variance add up to.
static const double COVARIATE_TOTAL = 0x1p50;

// Scores are multiples of this. Rules that differ by what the covariates span
// are equal in theory, and rounding must not break their tie.
static const double PARTIAL_STEP = 0x1p-34;

// False without memory.
bool covariates_init(covariates *out, covariate_matrix given, const outcome *y,
                     arena *memory);

static inline const double *covariate_column(const covariates *from, int j) {
  return from->values + (size_t)j * 64 * from->y->words;
}

// `sums` is the tally of `rows`. The other rows get exactly the opposite.
double partial_score(const covariates *from, const kernel_set *kernels,
                     const uint64_t *rows, tally sums);

// One row's term in the score's numerator.
double row_numerator(const covariates *from, size_t row);

// The square of the score of that row's term, were there no covariates.
double row_square(const covariates *from, size_t row);

double row_leverage(const covariates *from, size_t row);

#endif
