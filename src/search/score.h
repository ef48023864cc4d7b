// The scores. A rule's strength is its absolute score.
//
// Each score is a multiple of the rule's lead, signal - slope * weight -
// offset, which for correlation is divided by the root of its spread,
// weight * (total weight - weight).
//
// A correlation with covariates is the partial score. A tally does not tell it,
// and bounds nothing: see rule_score() and covariates.h.
#ifndef BOOLSPEC_SEARCH_SCORE_H
#define BOOLSPEC_SEARCH_SCORE_H

#include "covariates.h"

typedef enum {
  SCORE_CORRELATION,
  SCORE_COVARIANCE,
  SCORE_AGREEMENT
} score_kind;

typedef struct {
  score_kind kind;
  tally total;
  double unit;
  double variance;     // of the outcome, times the total weight squared
  double least_side;   // the weight that a rule must have on each side
  double least_spread; // of a rule that has it and is not constant
  double slope;
  double offset;
  double factor;
  double ceiling;               // no rule is stronger
  const covariates *covariates; // NULL but for the partial score
} scorer;

scorer scorer_new(score_kind kind, const outcome *y, const covariates *adjusted,
                  double min_support);

// Equal fractions give equal doubles, and a rule's opposite gives exactly the
// opposite score, so ties are seen as ties.
double score_of(const scorer *score, tally rows);

double strength_of(const scorer *score, tally rows);

static inline bool has_support(const scorer *score, tally rows) {
  return rows.weight >= score->least_side &&
         score->total.weight - rows.weight >= score->least_side;
}

static inline double lead_of(const scorer *score, tally rows) {
  return rows.signal - score->slope * rows.weight - score->offset;
}

static inline double spread_of(const scorer *score, double weight) {
  return weight * (score->total.weight - weight);
}

// No rule that has support, a lead of at most `lead` in size and a spread of at
// least `spread` is stronger than this.
double strength_bound(const scorer *score, double lead, double spread);

// Such a rule reaches `strength` only with a lead of at least this size.
double lead_needed(const scorer *score, double strength, double spread);

#endif
