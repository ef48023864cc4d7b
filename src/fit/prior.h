// The prior of one column's curve in the teacher: how alike its heights are
// expected to be. A straight line is likeliest, then a broad bend, then a rough
// walk. Levels and codes are unrelated.
#ifndef BOOLSPEC_FIT_PRIOR_H
#define BOOLSPEC_FIT_PRIOR_H

#include "grid.h"

// There is a height for each bin, and `share` has their shares of the rows.
void fill_covariance(const grid_column *x, const double *share, double scale,
                     double *covariance);

#endif
