#include "score.h"

#include <math.h>

#include "rounding.h"

// More than the relative error of a few operations on doubles.
static const double SLACK = 1e-12;

// A lead takes a rounded product from a sum of up to 2^50, and so is off by
// less than this. Agreement has no product.
static double lead_error(const scorer *score) {
  return score->kind == SCORE_AGREEMENT ? 0 : 1;
}

static double variance_of(const outcome *y) {
  const tally total = y->total;
  if (y->two_classes) {
    return (total.weight - total.signal) * (total.weight + total.signal);
  }
  const double mean = total.signal / total.weight;
  double squares = 0;
  for (size_t i = 0; i < y->rows; i++) {
    if (y->weight[i] > 0) {
      const double distance = y->signal[i] / y->weight[i] - mean;
      squares += product(y->weight[i] * distance, distance);
    }
  }
  return squares * total.weight;
}

// The best split of all puts the rows with a lead of their own on one side.
static double ceiling_of(const scorer *score, const outcome *y) {
  if (score->kind == SCORE_CORRELATION) {
    return score->variance > 0 ? 1 : 0;
  }
  tally above = {0, 0};
  for (size_t i = 0; i < y->rows; i++) {
    const double is_above = y->signal[i] > score->slope * y->weight[i];
    above.weight += is_above * y->weight[i];
    above.signal += is_above * y->signal[i];
  }
  const bool is_exact = y->two_classes || score->kind == SCORE_AGREEMENT;
  return strength_of(score, above) * (is_exact ? 1 : 1 + SLACK);
}

scorer scorer_new(score_kind kind, const outcome *y, const covariates *adjusted,
                  double min_support) {
  const tally total = y->total;
  scorer score = {.kind = kind, .total = total, .unit = y->unit};
  score.least_side = min_support * total.weight * (1 - SLACK);
  score.least_spread = spread_of(
      &score, fmin(fmax(score.least_side, y->least_weight), total.weight / 2));
  if (kind == SCORE_AGREEMENT) {
    score.offset = total.signal / 2;
  } else {
    score.slope = total.signal / total.weight;
  }
  if (kind == SCORE_CORRELATION) {
    score.variance = variance_of(y);
    score.factor = score.variance > 0 ? total.weight / sqrt(score.variance) : 0;
  } else {
    score.factor = 2 * y->unit / total.weight;
  }
  score.covariates = adjusted;
  score.ceiling = adjusted ? adjusted->ceiling : ceiling_of(&score, y);
  return score;
}

static double agreement_of(const scorer *score, double lead) {
  return 2 * lead / score->total.weight * score->unit;
}

double score_of(const scorer *score, tally rows) {
  if (score->kind == SCORE_AGREEMENT) {
    return agreement_of(score, rows.signal - score->offset);
  }
  const tally rest = tally_without(score->total, rows);
  const double cross =
      product(rows.signal, rest.weight) - product(rest.signal, rows.weight);
  if (score->kind == SCORE_COVARIANCE) {
    return agreement_of(score, cross / score->total.weight);
  }
  if (cross == 0 || score->variance <= 0) {
    return 0;
  }
  const double square =
      cross * cross / (rows.weight * rest.weight) / score->variance;
  return copysign(square < 1 ? sqrt(square) : 1, cross);
}

double strength_of(const scorer *score, tally rows) {
  return fabs(score_of(score, rows));
}

static double root_spread(const scorer *score, double spread) {
  if (score->kind != SCORE_CORRELATION) {
    return 1;
  }
  return sqrt(spread > score->least_spread ? spread : score->least_spread);
}

double strength_bound(const scorer *score, double lead, double spread) {
  if (score->covariates != NULL) {
    return score->ceiling;
  }
  // Agreement takes the steps of its score, so that a tie stays one.
  const double bound = score->kind == SCORE_AGREEMENT
                           ? agreement_of(score, lead)
                           : (lead + lead_error(score)) * score->factor /
                                 root_spread(score, spread) * (1 + SLACK);
  return bound < score->ceiling ? bound : score->ceiling;
}

double lead_needed(const scorer *score, double strength, double spread) {
  if (strength <= 0 || score->factor <= 0 || score->covariates != NULL) {
    return 0;
  }
  const double lead = strength / score->factor * root_spread(score, spread);
  return lead * (1 - 2 * SLACK) - lead_error(score);
}
