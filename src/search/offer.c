#include "offer.h"

// A rule whose literals can be changed.
typedef struct {
  basis_kind basis;
  int order;
  int32_t *literal;
  tally rows;
} form;

static void sort_literals(int32_t *sorted, rule r) {
  for (int i = 0; i < r.order; i++) {
    int to = i;
    for (; to > 0 && sorted[to - 1] > r.literal[i]; to--) {
      sorted[to] = sorted[to - 1];
    }
    sorted[to] = r.literal[i];
  }
}

// Of two opposite forms, the one that prints with fewer negations is listed,
// then the one with less support.
static bool prefers_opposite(const search *run, const form *f,
                             int extra_negations) {
  if (extra_negations != 0) {
    return extra_negations < 0;
  }
  return 2 * f->rows.weight > run->y.total.weight;
}

static void negate_literal(const search *run, form *f, int i) {
  f->literal[i] ^= 1;
  f->rows = tally_without(run->y.total, f->rows);
}

// Negations of a parity cancel in pairs, so only its last literal keeps one.
static void choose_parity(const search *run, form *f) {
  for (int i = 0; i < f->order; i++) {
    if (literal_negated(f->literal[i])) {
      negate_literal(run, f, i);
    }
  }
  const int last = f->order - 1;
  const int32_t *is_plain = run->data->conditions.plain_negation;
  if (run->request->negations &&
      prefers_opposite(run, f,
                       !is_plain[literal_condition(f->literal[last])])) {
    negate_literal(run, f, last);
  }
}

// An AND, or the OR of its negated literals. False when neither is searched.
static bool choose_conjunction(const search *run, form *f) {
  const search_request *request = run->request;
  const int32_t *is_plain = run->data->conditions.plain_negation;
  int negated = 0;
  int extra_negations = 0;
  for (int i = 0; i < f->order; i++) {
    negated += literal_negated(f->literal[i]);
    if (!is_plain[literal_condition(f->literal[i])]) {
      extra_negations += literal_negated(f->literal[i]) ? -1 : 1;
    }
  }
  if (!is_searched(request, f->order, negated)) {
    return false;
  }
  bool as_or = negated > 0;
  if (request->negations) {
    as_or =
        !request->basis[BASIS_AND] ||
        (request->basis[BASIS_OR] && prefers_opposite(run, f, extra_negations));
  }
  if (as_or) {
    for (int i = 0; i < f->order; i++) {
      f->literal[i] ^= 1;
    }
    f->basis = BASIS_OR;
    f->rows = tally_without(run->y.total, f->rows);
  }
  return true;
}

static bool choose_form(const search *run, form *f) {
  if (f->order >= 2 && f->basis == BASIS_AND) {
    return choose_conjunction(run, f);
  }
  if (f->order >= 2) {
    choose_parity(run, f);
    return run->request->basis[BASIS_XOR];
  }
  // Every basis has the constant and the single conditions.
  f->basis = first_basis(run->request);
  if (f->order == 1) {
    choose_parity(run, f);
  } else {
    f->rows = f->basis == BASIS_AND ? run->y.total : (tally){0, 0};
  }
  return true;
}

void offer(worker *self, rule r, tally rows, bool has_gain) {
  const search *run = self->run;
  if (r.order < run->request->min_order || !has_support(&run->score, rows)) {
    return;
  }
  const double strength = strength_of(&run->score, rows);
  if (!may_enter(self, strength, r.order)) {
    return;
  }
  form f = {r.basis, r.order, self->sorted, rows};
  sort_literals(f.literal, r);
  if (!choose_form(run, &f)) {
    return;
  }
  const rule listed = {f.basis, f.order, f.literal};
  const standing place = standing_of(self->best, listed, strength);
  if (stands_below(place, self->best->cutoff) ||
      pool_outranks_columns(&run->best, listed, strength)) {
    return;
  }
  if (!run->request->redundant && r.order >= 2 && !has_gain) {
    self->work += 2 * r.order * tally_work(&run->y);
    if (best_shorter_strength(&self->rows, &run->score, listed) >= strength) {
      return;
    }
  }
  self->work += run->request->redundant ? 100 : 100 + tally_work(&run->y);
  if (!pool_add(self->best, &self->rows, listed, place, f.rows)) {
    self->out_of_memory = true;
  }
}

void offer_rule(worker *self, rule r) {
  if (r.basis == BASIS_OR) {
    for (int i = 0; i < r.order; i++) {
      self->draft[i] = r.literal[i] ^ 1;
    }
    r = (rule){BASIS_AND, r.order, self->draft};
  }
  self->work += tally_work(&self->run->y) * (1 + r.order / 4.0);
  offer(self, r, rule_tally(&self->rows, r), false);
}

// It ignores the limits, so that every search has something to show.
void offer_lowest_orders(search *run) {
  worker *self = main_worker(run);
  offer_rule(self, (rule){BASIS_AND, 0, NULL});
  for (int c = 0; c < run->data->conditions.count; c++) {
    const int32_t literal = literal_of(c, false);
    offer_rule(self, (rule){BASIS_AND, 1, &literal});
    if (c % 64 == 63) {
      meter_tick(run->spent);
    }
  }
  if (settle_account(run, self) && run->finished_order < 1) {
    run->finished_order = 1;
  }
}
