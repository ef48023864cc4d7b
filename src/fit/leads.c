#include "leads.h"

#include "constants.h"

static lead_list new_list(int capacity, arena *memory) {
  return (lead_list){arena_alloc(memory, (size_t)capacity, sizeof(lead)), 0,
                     capacity};
}

lead_finder finder_new(rule_model *model, feature_list given, arena *memory) {
  const size_t parents =
      1 + (size_t)model->problem.max_rules * (MOST_FACTORS + 2);
  return (lead_finder){
      .model = model,
      .given = given,
      .parent = arena_alloc(memory, parents, sizeof(feature)),
      .singles = new_list(SINGLE_LEADS, memory),
      .products = new_list(PRODUCT_LEADS, memory),
      .best = new_list(SINGLE_LEADS + PRODUCT_LEADS + given.count, memory)};
}

static void offer_lead(lead_list *list, const lead *more) {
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

static lead take_best(lead_list *list) {
  const lead best = list->item[0];
  list->count--;
  for (int i = 0; i < list->count; i++) {
    list->item[i] = list->item[i + 1];
  }
  return best;
}

static void add_parent(lead_finder *finder, feature parent) {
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
static void list_parents(lead_finder *finder) {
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
static void guess_leads(lead_finder *finder) {
  rule_model *model = finder->model;
  const grid *table = model->problem.table;
  const split_limits limits = {model->problem.ridge, 0};
  finder->singles.count = finder->products.count = 0;
  list_parents(finder);
  for (int i = 0; i < finder->parents; i++) {
    lead one = {.rule = finder->parent[i]};
    const bool is_single = one.rule.order == 0;
    const row_list *rows = model_rows(model, &one.rule);
    for (one.column = 0; one.column < table->count; one.column++) {
      one.worth = best_split(table->column + one.column, rows, limits).gain;
      if (is_single && uses_column(model, one.column)) {
        one.worth *= USED_COLUMN_FACTOR;
      }
      offer_lead(is_single ? &finder->singles : &finder->products, &one);
    }
    meter_tick(model->fit.clock);
  }
}

static void weigh(rule_model *model, lead *one) {
  one->worth = model_gain(model, &one->rule, -1) / rule_cost(model, &one->rule);
}

// Scans `column` for the best factor to go with `rest`, and keeps that rule if
// it is worth more than the lead is now.
static void improve(rule_model *model, lead *one, feature rest, int column) {
  feature rule;
  const double gain = model_extend(model, &rest, column, -1, &rule);
  if (gain > one->worth * rule_cost(model, &rule)) {
    *one = (lead){rule, -1, gain / rule_cost(model, &rule)};
  }
}

// A parent's thresholds suit the rule that it came from, so they are scanned
// again once the new factor is known.
static void follow(lead_finder *finder, lead one) {
  rule_model *model = finder->model;
  const int column = one.column;
  one.worth = 0;
  if (column < 0) {
    weigh(model, &one);
  } else {
    improve(model, &one, one.rule, column);
  }
  const bool is_promising = one.worth > LEAST_LEAD * LEAST_LEAD * model->price;
  for (int i = 0; is_promising && is_product(&one.rule) && i < one.rule.order;
       i++) {
    if (one.rule.factor[i].column != column) {
      improve(model, &one, feature_without(one.rule, i),
              one.rule.factor[i].column);
    }
  }
  if (one.worth > 0) {
    offer_lead(&finder->best, &one);
  }
}

double find_leads(lead_finder *finder) {
  guess_leads(finder);
  finder->best.count = 0;
  for (int i = 0; i < finder->singles.count; i++) {
    follow(finder, finder->singles.item[i]);
  }
  for (int i = 0; i < finder->products.count; i++) {
    follow(finder, finder->products.item[i]);
  }
  for (int i = 0; i < finder->given.count; i++) {
    follow(finder, (lead){finder->given.rule[i], -1, 0});
  }
  return finder->best.count > 0 ? finder->best.item[0].worth : 0;
}

// Each move changes what the other leads are worth, mostly downwards. So only
// the best is weighed again, until it stays the best.
int add_leads(lead_finder *finder) {
  rule_model *model = finder->model;
  lead_list *leads = &finder->best;
  const int most = 2 + (int)(GROWTH_SHARE * model_size(model));
  int made = 0;
  int failed = 0;
  while (leads->count > 0 && made < most && failed < MOST_FAILURES &&
         leads->item[0].worth > LEAST_LEAD * model->price) {
    lead best = take_best(leads);
    const double before = best.worth;
    weigh(model, &best);
    if (best.worth < before && leads->count > 0 &&
        best.worth < leads->item[0].worth) {
      offer_lead(leads, &best);
    } else if (model_try_adding(model, &best.rule)) {
      made++;
    } else {
      failed++;
    }
  }
  return made;
}
