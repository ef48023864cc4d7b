// Decides what to do next. Counting finishes one low order at a known cost. The
// trees finish all orders at once, at a cost that depends on how well they
// prune. So before each costly order is counted the trees get a share of that
// work, and keep their place if they do not finish.
#include "depth_first.h"

#include <math.h>

#include "search/count/bound.h"
#include "search/count/count.h"
#include "search/offer.h"
#include "search/rounds.h"
#include "search/tree/and_tree.h"
#include "search/tree/beam.h"
#include "search/tree/parity_tree.h"

static const double LEAST_TRIAL_WORK = 2e7;
// Below this, order 3 is counted without a trial.
static const double COSTLY_ORDER_3 = 1e9;

typedef struct {
  search *run;
  counter count;
  and_tree conjunctions;
  parity_tree parities;
  stage trees[2];
  bool has_trees;
  bool has_beam;
} engine;

static bool start_trees(engine *e) {
  search *run = e->run;
  e->has_trees = (!searches_conjunctions(run->request) ||
                  and_tree_start(&e->conjunctions, run, e->trees)) &&
                 (!run->request->basis[BASIS_XOR] ||
                  parity_tree_start(&e->parities, run, e->trees + 1));
  return e->has_trees || meter_stop(run->spent, STOP_MEMORY);
}

// The trees take turns, since what either finds prunes both. True when they
// have finished.
static bool run_trees(engine *e, double most_work) {
  search *run = e->run;
  const double end = run->spent->work + most_work;
  if (!e->has_trees && !(meter_allows_more(run->spent) && start_trees(e))) {
    return false;
  }
  for (;;) {
    const bool has_first = has_open_tasks(run, e->trees);
    const bool has_second = has_open_tasks(run, e->trees + 1);
    if (!has_first && !has_second) {
      return true;
    }
    const bool takes_second =
        !has_first || (has_second && e->trees[1].work < e->trees[0].work);
    if (run->spent->work >= end || !meter_allows_more(run->spent) ||
        !run_round(run, e->trees + takes_second, next_round_size(run))) {
      return false;
    }
  }
}

// How much of the work falls to this search.
static double own_part(const search *run) {
  return 1 / fmax(run->request->part.count, 1);
}

static double count_work_from(const search *run, int order) {
  double work = 0;
  for (; order <= run->request->max_order && isfinite(work); order++) {
    work += count_work(run, order);
  }
  return work;
}

// The work that the trees get before `order` is counted.
static double trial_work(const engine *e, int order) {
  const search *run = e->run;
  const bool has_parities = run->request->basis[BASIS_XOR];
  const double work = count_work(run, order);
  // Trees that finish would be taken to have finished these verdicts too.
  if (has_verdicts_from(run->request, order)) {
    return 0;
  }
  if (run->data->paths.method == METHOD_TREES || !isfinite(work)) {
    return INFINITY;
  }
  if (run->data->paths.method == METHOD_COUNTS || order == 2 ||
      (order == 3 && (has_parities || work < COSTLY_ORDER_3))) {
    return 0;
  }
  // The partial score has no bound on parities.
  if (has_parities && run->score.covariates != NULL) {
    return 0;
  }
  const double share =
      fmin(count_work_from(run, order) / 8, fmax(work, LEAST_TRIAL_WORK));
  if (!has_parities) {
    return share;
  }
  if (!e->has_trees &&
      parity_tree_most_bytes(run) > (double)arena_room(run->data->memory)) {
    return 0;
  }
  if (!searches_conjunctions(run->request) &&
      parity_tree_most_work(run) < 64 * work) {
    return INFINITY;
  }
  return e->has_trees || share > 2 * parity_plan_work(run) ? share : 0;
}

// The beam runs once, when it is cheap beside the work that comes next.
static bool try_beam(engine *e, double next_work) {
  if (e->has_beam ||
      (next_work < 32 * beam_work(e->run) && !e->run->data->paths.tiny_tasks)) {
    return true;
  }
  e->has_beam = true;
  return run_beam(e->run);
}

// True when every order is finished.
static bool search_orders(engine *e) {
  search *run = e->run;
  const search_request *request = run->request;
  for (int order = 2; order <= request->max_order; order++) {
    // Order 2 makes the table that the later ones need.
    if (order > 2 && order < request->min_order) {
      continue;
    }
    if (!may_enter(main_worker(run), run->score.ceiling, order)) {
      return true;
    }
    const double trial = trial_work(e, order) * own_part(run);
    if (trial > 0 && run_trees(e, fmin(trial, LEAST_TRIAL_WORK))) {
      return true;
    }
    if (run->spent->stop != STOP_NONE ||
        !try_beam(e, order > 2 ? count_work(run, order) : 0)) {
      return false;
    }
    if (trial > LEAST_TRIAL_WORK && run_trees(e, trial - LEAST_TRIAL_WORK)) {
      return true;
    }
    run->spent->expected_work =
        run->spent->work + count_work_from(run, order) * own_part(run);
    if (run->spent->stop != STOP_NONE) {
      return false;
    }
    if (order == 2 &&
        !(run->data->has_layout && counter_init(&e->count, run))) {
      return meter_stop(run->spent, STOP_MEMORY);
    }
    if (!count_order(&e->count, run, order)) {
      return false;
    }
    int *done = counts_in_shards(request, order) ? &run->counted_order
                                                 : &run->finished_order;
    *done = order > *done ? order : *done;
    if (!pool_settle(&run->best, &run->workers->rows)) {
      return meter_stop(run->spent, STOP_MEMORY);
    }
  }
  return true;
}

// An order that was being counted is bounded by the trees too, if they have
// begun.
static void record_stop(engine *e) {
  search *run = e->run;
  if (e->has_trees) {
    leave_tasks_open(run, e->trees);
    leave_tasks_open(run, e->trees + 1);
  } else {
    leave_open(run, run->score.ceiling);
  }
  if (run->open_bound > 0) {
    run->open_bound = fmin(run->open_bound, count_bound(run));
  }
  double work = run->spent->expected_work - run->spent->work;
  if (!isfinite(run->spent->expected_work)) {
    work = count_work_from(
        run, run->finished_order < 2 ? 2 : run->finished_order + 1);
  }
  if (!searches_conjunctions(run->request) && e->has_trees &&
      run->score.covariates == NULL) {
    work = fmin(work, parity_tree_most_work(run));
  }
  run->work_left = fmax(work, 0);
}

void search_depth_first(search *run) {
  engine e = {.run = run};
  offer_lowest_orders(run);
  worker *self = main_worker(run);
  for (size_t i = 0; i < run->request->seed_count; i++) {
    if (run->request->seeds[i].order <= run->request->max_order) {
      offer_rule(self, run->request->seeds[i]);
    }
    if (i % 1024 == 1023) {
      meter_tick(run->spent);
    }
  }
  if (!pool_settle(&run->best, &self->rows)) {
    self->out_of_memory = true;
  }
  const bool is_done = charge_meter(run, self) &&
                       (run->request->only_seeds || search_orders(&e)) &&
                       run->open_bound < 0;
  // A shard that is done still reports what its trees left: see shard.h.
  if (is_done && !is_shard(run->request->part)) {
    // A limit that was met on the last step stopped nothing.
    run->finished_order = run->request->max_order;
  } else {
    record_stop(&e);
  }
}
