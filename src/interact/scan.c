#include "scan.h"

#include "anchor.h"
#include "base/bits.h"
#include "base/machine.h"
#include "tails.h"

// The anchors of a batch take turns on a block while it is in the cache. Their
// lists of rows bound their number, and so does the need to share out the work.
enum { LARGEST_BATCH = 64, BATCH_ENTRIES = 1 << 22, FEWEST_BATCHES = 32 };
// Between rounds the main thread is free to call R.
static const double ROUND_SECONDS = 0.03;
// The cutoffs are worked out again when the log p has fallen by this much.
static const double STALE = 0.05;
// What floats may take from the root of a deviance: a share of it, and a share
// of the root of the number of cases.
static const double FLOAT_SHARE = 1e-4;
static const double FLOAT_SHARE_OF_CASES = 2e-6;

// What the threads share. They change it only in the critical section.
typedef struct {
  const lane_set *lanes;
  interaction_request request;
  best_sets best;
  int batch_size;
  bool is_tall; // so that the anchors of a batch are counted together
  uint64_t batches;
  uint64_t taken; // by all shards
  uint64_t next;
  uint64_t stride;
} shared_scan;

// Where one thread is. It can stop after any step, and go on in the next round.
typedef struct {
  anchor anchors[LARGEST_BATCH];
  int anchor_count;
  int anchor;
  int block;
  bool is_sieved; // or else every lane passes, one at a time
  bool is_done;
  uint64_t *scratch;
  cell_job job;
  cell_finds finds;
  tester tests;
  double log_cutoff;
  float cutoffs[MOST_TOTALS / 2 + 1];
  double seen;
  double untested;
} scan_thread;

