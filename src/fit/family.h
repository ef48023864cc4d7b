// The loss of each kind of outcome, and its derivatives in a row's link. The
// loss is half the deviance, so it is 0 for a perfect fit (but for Cox's, which
// is the negative log partial likelihood).
#ifndef BOOLSPEC_FIT_FAMILY_H
#define BOOLSPEC_FIT_FAMILY_H

#include <stddef.h>

// In the order of `fit_families` in R/fit-response.R.
typedef enum {
  FAMILY_GAUSSIAN,
  FAMILY_BINOMIAL,
  FAMILY_POISSON,
  FAMILY_COX,
  FAMILY_COUNT
} family_kind;

typedef struct {
  family_kind family;
  size_t rows;
  const double *y;      // for Cox, 1 at an event and else 0
  const double *weight; // a row of weight 0 is left out
  const double *time;   // only for Cox
  const int *by_time;   // only for Cox: the rows, earliest first
} response;

// Of the log-likelihood, with the sign of the curvature turned.
typedef struct {
  double gradient;
  double curvature;
} slopes;

// The loss, but for a part that does not depend on the link.
double family_loss(const response *outcome, const double *link);

// Cox's curvature leaves out the terms between rows. That only overstates it,
// so Newton steps still converge.
void family_slopes(const response *outcome, const double *link, slopes *out);

// The part that family_loss() leaves out.
double family_constant(const response *outcome);

#endif
