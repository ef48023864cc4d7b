// Cuts the walk through one order into tasks, and runs them.

#include "count.h"

#include <math.h>
#include <string.h>

#include "base/bits.h"
#include "block.h"
#include "rooms.h"
#include "score.h"
#include "screen.h"
#include "search/rounds.h"
#include "verdicts.h"
#include "walk.h"

typedef struct {
  count_place start;
  double lines; // a line is one slot b of a block, and counts as a node
} count_task;

// The work of `blocks` blocks, with `pairs` pairs among them, on `rows` rows.
static double pass_work(const search *run, int order, double rows, double pairs,
                        double blocks) {
  const count_layout *layout = &run->data->layout;
  const double cells = ldexp(1, order - 2);
  const double passes = run->y.two_classes ? 1 : 2;
  if (layout->kind == LAYOUT_TILES) {
    const double lanes = passes + !run->y.countable;
    const double padded = rows + 32 * cells;
    return pairs * (0.0016 * padded * lanes + 0.4 * cells) +
           blocks * (2.5 * padded * lanes + 200 * cells);
  }
  const double density = layout->bins_a_row / layout->slots;
  const double visits = order > 2 ? blocks * rows : 0;
  return pairs * (rows * passes * density * density + 0.7 * cells) +
         visits * passes * 10 + blocks * (double)run->y.words * cells;
}

static double work_of(const search *run, int order, double rows, double pairs,
                      double blocks) {
  const double passes = 1 + 0.6 * run->covariates.columns;
  return passes * pass_work(run, order, rows, pairs, blocks);
}

static double block_work(const counter *count, const search *run,
                         const count_place *at) {
  const pair_block block = at->block;
  const double rows = count->order == 3 ? count->layout->size[at->prefix[0]]
                                        : (double)run->y.rows;
  const double pairs =
      (double)(block.end_b - block.first_b) * (block.end_c - block.first_c);
  return work_of(run, count->order, rows, pairs, 1);
}

// The same for the screen, without the few lines that it lets through.
static double screen_work(const search *run, int order, double pairs) {
  const count_layout *layout = &run->data->layout;
  const double rows = (double)run->y.rows;
  const double bin = rows * layout->bins_a_row / layout->slots;
  const double added = order == 3 ? bin : bin * layout->mean_size / rows * 1.25;
  const double passes = run->y.countable ? 1 : 3;
  return pairs * (0.1 * order + 0.0015 * added * passes);
}

static double planned_work(const counter *count, const search *run,
                           const count_place *at) {
  const double lines = at->block.end_b - at->block.first_b;
  return count->is_screened
             ? screen_work(run, count->order, (lines + 16) * TILE_WIDTH)
             : block_work(count, run, at);
}

static double choose(double n, int k) {
  double ways = 1;
  for (int i = 0; i < k; i++) {
    ways = ways * (n - i) / (i + 1);
  }
  return ways;
}

double count_work(const search *run, int order) {
  const count_layout *layout = &run->data->layout;
  if (order > MOST_COUNTED_ORDER || !run->data->has_layout) {
    return INFINITY;
  }
  const double rows = order == 3 ? layout->mean_size : (double)run->y.rows;
  const double prefixes = choose(layout->slots - 2, order - 2);
  const double lines = choose(layout->slots - 1, order - 1);
  const double pairs = choose(layout->slots, order) + lines * TILE_WIDTH * 0.7;
  const double blocks = prefixes + pairs / (double)most_block_pairs(layout);
  return has_screen(run, order) ? screen_work(run, order, 1.2 * pairs)
                                : work_of(run, order, rows, pairs, blocks) +
                                      verdict_work(run, order);
}

static bool push_task(const counter *count, const search *run,
                      task_stack *stack, count_task job) {
  count_task *details = task_push(stack, run->score.ceiling, count->order,
                                  sizeof job, run->data->memory);
  if (details != NULL) {
    *details = job;
  }
  return details != NULL;
}

// `is_listed` says that the rows of the prefix's cells are. Returns the line
// that it got to, within the worker's share.
static int count_block(const counter *count, worker *self,
                       const count_place *at, bool is_listed) {
  if (count->pass_count > 0) {
    count_rooms(count, self, at);
    sum_verdict_covariates(count, self, at);
  }
  if (!is_listed) {
    list_cell_rows(count, self, at);
  }
  sum_block(count, self, at);
  return count->order >= self->run->request->min_order
             ? score_block(count, self, at)
             : at->block.end_b;
}

