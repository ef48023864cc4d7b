#include "prospects.h"

#include "constants.h"

static prospect_list new_list(int capacity, arena *memory) {
  return (prospect_list){
      arena_alloc(memory, (size_t)capacity, sizeof(prospect)), 0, capacity};
}

prospect_finder finder_new(rule_model *model, feature_list given,
                           arena *memory) {
  const size_t parents =
      1 + (size_t)model->problem.max_rules * (MOST_FACTORS + 2);
  return (prospect_finder){
      .model = model,
      .given = given,
      .parent = arena_alloc(memory, parents, sizeof(feature)),
      .singles = new_list(SINGLE_PROSPECTS, memory),
      .products = new_list(PRODUCT_PROSPECTS, memory),
      .best =
          new_list(SINGLE_PROSPECTS + PRODUCT_PROSPECTS + given.count, memory)};
}

static void offer_prospect(prospect_list *list, const prospect *more) {
  if (list->count == list->capacity &&
      !(more->worth > list->item[list->count - 1].worth)) {
    return;
  }
  list->count += list->count < list->capacity;
  int to = list->count - 1;
  for (; to > 0 && list->item[to - 1].worth < more->worth; to--) {
    list->item[to] = list->item[to - 1];
  }
  list->item[to] = *more;
}

static prospect take_best(prospect_list *list) {
  const prospect best = list->item[0];
  list->count--;
  for (int i = 0; i < list->count; i++) {
    list->item[i] = list->item[i + 1];
  }
  return best;
}

static void add_parent(prospect_finder *finder, feature parent) {
  const model_problem *problem = &finder->model->problem;
  bool is_new = parent.order < problem->max_order && is_product(&parent) &&
                (parent.order == 0 || problem->has_products);
  for (int i = 0; is_new && i < finder->parents; i++) {
    is_new = !feature_equal(finder->parent + i, &parent);
  }
  if (is_new) {
    finder->parent[finder->parents++] = parent;
  }
}

// No rule; each rule; each with a factor left out; and the opposite of each
// rule of one factor.
static void list_parents(prospect_finder *finder) {
  const rule_model *model = finder->model;
  finder->parents = 0;
  add_parent(finder, (feature){0});
  for (int j = model->problem.pinned_count; j < model->fit.now.count; j++) {
    feature rule = *model_rule(model, j);
    add_parent(finder, rule);
    for (int i = 0; i < rule.order; i++) {
      add_parent(finder, feature_without(rule, i));
    }
    if (rule.order == 1) {
      rule.factor[0] = factor_opposite(model->problem.table, rule.factor[0]);
      add_parent(finder, rule);
    }
  }
}

static bool uses_column(const rule_model *model, int column) {
  for (int j = model->problem.pinned_count; j < model->fit.now.count; j++) {
    const feature *rule = model_rule(model, j);
    for (int i = 0; i < rule->order; i++) {
      if (rule->factor[i].column == column) {
        return true;
      }
    }
  }
  return false;
}

// The guess is the best single split, with the other coefficients held still.
static void guess_prospects(prospect_finder *finder) {
  rule_model *model = finder->model;
  const grid *table = model->problem.table;
  const split_limits limits = {model->problem.ridge, 0};
  finder->singles.count = finder->products.count = 0;
  list_parents(finder);
  for (int i = 0; i < finder->parents; i++) {
    prospect one = {.rule = finder->parent[i]};
    const bool is_single = one.rule.order == 0;
    const row_list *rows = model_rows(model, &one.rule);
    for (one.column = 0; one.column < table->count; one.column++) {
      one.worth = best_split(table->column + one.column, rows, limits).gain;
      if (is_single && uses_column(model, one.column)) {
        one.worth *= USED_COLUMN_FACTOR;
      }
      offer_prospect(is_single ? &finder->singles : &finder->products, &one);
    }
    meter_tick(model->fit.clock);
  }
}

static void update_worth(rule_model *model, prospect *one) {
  one->worth = model_gain(model, &one->rule, -1) / rule_cost(model, &one->rule);
}

// Scans `column` for the best factor to go with `rest`, and keeps that rule if
// it is worth more than the prospect is now.
static void try_best_factor(rule_model *model, prospect *one, feature rest,
                            int column) {
  feature rule;
  const double gain = model_extend(model, &rest, column, -1, &rule);
  if (gain > one->worth * rule_cost(model, &rule)) {
    *one = (prospect){rule, -1, gain / rule_cost(model, &rule)};
  }
}

// A parent's thresholds suit the rule that it came from, so they are scanned
// again once the new factor is known.
static void complete_prospect(prospect_finder *finder, prospect one) {
  rule_model *model = finder->model;
  const int column = one.column;
  one.worth = 0;
  if (column < 0) {
    update_worth(model, &one);
  } else {
    try_best_factor(model, &one, one.rule, column);
  }
  const bool is_promising =
      one.worth > LEAST_PROSPECT * LEAST_PROSPECT * model->price;
  for (int i = 0; is_promising && is_product(&one.rule) && i < one.rule.order;
       i++) {
    if (one.rule.factor[i].column != column) {
      try_best_factor(model, &one, feature_without(one.rule, i),
                      one.rule.factor[i].column);
    }
  }
  if (one.worth > 0) {
    offer_prospect(&finder->best, &one);
  }
}

double find_prospects(prospect_finder *finder) {
  guess_prospects(finder);
  finder->best.count = 0;
  for (int i = 0; i < finder->singles.count; i++) {
    complete_prospect(finder, finder->singles.item[i]);
  }
  for (int i = 0; i < finder->products.count; i++) {
    complete_prospect(finder, finder->products.item[i]);
  }
  for (int i = 0; i < finder->given.count; i++) {
    complete_prospect(finder, (prospect){finder->given.rule[i], -1, 0});
  }
  return finder->best.count > 0 ? finder->best.item[0].worth : 0;
}

// Each move changes what the other prospects are worth, mostly downwards. So
// only the best is weighed again, until it stays the best.
int add_prospects(prospect_finder *finder) {
  rule_model *model = finder->model;
  prospect_list *prospects = &finder->best;
  const int most = 2 + (int)(GROWTH_SHARE * model_size(model));
  int made = 0;
  int failed = 0;
  while (prospects->count > 0 && made < most && failed < MOST_FAILURES &&
         prospects->item[0].worth > LEAST_PROSPECT * model->price) {
    prospect best = take_best(prospects);
    const double before = best.worth;
    update_worth(model, &best);
    if (best.worth < before && prospects->count > 0 &&
        best.worth < prospects->item[0].worth) {
      offer_prospect(prospects, &best);
    } else if (model_try_adding(model, &best.rule)) {
      made++;
    } else {
      failed++;
    }
  }
  return made;
}
