#include "offer.h"

#include <math.h>

static void sort_literals(int32_t *sorted, rule r) {
  for (int i = 0; i < r.order; i++) {
    int to = i;
    for (; to > 0 && sorted[to - 1] > r.literal[i]; to--) {
      sorted[to] = sorted[to - 1];
    }
    sorted[to] = r.literal[i];
  }
}

// Of the covariates' sums for one rule.
static double room_work(const search *run) {
  return run->covariates.columns * 2.5 * (double)run->y.words;
}

void offer(worker *self, rule r, tally rows, bool has_gain) {
  const search *run = self->run;
  if (r.order < run->request->min_order || !has_support(&run->score, rows)) {
    return;
  }
  if (run->score.covariates != NULL) {
    self->work += room_work(run);
  }
  const double strength = fabs(rule_score(&self->rows, &run->score, r, rows));
  if (!may_enter(self, strength, r.order)) {
    return;
  }
  form f = {r.basis, r.order, self->sorted, rows};
  sort_literals(f.literal, r);
  const form_context context = {
      run->request, run->data->conditions.plain_negation, run->y.total};
  if (!choose_form(&context, &f)) {
    return;
  }
  const rule listed = {f.basis, f.order, f.literal};
  const standing place = standing_of(&run->data->conditions, listed, strength);
  if (stands_below(place, self->best->cutoff) ||
      pool_outranks_columns(&run->best, listed, strength)) {
    return;
  }
  if (!run->request->redundant && r.order >= 2 && !has_gain) {
    self->work += r.order * (2 * tally_work(&run->y) + room_work(run));
    const int *tables = shorter_tables(run->request, listed);
    if (best_shorter(&self->rows, &run->score, listed, tables).strength >=
        strength) {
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

static void offer_tabled_singles(worker *self, int condition) {
  const verdict_list *verdicts = &self->run->request->verdicts;
  for (int i = 0; i < verdicts->count && verdicts->order[i] == 1; i++) {
    for (int negated = 0; negated < 2; negated++) {
      const int32_t literal = literal_of(condition, negated);
      offer_rule(self, (rule){tabled_basis(verdicts->table[i]), 1, &literal});
    }
  }
}

// It ignores the limits, so that every search has something to show.
void offer_lowest_orders(search *run) {
  worker *self = main_worker(run);
  offer_rule(self, (rule){BASIS_AND, 0, NULL});
  for (int c = 0; c < run->data->conditions.count; c++) {
    const int32_t literal = literal_of(c, false);
    offer_rule(self, (rule){BASIS_AND, 1, &literal});
    offer_tabled_singles(self, c);
    if (c % 64 == 63) {
      meter_tick(run->spent);
    }
  }
  if (charge_meter(run, self) && run->finished_order < 1) {
    run->finished_order = 1;
  }
}