// The same for the lines from the first that the screen marks to the last.
static int count_marked_lines(const counter *count, worker *self,
                              const count_place *at) {
  uint64_t marked[SCREEN_HEIGHT / 64];
  if (!screen_block(count, self, at, marked)) {
    self->out_of_memory = true;
    return at->block.end_b;
  }
  count_place some = *at;
  pair_block *lines = &some.block;
  *lines = (pair_block){at->block.end_b, 0, lines->first_c, lines->end_c};
  for (int w = 0; w < SCREEN_HEIGHT / 64; w++) {
    for (uint64_t word = marked[w]; word != 0; word &= word - 1) {
      const int b = screen_base(at->block) + 64 * w + (int)bits_lowest(word);
      lines->first_b = b < lines->first_b ? b : lines->first_b;
      lines->end_b = b + 1;
    }
  }
  if (lines->end_b == 0) {
    return at->block.end_b;
  }
  self->work += block_work(count, self->run, &some);
  const int reached = count_block(count, self, &some, false);
  return reached < lines->end_b ? reached : at->block.end_b;
}

static void run_count_task(const void *plan, worker *self,
                           const void *details) {
  const counter *count = plan;
  const count_task *job = details;
  count_scratch *scratch = count->scratch + self->number;
  if (scratch->order != count->order &&
      !count_scratch_init(scratch, count, self->run)) {
    self->out_of_memory = true;
    return;
  }
  count_place at = job->start;
  count_place last = at;
  const double lines = fmin(job->lines, self->most_nodes);
  while (self->nodes < lines && !has_spent_share(self)) {
    shape_block(count, &at, lines - self->nodes);
    // This much was planned, so the task's share is all for the rest.
    const double work = planned_work(count, self->run, &at);
    self->work += work;
    self->most_work += 2 * work;
    if (count->is_screened) {
      at.block.end_b = count_marked_lines(count, self, &at);
    } else {
      const bool is_listed =
          self->nodes > 0 && count->pass_count == 0 &&
          !rows_depend_on_block(count) &&
          memcmp(last.prefix, at.prefix, sizeof at.prefix) == 0;
      last = at;
      at.block.end_b = count_block(count, self, &at, is_listed);
    }
    self->nodes += at.block.end_b - at.block.first_b;
    next_own_block(count, &at);
  }
  const count_task rest = {at, job->lines - self->nodes};
  if (rest.lines > 0 && !push_task(count, self->run, self->leftovers, rest)) {
    self->out_of_memory = true;
  }
}

// Fills a round with tasks, from `at` on. False when no block is left after.
static bool push_tasks(const counter *count, search *run, stage *pass,
                       round_size size, count_place *at) {
  bool has_more = true;
  while (has_more && pass->open.count < size.tasks) {
    count_task job = {*at, 0};
    for (double work = 0;
         has_more && work < size.work && job.lines < size.nodes;) {
      shape_block(count, at, size.nodes - job.lines);
      job.lines += at->block.end_b - at->block.first_b;
      work += planned_work(count, run, at);
      has_more = next_own_block(count, at);
    }
    if (!push_task(count, run, &pass->open, job)) {
      return meter_stop(run->spent, STOP_MEMORY);
    }
  }
  return has_more;
}

bool counter_init(counter *count, search *run) {
  *count = (counter){.layout = &run->data->layout};
  count->scratch = arena_alloc(run->data->memory, scratch_count(run),
                               sizeof *count->scratch);
  return count->scratch != NULL && count_outcome_init(&count->y, run) &&
         (run->score.covariates == NULL || count_rooms_init(count, run));
}

bool count_order(counter *count, search *run, int order) {
  count->order = order;
  count->part =
      counts_in_shards(run->request, order) ? run->request->part : (shard){0};
  count->is_screened = has_screen(run, order);
  if (count->is_screened && count->screen == NULL) {
    count->screen = screen_new(run);
    if (count->screen == NULL) {
      return meter_stop(run->spent, STOP_MEMORY);
    }
  }
  if (order == 3 && !count->is_screened) {
    count_triples_init(&count->y, run);
  }
  count_place at;
  stage pass = {.run = run_count_task, .plan = count};
  bool has_more = first_own_block(count, &at);
  while ((has_more || pass.open.count > 0) &&
         may_enter(main_worker(run), run->score.ceiling, order)) {
    if (!meter_allows_more(run->spent)) {
      return false;
    }
    const round_size size = next_round_size(run);
    has_more = has_more && push_tasks(count, run, &pass, size, &at);
    if (run->spent->stop != STOP_NONE || !run_round(run, &pass, size)) {
      return false;
    }
  }
  // A task is dropped only once no rule at all can enter.
  if (count->kept != NULL &&
      may_enter(main_worker(run), run->score.ceiling, order)) {
    count->kept->is_full = true;
    count->kept->covariate_error = count->covariate_error;
  }
  return true;
}