// A set without a sure spare cell keeps the cutoff 0, and so always passes.
static void set_cutoffs(scan_thread *self, const shared_scan *scan,
                        double log_p) {
  log_p = fmax(log_p, scan->request.levels.checked);
  if (log_p > self->log_cutoff - STALE) {
    return;
  }
  self->log_cutoff = log_p;
  const int classes = scan->lanes->data->classes;
  const double cells =
      pow(scan->lanes->places[0].levels, scan->lanes->data->order);
  const double slack = FLOAT_SHARE_OF_CASES * sqrt(scan->lanes->layers.cases);
  for (int spare = 1; spare < cells && spare <= MOST_TOTALS / 2; spare++) {
    const double df = spare * (classes > 0 ? classes - 1 : 1);
    const double cutoff = chi_squared_cutoff(log_p, df);
    const double root = fmax(sqrt(cutoff) * (1 - FLOAT_SHARE) - slack, 0);
    // Nearer its mean, df times F may have the lighter tail.
    self->cutoffs[spare] =
        classes == 0 && cutoff < df + 2 ? 0 : (float)(root * root);
  }
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
  while (b != 0) {
    const uint64_t rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

// Batches come in a scattered order, so that the pace of the first is that of
// all, and shards are alike.
static void plan_batches(shared_scan *scan) {
  const uint64_t anchors = anchor_count(scan->lanes->data);
  const double size = fmin((double)anchors / FEWEST_BATCHES,
                           BATCH_ENTRIES / (double)scan->lanes->layers.entries);
  scan->batch_size = (int)fmax(fmin(size, LARGEST_BATCH), 1);
  scan->is_tall = scan->lanes->data->rows > CACHED_ROWS;
  scan->batches = (anchors - 1) / scan->batch_size + 1;
  scan->next = scan->batches / 2;
  scan->stride = (uint64_t)((double)scan->batches * (sqrt(5) - 1) / 2) + 1;
  while (common_divisor(scan->stride, scan->batches) != 1) {
    scan->stride++;
  }
}

static bool take_batch(scan_thread *self, shared_scan *scan) {
  uint64_t batch = 0;
  bool is_found = false;
  double cutoff = 0;
#ifdef _OPENMP
#pragma omp critical(interactions)
#endif
  {
    while (!is_found && scan->taken < scan->batches) {
      is_found = scan->taken++ % (uint64_t)scan->request.shards ==
                 (uint64_t)scan->request.shard;
      batch = scan->next;
      scan->next = (scan->next + scan->stride) % scan->batches;
    }
    cutoff = best_cutoff(&scan->best);
  }
  set_cutoffs(self, scan, cutoff);
  const uint64_t end = anchor_count(scan->lanes->data);
  self->anchor_count = self->anchor = self->block = 0;
  for (uint64_t number = batch * scan->batch_size;
       is_found && self->anchor_count < scan->batch_size && number < end;
       number++) {
    anchor_move(self->anchors + self->anchor_count++, scan->lanes, number);
  }
  return is_found;
}

// Goes on to the next anchor and block, and counts their tables.
static bool open_block(scan_thread *self, shared_scan *scan) {
  const lane_set *lanes = scan->lanes;
  if (++self->anchor >= self->anchor_count) {
    self->anchor = 0;
    if (++self->block >= lanes->block_count && !take_batch(self, scan)) {
      return false;
    }
  }
  anchor *own = self->anchors + self->anchor;
  const lane_block *block = lanes->blocks + self->block;
  if (!scan->is_tall || self->anchor == 0) {
    anchors_count(own, scan->is_tall ? self->anchor_count : 1, lanes, block,
                  self->scratch);
  }
  self->job.first = anchor_first_lane(own, lanes, block);
  self->job.end = block->count;
  self->is_sieved = anchor_suits(own, lanes, block);
  if (self->is_sieved) {
    anchor_describe(own, lanes, block, &self->job);
  }
  return true;
}

static void find_lanes(scan_thread *self, const lane_set *lanes) {
  const int first = self->job.first;
  if (self->is_sieved) {
    lanes->kernels->sieve_cells(&self->job, &self->finds);
    self->untested += self->finds.untested;
  } else {
    self->finds.passed = 1;
    self->finds.first = self->job.first++;
  }
  self->seen += self->job.first - first;
}

// The kernel has the exact table of classes already.
static void copy_table(scan_thread *self, const int *set, size_t lane) {
  const study *data = self->tests.data;
  cell_table *table = &self->tests.table;
  table_shape(table, data, set);
  const size_t own = (size_t)table->levels[data->order - 1] * data->classes;
  const size_t all = (size_t)self->job.lane_levels * data->classes;
  for (size_t i = 0; i < table->cells * data->classes; i++) {
    const size_t slot = i / own * all + i % own;
    table->totals[i] = self->finds.tables[slot * GROUP_LANES + lane];
  }
}

static void sort_columns(int *column, int order) {
  for (int f = 1; f < order; f++) {
    for (int at = f; at > 0 && column[at] < column[at - 1]; at--) {
      const int earlier = column[at - 1];
      column[at - 1] = column[at];
      column[at] = earlier;
    }
  }
}

static void test_lane(scan_thread *self, shared_scan *scan) {
  const lane_set *lanes = scan->lanes;
  const study *data = lanes->data;
  const size_t lane = bits_lowest(self->finds.passed);
  self->finds.passed &= self->finds.passed - 1;
  tested_set set = {.df = 0};
  for (int f = 0; f < data->order; f++) {
    const int place = f + 1 < data->order ? self->anchors[self->anchor].place[f]
                                          : lanes->blocks[self->block].first +
                                                self->finds.first + (int)lane;
    set.column[f] = lanes->places[place].column;
  }
  if (self->is_sieved && data->classes > 0) {
    copy_table(self, set.column, lane);
  } else {
    table_fill(&self->tests.table, data, set.column);
  }
  if (!test_table(&self->tests, &set)) {
    self->untested++;
    return;
  }
  sort_columns(set.column, data->order);
  double cutoff = 0;
#ifdef _OPENMP
#pragma omp critical(interactions)
#endif
  {
    best_offer(&scan->best, &set);
    cutoff = best_cutoff(&scan->best);
  }
  set_cutoffs(self, scan, cutoff);
}

static void work_until(scan_thread *self, shared_scan *scan, double deadline) {
  while (!self->is_done && machine_seconds() < deadline) {
    if (self->finds.passed != 0) {
      test_lane(self, scan);
    } else if (self->job.first < self->job.end) {
      find_lanes(self, scan->lanes);
    } else {
      self->is_done = !open_block(self, scan);
    }
  }
}

static void start_thread(scan_thread *self, const shared_scan *scan,
                         arena *memory) {
  for (int i = 0; i < scan->batch_size; i++) {
    self->anchors[i] = anchor_new(
        scan->lanes, scan->is_tall ? NULL : self->anchors[0].sums, memory);
  }
  self->block = scan->lanes->block_count;
  self->scratch = anchor_scratch(scan->lanes, memory);
  self->job.cutoffs = self->cutoffs;
  self->finds.tables =
      arena_alloc(memory, MOST_TOTALS, GROUP_LANES * sizeof(int32_t));
  self->tests =
      tester_new(scan->lanes->data, scan->request.levels, NULL, 0, memory);
}

static interaction_result gather(const shared_scan *scan,
                                 const scan_thread *threads) {
  interaction_result result = {scan->best, .is_complete = true};
  for (int i = 0; i < scan->request.threads; i++) {
    result.seen +=
        threads[i].seen - __builtin_popcountll(threads[i].finds.passed);
    result.untested += threads[i].untested;
    result.is_complete &= threads[i].is_done;
  }
  return result;
}

bool scan_interactions(const lane_set *lanes, interaction_request request,
                       arena *memory, meter *spent,
                       interaction_result *result) {
  const size_t refusals = memory->refusals;
  shared_scan scan = {
      lanes, request,
      .best = {arena_alloc(memory, request.keep, sizeof(tested_set)), 0,
               request.keep}};
  plan_batches(&scan);
  scan_thread *threads =
      arena_alloc(memory, (size_t)request.threads, sizeof(scan_thread));
  for (int i = 0; threads != NULL && i < request.threads; i++) {
    start_thread(threads + i, &scan, memory);
  }
  if (threads == NULL || memory->refusals != refusals) {
    return false;
  }
  do {
    const double deadline = machine_seconds() + ROUND_SECONDS;
#ifdef _OPENMP
#pragma omp parallel for num_threads(request.threads) schedule(static, 1)
#endif
    for (int i = 0; i < request.threads; i++) {
      work_until(threads + i, &scan, deadline);
    }
    *result = gather(&scan, threads);
    spent->work = result->seen;
  } while (!result->is_complete && meter_tick(spent));
  return true;
}
