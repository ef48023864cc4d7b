// How much of an F test's evidence is left without its two assumptions.
//
// It takes the errors for normal, with the same variance in every row. Here the
// variance may rise with a column's level, and the chance of the contrast that
// was seen comes from the errors' own distribution, by Chernoff's bound. So a
// lone outlier counts for no more than being the highest of all the rows.
#ifndef BOOLSPEC_TILT_H
#define BOOLSPEC_TILT_H

#include "table.h"

typedef struct {
  // By row, for the caller to fill: the residual from the main effects, and the
  // factor that makes it the residual from a fit without that row. Otherwise an
  // outlier in a rare level would hide, by sharing itself out. The factor is
  // overwritten.
  double *residual;
  double *stretch;
  double *mean;   // by cell
  double *spread; // by cell
} tilt_space;

// The arena counts a refusal.
tilt_space tilt_new(const study *data, arena *memory);

// The share, at most 1, of the interaction's squares that stands. A level has a
// variance of its own at `excess` standard errors above the common one.
double tilt_share(const study *data, const cell_table *table,
                  const tilt_space *space, double excess);

#endif
