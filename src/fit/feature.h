// A rule as the learner holds it: a product of factors, their parity, or a
// tabled verdict on how many are true (search/rule.h). An OR is the product of
// the opposite factors, with the other sign.
#ifndef BOOLSPEC_FIT_FEATURE_H
#define BOOLSPEC_FIT_FEATURE_H

#include "design.h"
#include "grid.h"

enum { MOST_FACTORS = 6 };

// A ramp that is 0 at the knot `from` and 1 at the knot `to`. If those are the
// same, a condition that is true in `bins`.
typedef struct {
  int column;
  int from;
  int to;
  bin_set bins;
} factor;

// With no factors it is 1.
typedef struct {
  bool is_parity;
  int table; // 0 unless it is tabled
  int order;
  factor factor[MOST_FACTORS]; // by column
} feature;

// What a knot may be used for.
enum { KNOT_CUTS = 1, KNOT_ENDS = 2 };

// What the user allows on a column.
typedef struct {
  const int *knot_use;
  int monotone; // 1 or -1 if the link may only rise or only fall with it
  bool tests_missing;
} column_rights;

static inline bool is_ramp(const factor *f) {
  return f->from != f->to;
}

static inline bool is_product(const feature *rule) {
  return !rule->is_parity && rule->table == 0;
}

int feature_ramps(const feature *rule);
bool feature_equal(const feature *a, const feature *b);

// With one more factor, for which there must be room. Conditions on the same
// factor column merge into one, unless the rule is tabled.
feature feature_with(const grid *table, feature rule, factor more);
// What is left of a tabled rule keeps its table, and so may be of no basis.
feature feature_without(feature rule, int number);

// For a ramp, missing values give 0 both ways.
factor factor_opposite(const grid *table, factor f);

// The sign that a rule's coefficient must have for the link to be monotone: 1,
// -1, or 0 for either. False if neither will do.
bool feature_sign(const grid *table, const column_rights *rights,
                  const feature *rule, int *sign);

// A number for each row.
void feature_values(const grid *table, const feature *rule, double *out);

// The values as a column of a model, kept in `room`. That has space for a
// number a row if the rule has a ramp, and else for a bit.
design_column feature_column(const feature *rule, const double *values,
                             size_t rows, void *room);

#endif
