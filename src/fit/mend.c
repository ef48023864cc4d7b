#include "mend.h"

#include "constants.h"

typedef struct {
  feature rule;
  double value; // the gain less the price
} priced_rule;

static void keep_if_better(const rule_model *model, priced_rule *best,
                           feature rule, double gain) {
  const double value = gain - model->price * rule_cost(model, &rule);
  if (value > best->value) {
    *best = (priced_rule){rule, value};
  }
}

// A scan serves only products, so other thresholds move one knot at a time.
static void vary_steps(rule_model *model, int number, priced_rule *best,
                       const feature *rest, factor f) {
  const grid *table = model->problem.table;
  const grid_column *x = table->column + f.column;
  const int *use = model->problem.rights[f.column].knot_use;
  for (int k = 0; k < x->knots; k++) {
    if (bits_get(f.bins.word, (size_t)k) ==
        bits_get(f.bins.word, (size_t)k + 1)) {
      continue;
    }
    for (int way = -1; way <= 1; way += 2) {
      factor moved = f;
      for (int to = k + way; to >= 0 && to < x->knots; to += way) {
        bits_flip(moved.bins.word, (size_t)to + (way < 0));
        if (use[to] & KNOT_CUTS) {
          feature rule = *rest;
          rule.is_parity = model_rule(model, number)->is_parity;
          rule.table = model_rule(model, number)->table;
          rule = feature_with(table, rule, moved);
          keep_if_better(model, best, rule, model_gain(model, &rule, number));
          break;
        }
      }
    }
  }
}

static bool mend_rule(rule_model *model, int number) {
  const feature rule = *model_rule(model, number);
  priced_rule best = {rule, model_worth(model, number) -
                                model->price *
                                    (rule_cost(model, &rule) - LEAST_MOVE)};
  for (int i = 0; i < rule.order; i++) {
    const feature rest = feature_without(rule, i);
    if (!is_product(&rule)) {
      vary_steps(model, number, &best, &rest, rule.factor[i]);
    } else {
      feature moved;
      const double gain =
          model_extend(model, &rest, rule.factor[i].column, number, &moved);
      if (gain > 0) {
        keep_if_better(model, &best, moved, gain);
      }
    }
    if (rest.order > 0 && rest.table == 0) {
      keep_if_better(model, &best, rest, model_gain(model, &rest, number));
    }
  }
  // At a high price one product stands in for two effects that only add up.
  if (rule.order == 2 && feature_ramps(&rule) > 0 &&
      model_try_parting(model, number)) {
    return true;
  }
  return !feature_equal(&best.rule, &rule) &&
         model_try_replacing(model, number, &best.rule);
}

// A mended rule goes to the end of the list.
int mend_rules(rule_model *model) {
  int made = 0;
  int number = model->problem.pinned_count;
  for (int left = model_size(model); left > 0; left--) {
    const bool is_mended = mend_rule(model, number);
    made += is_mended;
    number += !is_mended;
  }
  while (model_try_dropping(model)) {
    made++;
  }
  return made;
}
