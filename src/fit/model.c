#include "model.h"

#include "constants.h"

// How well a move is fitted, as a share of the price.
static const double TOLERANCE = 1e-3;

// A move that needs more Newton steps than this to pay is given up.
enum { STEPS_A_MOVE = 4 };

bool model_init(rule_model *model, model_problem problem, arena *memory,
                meter *clock) {
  const size_t rows = problem.table->rows;
  // One more rule is on trial during a move.
  const int capacity = problem.pinned_count + problem.max_rules + 1;
  const size_t terms = (size_t)capacity;
  *model =
      (rule_model){.problem = problem,
                   .rule = arena_alloc(memory, terms, sizeof(feature)),
                   .room = arena_alloc(memory, terms, rows * sizeof(double)),
                   .values = arena_alloc(memory, rows, sizeof(double)),
                   .by_term = arena_alloc(memory, 2 * terms, sizeof(double))};
  solver *fit = &model->fit;
  if (!solver_init(fit, problem.target, problem.offset, capacity, memory,
                   clock)) {
    return false;
  }
  model->scan =
      scanner_new(problem.table, problem.rights, fit, problem.ridge, memory);
  if (memory->refusals > 0) {
    return false;
  }
  for (int i = 0; i < problem.pinned_count; i++) {
    solver_term term = problem.pinned[i];
    term.tag = fit->now.count;
    if (solver_append(fit, term)) {
      scanner_keep(&model->scan, &term);
    }
  }
  model->problem.pinned_count = fit->now.count;
  return true;
}

double rule_cost(const rule_model *model, const feature *rule) {
  double cost = 1 + (rule->order - 1) * (model->problem.further_cost +
                                         rule->is_parity * PARITY_COST);
  for (int i = 0; i < rule->order; i++) {
    cost += factor_cost(model->problem.table, rule->factor + i);
  }
  return cost;
}

// As feature_sign(), and also false if the basis or the order is not allowed.
// Tabled rules come only from the search, which knows those.
static bool rule_sign(const rule_model *model, const feature *rule, int *sign) {
  const model_problem *problem = &model->problem;
  const bool is_allowed =
      rule->order <= 1 || rule->table != 0 ||
      (rule->order <= problem->max_order &&
       (rule->is_parity ? problem->has_parities : problem->has_products));
  return feature_sign(problem->table, problem->rights, rule, sign) &&
         is_allowed;
}

double model_gain(rule_model *model, const feature *rule, int replaces) {
  const solver *fit = &model->fit;
  const size_t rows = fit->outcome.rows;
  const size_t terms = (size_t)fit->now.count;
  int sign = 0;
  if (!rule_sign(model, rule, &sign)) {
    return 0;
  }
  double *products = model->by_term;
  feature_values(model->problem.table, rule, model->values);
  design_weigh(fit->by_row, (design_column){.dense = model->values},
               fit->curvature, rows);
  for (size_t j = 0; j < terms; j++) {
    products[j] = design_dot(fit->now.term[j].values, fit->by_row, rows);
  }
  solver_whiten(fit, products);
  const double energy = dot(model->values, fit->by_row, rows);
  double own = energy - dot(products, products, terms);
  double gradient = dot(model->values, fit->gradient, rows);
  if (replaces >= 0) {
    double *unit = products + terms;
    const double coordinate = solver_own_part(fit, replaces, unit);
    const double shared = dot(unit, products, terms);
    own += shared * shared;
    gradient += coordinate * shared;
  }
  meter_tick(fit->clock);
  return own > 1e-9 * energy && gradient * sign >= 0
             ? gradient * gradient / (2 * (own + model->problem.ridge))
             : 0;
}

const row_list *model_rows(rule_model *model, const feature *rule) {
  feature_values(model->problem.table, rule, model->values);
  scanner_take(&model->scan, model->values);
  return &model->scan.parent;
}

double model_extend(rule_model *model, const feature *parent, int column,
                    int replaces, feature *rule) {
  scan_request request = {column, 0, replaces, model->price};
  rule_sign(model, parent, &request.sign);
  model_rows(model, parent);
  const scan_result found = scan_column(&model->scan, request);
  *rule = found.gain > 0
              ? feature_with(model->problem.table, *parent, found.factor)
              : *parent;
  meter_tick(model->fit.clock);
  return found.gain;
}

double model_worth(const rule_model *model, int number) {
  const double coordinate =
      solver_own_part(&model->fit, number, model->by_term);
  return coordinate * coordinate / 2;
}

static bool has_tag(const solver_state *state, int tag) {
  for (int j = 0; j < state->count; j++) {
    if (state->term[j].tag == tag) {
      return true;
    }
  }
  return false;
}

