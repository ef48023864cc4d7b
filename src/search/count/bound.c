#include "bound.h"

#include <math.h>

#include "search/reach.h"

// The search has been told to stop, so this gets a tenth of a second.
static const double MOST_BOUND_WORK = 1e8;

static reach_sums literal_sums(const reach_table *table, search *run,
                               int32_t literal) {
  const evaluator *with = &main_worker(run)->rows;
  const uint64_t *rows = rule_rows(with, (rule){BASIS_AND, 1, &literal});
  return reach_sums_of(table, run, rows,
                       outcome_tally(&run->y, with->kernels, rows));
}

// Takes in a slot, of which a union has up to `order`.
static void widen(reach_sums *most, reach_sums slot, double order,
                  reach_sums all) {
  most->weight = fmax(most->weight, fmin(order * slot.weight, all.weight));
  for (int i = 0; i < 2; i++) {
    most->lead[i] =
        fmax(most->lead[i], fmin(order * slot.lead[i], all.lead[i]));
    most->square[i] =
        fmax(most->square[i], fmin(order * slot.square[i], all.square[i]));
  }
}

double count_bound(search *run) {
  const count_layout *layout = &run->data->layout;
  const search_request *request = run->request;
  reach_table table;
  if (!run->data->has_layout || run->score.covariates != NULL ||
      6 * layout->slots * tally_work(&run->y) > MOST_BOUND_WORK ||
      !reach_init(&table, run)) {
    return run->score.ceiling;
  }
  const reach_sums all =
      reach_sums_of(&table, run, run->y.active, run->y.total);
  reach_sums unions = {0};
  double literals = 0;
  for (int slot = 0; slot < layout->slots; slot++) {
    const reach_sums holds = literal_sums(&table, run, layout->literal[slot]);
    const reach_sums fails =
        literal_sums(&table, run, layout->literal[slot] ^ 1);
    widen(&unions, holds, request->max_order, all);
    literals = fmax(literals, fmax(reach_from(&table, run, holds),
                                   reach_from(&table, run, fails)));
  }
  const double bound = reach_from(&table, run, unions);
  const bool has_others =
      request->basis[BASIS_XOR] || request->verdicts.count > 0;
  return has_others ? bound : fmin(bound, literals);
}
