#include "search.h"

#include <math.h>

#include "depth_first.h"
#include "search/count/screen.h"
#include "search/form.h"
#include "search/rounds.h"
#include "search/tree/best_first.h"

// Without a layout the trees do all the work, so one that does not fit is only
// given up.
void search_prepare(search_data *data, int max_order, meter *spent) {
  data->has_layout = false;
  if (data->engine != ENGINE_DEPTH_FIRST || max_order < 2) {
    return;
  }
  void *first_block = arena_alloc(data->memory, 1, 1);
  if (first_block == NULL) {
    return;
  }
  data->has_layout =
      count_layout_init(&data->layout, &data->conditions, data->kernels,
                        data->paths.layout, data->memory, spent);
  if (!data->has_layout) {
    arena_free_since(data->memory, first_block);
  }
}

void search_keep_rooms(const search_data *data, int max_order,
                       room_table *table) {
  if (table->rooms != NULL || max_order != 2 || !data->has_layout) {
    return;
  }
  // A pair has four parts and a parity.
  const size_t rooms =
      5 * (size_t)data->layout.slots * (size_t)data->layout.width;
  if (rooms * sizeof(float) <= arena_room(data->memory) / 4) {
    table->rooms = arena_alloc(data->memory, rooms, sizeof(float));
  }
}

static bool is_finished(const search *run) {
  return run->finished_order >= run->request->max_order && run->open_bound < 0;
}

static void run_engine(search *run, size_t wanted) {
  const search_request *request = run->request;
  run->best = pool_new(&run->data->conditions, wanted, request->redundant,
                       run->data->memory);
  if (request->floor != NULL) {
    pool_reset(&run->best, *request->floor);
  }
  run->finished_order = request->min_order - 1;
  run->counted_order = run->finished_order;
  run->open_bound = -1;
  run->work_left = INFINITY;
  run->work_at_start = run->spent->work;
  run->spent->expected_work = INFINITY;
  if (run->data->engine == ENGINE_BEST_FIRST) {
    search_best_first(run);
  } else {
    search_depth_first(run);
  }
}

// What an engine used is freed only with the result, so this little more is let
// past the limit: a search that ran out of memory must still report.
static bool settle_past_limit(search *run) {
  arena *memory = run->data->memory;
  const size_t limit = memory->limit;
  memory->limit = SIZE_MAX;
  const bool is_settled = pool_settle(&run->best, &run->workers->rows);
  memory->limit = limit;
  return is_settled;
}

// Searches again for twice the rules, whose cutoff is always safe (see pool.h),
// starting from those already found.
static bool search_lower(search *run) {
  const pool first = run->best;
  rule *seeds = arena_alloc(run->data->memory, first.count, sizeof *seeds);
  if (seeds == NULL) {
    leave_open(run, first.cutoff.strength);
    meter_stop(run->spent, STOP_MEMORY);
    return true;
  }
  for (size_t i = 0; i < first.count; i++) {
    seeds[i] = pool_rule(&first, first.entry + i);
  }
  const search_request *original = run->request;
  search_request request = *original;
  request.seeds = seeds;
  request.seed_count = first.count;
  run->request = &request;
  run_engine(run, 2 * request.top);
  run->request = original;
  return settle_past_limit(run);
}

static found_rule describe(const search *run, const candidate *entry) {
  const rule r = pool_rule(&run->best, entry);
  const tally rows = entry->rows;
  const shorter_rule shorter = best_shorter(&run->workers->rows, &run->score, r,
                                            shorter_tables(run->request, r));
  const double gain =
      r.order == 0 ? NAN : entry->place.strength - shorter.strength;
  return (found_rule){r,
                      rule_score(&run->workers->rows, &run->score, r, rows),
                      gain,
                      rows.weight / run->y.total.weight,
                      outcome_mean(&run->y, rows),
                      outcome_mean(&run->y, tally_without(run->y.total, rows)),
                      shorter.dropped};
}

static void report(search *run, search_result *result) {
  const pool *best = &run->best;
  for (size_t i = 0; i < best->count && result->count < run->request->top;
       i++) {
    if (best->entry[i].listed) {
      result->found[result->count++] = describe(run, best->entry + i);
    }
    if (i % 64 == 63) {
      meter_tick(run->spent);
    }
  }
  result->exact =
      is_finished(run) && (run->request->floor == NULL ||
                           pool_is_complete(best, run->request->top));
  result->exact_order = run->finished_order > run->counted_order
                            ? run->finished_order
                            : run->counted_order;
  result->work_left = result->exact ? 0 : run->work_left;
  result->bound = fmax(0, fmax(run->open_bound, best->cutoff.strength));
  result->open_bound = run->open_bound;
  result->best = *best;
  result->best.conditions = NULL; // they were this call's copy
}

// Without redundant rules, no more can be listed than there are sets of
// columns. Asking for only that many lets the cutoff rise.
static size_t most_listed(const condition_set *set,
                          const search_request *request) {
  if (request->redundant) {
    return request->top;
  }
  int columns = 1;
  for (int c = 1; c < set->count; c++) {
    columns += set->column[c] != set->column[c - 1];
  }
  const double top = (double)request->top;
  double sets = request->min_order == 0;
  double of_size = 1;
  for (int size = 1;
       size <= request->max_order && size <= columns && sets < top; size++) {
    of_size = of_size * (columns - size + 1) / size;
    sets += of_size;
  }
  return (size_t)fmax(1, fmin(sets, top));
}

// Each thread has scratch of its own, and the others' must not be what makes a
// search run out of memory.
static int affordable_threads(const search_data *data) {
  const double each = 3e6 + 24 * (double)data->conditions.rows;
  return (int)fmin(data->threads,
                   1 + (double)arena_room(data->memory) / 4 / each);
}

bool search_run(const search_data *prepared, const search_request *asked,
                const double *y, const double *weights, meter *spent,
                search_result *result) {
  search_data data = *prepared;
  search_request request = *asked;
  data.threads = affordable_threads(prepared);
  request.top = most_listed(&data.conditions, asked);
  search run = {.data = &data, .request = &request, .spent = spent};
  *result = (search_result){0};
  result->found = arena_alloc(data.memory, request.top, sizeof *result->found);
  if (result->found == NULL ||
      !outcome_init(&run.y, y, weights, data.conditions.rows,
                    request.score != SCORE_AGREEMENT, data.memory) ||
      !rounds_init(&run)) {
    return false;
  }
  const bool is_partial = request.covariates.columns > 0;
  if (is_partial && !covariates_init(&run.covariates, request.covariates,
                                     &run.y, data.memory)) {
    return false;
  }
  run.score =
      scorer_new(request.score, &run.y, is_partial ? &run.covariates : NULL,
                 request.min_support);
  if (request.enough > 0) {
    run.score.ceiling = fmin(run.score.ceiling, request.enough);
  }
  if (!screen_arrange(&data, &run)) {
    return false;
  }
  run_engine(&run, request.top);
  if (!settle_past_limit(&run)) {
    return false;
  }
  const bool is_whole = request.floor == NULL && !is_shard(request.part);
  if (is_whole && is_finished(&run) &&
      !pool_is_complete(&run.best, request.top) && !search_lower(&run)) {
    return false;
  }
  report(&run, result);
  return true;
}

void search_release(const search_data *data, search_result *result) {
  arena_free_since(data->memory, result->found);
  *result = (search_result){0};
}