static int free_tag(const solver_state *state) {
  int tag = 0;
  while (has_tag(state, tag)) {
    tag++;
  }
  return tag;
}

static bool append(rule_model *model, const feature *rule, int tag) {
  const size_t rows = model->problem.table->rows;
  solver_term term = {.ridge = model->problem.ridge, .tag = tag};
  if (!rule_sign(model, rule, &term.sign)) {
    return false;
  }
  model->rule[tag] = *rule;
  feature_values(model->problem.table, rule, model->values);
  term.values = feature_column(rule, model->values, rows,
                               model->room + (size_t)tag * rows);
  scanner_keep(&model->scan, &term);
  return solver_append(&model->fit, term);
}

bool model_insert(rule_model *model, const feature *rule) {
  return model_size(model) < model->problem.max_rules &&
         append(model, rule, free_tag(&model->fit.now));
}

static double priced_objective(const rule_model *model) {
  double cost = 0;
  for (int j = model->problem.pinned_count; j < model->fit.now.count; j++) {
    cost += rule_cost(model, model_rule(model, j));
  }
  return model->fit.now.objective + model->price * cost;
}

static double begin_move(rule_model *model) {
  solver_save(&model->fit);
  return priced_objective(model);
}

static void refit(rule_model *model) {
  solver_descend(&model->fit, TOLERANCE * model->price, STEPS_A_MOVE);
}

static bool end_move(rule_model *model, bool was_made, double before) {
  const bool is_kept =
      was_made && priced_objective(model) < before - LEAST_MOVE * model->price;
  if (!is_kept) {
    solver_restore(&model->fit);
  }
  return is_kept;
}

static double surplus_of(const rule_model *model, int number) {
  return model_worth(model, number) -
         model->price * rule_cost(model, model_rule(model, number));
}

// The rule whose worth exceeds its price by the least, and by how much.
static int weakest_rule(const rule_model *model, double *surplus) {
  int weakest = -1;
  *surplus = INFINITY;
  for (int j = model->problem.pinned_count; j < model->fit.now.count; j++) {
    const double own = surplus_of(model, j);
    if (own < *surplus) {
      *surplus = own;
      weakest = j;
    }
  }
  return weakest;
}

static void drop(rule_model *model, int number) {
  solver_remove(&model->fit, number);
  refit(model);
}

bool model_try_adding(rule_model *model, const feature *rule) {
  const double before = begin_move(model);
  if (!append(model, rule, free_tag(&model->fit.now))) {
    return false;
  }
  refit(model);
  if (model_size(model) <= model->problem.max_rules &&
      priced_objective(model) < before - LEAST_MOVE * model->price) {
    return true;
  }
  double surplus = 0;
  const int weakest = weakest_rule(model, &surplus);
  const bool is_swap = weakest >= 0 && weakest < model->fit.now.count - 1;
  if (is_swap) {
    drop(model, weakest);
  }
  return end_move(model, is_swap, before);
}

bool model_try_replacing(rule_model *model, int number, const feature *rule) {
  const double before = begin_move(model);
  const int tag = free_tag(&model->fit.now);
  solver_remove(&model->fit, number);
  const bool is_new = append(model, rule, tag);
  refit(model);
  return end_move(model, is_new, before);
}

bool model_try_parting(rule_model *model, int number) {
  const feature rule = *model_rule(model, number);
  const feature parts[2] = {feature_without(rule, 0), feature_without(rule, 1)};
  if (model_size(model) == model->problem.max_rules) {
    return false;
  }
  const double before = begin_move(model);
  for (int i = 0; i < 2; i++) {
    append(model, parts + i, free_tag(&model->fit.now));
  }
  drop(model, number);
  return end_move(model, true, before);
}

// Where the loss flattens out, a rule is worth more than it seems. So if the
// weakest has to stay, the others that seem weak are tried too.
bool model_try_dropping(rule_model *model) {
  const int first = model->problem.pinned_count;
  const int size = model_size(model);
  double least = 0;
  const int weakest = weakest_rule(model, &least);
  for (int i = 0; i < size && least < 0; i++) {
    const int number = first + (weakest - first + i) % size;
    if (surplus_of(model, number) < -LEAST_MOVE * model->price) {
      const double before = begin_move(model);
      drop(model, number);
      if (end_move(model, true, before)) {
        return true;
      }
    }
  }
  return false;
}

void model_settle(rule_model *model) {
  solver_converge(&model->fit, TOLERANCE * model->price);
  if (model->fit.outcome.family != FAMILY_GAUSSIAN) {
    solver_reweigh(&model->fit);
  }
}
