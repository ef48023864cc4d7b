#include "prior.h"

#include "constants.h"

// On a scale from 0 to 1. Below it, a rare value would be stretched far out.
static const double LEAST_VARIANCE = 0.01;

// Scales `value` to mean 0 and variance 1, under the weights `share`.
static void standardise(double *value, const double *share, int count) {
  double total = 0;
  double mean = 0;
  double variance = 0;
  for (int k = 0; k < count; k++) {
    total += share[k];
    mean += share[k] * value[k];
  }
  for (int k = 0; k < count; k++) {
    value[k] -= total > 0 ? mean / total : 0;
    variance += share[k] * value[k] * value[k];
  }
  for (int k = 0; k < count; k++) {
    value[k] /= sqrt(variance + LEAST_VARIANCE);
  }
}

void fill_covariance(const grid_column *x, const double *share, double scale,
                     double *covariance) {
  double rank[MOST_BINS];
  double line[MOST_BINS];
  double ranked[MOST_BINS];
  double below = 0;
  const int last = x->knots - 1;
  for (int k = 0; k < x->knots; k++) {
    ranked[k] = rank[k] = below + share[k] / 2;
    below += share[k];
    line[k] = last > 0 ? (x->knot[k] / 2 - x->knot[0] / 2) /
                             (x->knot[last] / 2 - x->knot[0] / 2)
                       : 0;
  }
  standardise(line, share, x->knots);
  standardise(ranked, share, x->knots);
  for (int a = 0; a < x->bins; a++) {
    for (int b = 0; b <= a; b++) {
      double value = a == b ? CODE_PRIOR : 0;
      if (a < x->knots) {
        const double gap = rank[a] - rank[b];
        value = LINE_PRIOR * line[a] * line[b] +
                RANK_PRIOR * ranked[a] * ranked[b] +
                BEND_PRIOR / (1 + gap * gap / BEND_SQUARED_WIDTH) +
                WALK_PRIOR * (1 - gap);
      }
      covariance[a * x->bins + b] = covariance[b * x->bins + a] = scale * value;
    }
  }
}
