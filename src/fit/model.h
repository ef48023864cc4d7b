// A sum of rules that can be changed one move at a time. A move is kept only if
// it lowers
//
//   objective of the solver + price * the rules' costs
//
// where a rule's cost is the effort of reading it: 1 for a single condition.
#ifndef BOOLSPEC_FIT_MODEL_H
#define BOOLSPEC_FIT_MODEL_H

#include "scan.h"

typedef struct {
  const grid *table;
  const column_rights *rights;
  response target; // for every row of the grid
  const double *offset;
  const solver_term *pinned; // always in, the intercept first
  int pinned_count;
  double ridge;
  double further_cost; // of each factor after a rule's first
  int max_rules;
  int max_order;
  bool has_products;
  bool has_parities;
} model_problem;

typedef struct {
  model_problem problem;
  solver fit;
  scanner scan;
  double price;
  feature *rule; // by tag
  double *room;  // by tag, for the rule's values
  double *values;
  double *by_term;
} rule_model;

// With the pinned terms fitted. False without memory.
bool model_init(rule_model *model, model_problem problem, arena *memory,
                meter *clock);

static inline int model_size(const rule_model *model) {
  return model->fit.now.count - model->problem.pinned_count;
}

// Terms are numbered as in the solver, so the rules follow the pinned ones.
static inline const feature *model_rule(const rule_model *model, int number) {
  return model->rule + model->fit.now.term[number].tag;
}

double rule_cost(const rule_model *model, const feature *rule);

// What adding the rule is expected to save, with term `replaces` left out if
// that is not -1.
double model_gain(rule_model *model, const feature *rule, int replaces);

// The rows where a rule is not 0, with the model's slopes along it. They last
// until the model's next call.
const row_list *model_rows(rule_model *model, const feature *rule);

// Makes the best `rule` of `parent` and a factor on `column`. Returns its gain,
// as model_gain() would; 0 if there is none.
double model_extend(rule_model *model, const feature *parent, int column,
                    int replaces, feature *rule);

// What leaving out a term is expected to lose.
double model_worth(const rule_model *model, int number);

// Adds a rule without a test, or fitting. False if it adds nothing.
bool model_insert(rule_model *model, const feature *rule);

// The moves; each says whether it was kept. Adding also drops the weakest rule
// if there is no room, or if it is no longer worth its price.
bool model_try_adding(rule_model *model, const feature *rule);
bool model_try_replacing(rule_model *model, int number, const feature *rule);
// For a rule of two factors: makes each a rule of its own.
bool model_try_parting(rule_model *model, int number);
bool model_try_dropping(rule_model *model);

// Fits the coefficients well, and takes new curvatures.
void model_settle(rule_model *model);

#endif
