// Walks through the blocks of one order, and cuts the walk into tasks.

#include "count.h"

#include <math.h>
#include <string.h>

#include "block.h"
#include "rooms.h"
#include "score.h"
#include "search/rounds.h"

typedef struct {
  count_place start;
  double lines; // a line is one slot b of a block, and counts as a node
} count_task;

static int least(int a, int b) {
  return a < b ? a : b;
}

static int first_pair_slot(const counter *count, const count_place *at) {
  return count->order > 2 ? at->prefix[count->order - 3] + 1 : 0;
}

static int tile_start(int slot) {
  return slot / TILE_WIDTH * TILE_WIDTH;
}

// Gives the block that starts at `at` its ends.
static void shape_block(const counter *count, count_place *at,
                        double most_lines) {
  const count_layout *layout = count->layout;
  pair_block *block = &at->block;
  if (layout->kind == LAYOUT_TILES) {
    block->end_c = block->first_c + TILE_WIDTH;
    block->end_b = tile_start(block->first_b) + TILE_HEIGHT;
  } else {
    block->first_c = tile_start(block->first_b + 1);
    block->end_c = layout->width;
    block->end_b =
        block->first_b + (int)(most_block_pairs(layout) /
                               (size_t)(block->end_c - block->first_c));
  }
  // A block has one owner, and at order 2 that goes by its first tile.
  if (is_shard(count->part) && count->order == 2) {
    block->end_b = least(block->end_b, block->first_c + TILE_WIDTH - 1);
  }
  block->end_b = least(block->end_b, least(block->end_c, layout->slots) - 1);
  if (block->end_b - block->first_b > most_lines) {
    block->end_b = block->first_b + (int)most_lines;
  }
}

static void start_prefix(const counter *count, count_place *at) {
  at->block.first_b = first_pair_slot(count, at);
  at->block.first_c = tile_start(at->block.first_b + 1);
}

static bool next_prefix(const counter *count, count_place *at) {
  const int length = count->order - 2;
  // A fixed start lets clang-tidy see that the index is in range.
  for (int i = MOST_PREFIX - 1; i >= 0; i--) {
    if (i < length && at->prefix[i] < count->layout->slots - count->order + i) {
      at->prefix[i]++;
      for (int later = i + 1; later < length; later++) {
        at->prefix[later] = at->prefix[later - 1] + 1;
      }
      start_prefix(count, at);
      return true;
    }
  }
  return false;
}

// Moves past a shaped block. False after the last one.
static bool next_block(const counter *count, count_place *at) {
  const int slots = count->layout->slots;
  pair_block *block = &at->block;
  if (block->end_b < least(block->end_c, slots) - 1) {
    block->first_b = block->end_b;
    return true;
  }
  if (block->end_c < slots) {
    block->first_b = first_pair_slot(count, at);
    block->first_c = block->end_c;
    return true;
  }
  return next_prefix(count, at);
}

static bool owns_block(const counter *count, const count_place *at) {
  int key = count->order == 2 ? at->block.first_c / TILE_WIDTH : 0;
  for (int i = 0; i < count->order - 2; i++) {
    key += at->prefix[i];
  }
  return shard_owns(count->part, (uint64_t)key);
}

// Moves past the blocks of other shards. False when no block is left.
static bool skip_to_own(const counter *count, count_place *at) {
  while (is_shard(count->part)) {
    shape_block(count, at, INFINITY);
    if (owns_block(count, at)) {
      break;
    }
    if (!next_block(count, at)) {
      return false;
    }
  }
  return true;
}

static bool next_own_block(const counter *count, count_place *at) {
  return next_block(count, at) && skip_to_own(count, at);
}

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
  return work_of(run, order, rows, pairs, blocks);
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
  count_place listed = {{-1}, {0}};
  const double lines = fmin(job->lines, self->most_nodes);
  while (self->nodes < lines && !has_spent_share(self)) {
    shape_block(count, &at, lines - self->nodes);
    if (count->pass_count > 0) {
      count_rooms(count, self, &at);
    }
    if (self->nodes == 0 || count->pass_count > 0 ||
        rows_depend_on_block(count) ||
        memcmp(listed.prefix, at.prefix, sizeof at.prefix) != 0) {
      list_cell_rows(count, self, &at);
      listed = at;
    }
    sum_block(count, self, &at);
    // The counting was planned, so the task's share is all for its offers.
    const double work = block_work(count, self->run, &at);
    self->work += work;
    self->most_work += 2 * work;
    if (count->order >= self->run->request->min_order) {
      at.block.end_b = score_block(count, self, &at);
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
      work += block_work(count, run, at);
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
  count->scratch = arena_alloc(run->data->memory, (size_t)run->data->threads,
                               sizeof *count->scratch);
  return count->scratch != NULL && count_outcome_init(&count->y, run) &&
         (run->score.covariates == NULL || count_rooms_init(count, run));
}

bool count_order(counter *count, search *run, int order) {
  count->order = order;
  count->part =
      counts_in_shards(run->request, order) ? run->request->part : (shard){0};
  if (order == 3) {
    count_triples_init(&count->y, run);
  }
  count_place at = {{0, 1, 2, 3}, {0}};
  start_prefix(count, &at);
  stage pass = {.run = run_count_task, .plan = count};
  bool has_more = skip_to_own(count, &at);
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
