#include "anchor.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

// Floats are this close, over all the steps of a bound.
static const double FLOAT_ERROR = 1e-5;

static bool has_lanes(const lane_set *lanes) {
  return lanes->block_count > 1;
}

// The most numbers in a table of the kernels.
static size_t most_totals(const lane_set *lanes) {
  const size_t totals =
      study_sizes(lanes->data).cells * (size_t)study_channels(lanes->data);
  // A lane may have fewer levels than its block.
  return 3 * totals < MOST_TOTALS ? 3 * totals : MOST_TOTALS;
}

anchor anchor_new(const lane_set *lanes, int32_t *sums, arena *memory) {
  anchor self = {.cells = 0};
  if (has_lanes(lanes)) {
    const size_t lists = most_totals(lanes) * (size_t)lanes->layers.count;
    const size_t entries = lanes->layers.entries;
    self.rows =
        arena_alloc(memory, entries + RUN_STEP * lists, sizeof *self.rows);
    self.runs =
        arena_alloc(memory, entries / LONGEST_RUN + lists, sizeof *self.runs);
    self.sums = sums != NULL ? sums
                             : arena_alloc(memory, most_totals(lanes),
                                           BLOCK_LANES * sizeof *sums);
  }
  return self;
}

static size_t column_words(const lane_set *lanes) {
  return (size_t)(lanes->places[0].levels + 1) * bits_words(lanes->data->rows);
}

uint64_t *anchor_scratch(const lane_set *lanes, arena *memory) {
  return arena_alloc(memory, MOST_ORDER * column_words(lanes),
                     sizeof(uint64_t));
}

uint64_t anchor_count(const study *data) {
  const uint64_t places = (uint64_t)data->count - 1;
  return data->order == 2 ? places : places * (places - 1) / 2;
}

void anchor_move(anchor *self, const lane_set *lanes, uint64_t number) {
  self->is_listed = false;
  self->cells = 1;
  if (lanes->data->order == 3) {
    uint64_t last = (uint64_t)sqrt(2 * (double)number) + 2;
    while (last * (last - 1) / 2 > number) {
      last--;
    }
    number -= last * (last - 1) / 2;
    self->place[1] = (int)last;
    self->cells = lanes->places[last].levels;
  }
  self->place[0] = (int)number;
  self->cells *= lanes->places[number].levels;
}

// Lists the rows of a cell from `next` on, layer by layer, and gives the end.
static uint32_t *list_cell(anchor *self, const lane_set *lanes, int cell,
                           const uint64_t *rows, uint32_t *next) {
  const size_t words = bits_words(lanes->data->rows);
  for (int i = 0; i < lanes->layers.count; i++) {
    const layer *own = lanes->layers.items + i;
    const int slot = cell * study_channels(lanes->data) + own->channel;
    const uint32_t *first = next;
    for (size_t word = 0; word < words; word++) {
      for (uint64_t left = rows[word] & own->rows[word]; left != 0;
           left &= left - 1) {
        *next++ = (uint32_t)(64 * word + bits_lowest(left));
      }
    }
    const int32_t size = (int32_t)(next - first) << own->shift;
    self->sizes[slot] += cell > 0 ? size : 0;
    self->sizes[own->channel] -= size;
    while ((next - first) % RUN_STEP != 0) {
      *next++ = (uint32_t)lanes->data->rows;
    }
    while (first < next) {
      const int count =
          next - first < LONGEST_RUN ? (int)(next - first) : LONGEST_RUN;
      self->runs[self->run_count++] = (row_run){first, count, slot, own->shift};
      first += count;
    }
  }
  return next;
}

// The first row of its last step: the others may be padding.
static uint32_t late_row(const row_run *run) {
  return run->rows[run->count - RUN_STEP];
}

static int by_late_row(const void *first, const void *second) {
  const uint32_t a = late_row(first);
  const uint32_t b = late_row(second);
  return (a > b) - (a < b);
}

static void list_rows(anchor *self, const lane_set *lanes, uint64_t *sets) {
  const size_t words = bits_words(lanes->data->rows);
  const size_t channels = (size_t)study_channels(lanes->data);
  const int last = self->place[lanes->data->order - 2];
  const int levels = lanes->places[last].levels;
  uint64_t *outer = sets + column_words(lanes);
  uint64_t *rows = outer + column_words(lanes);
  placed_sets(lanes, last, sets);
  if (lanes->data->order == 3) {
    placed_sets(lanes, self->place[0], outer);
  } else {
    bits_fill(outer, lanes->data->rows);
    memset(outer + words, 0, words * sizeof *outer);
  }
  memset(self->sizes, 0, sizeof self->sizes);
  memcpy(self->sizes, lanes->layers.total, channels * sizeof *self->sizes);
  self->run_count = 0;

  for (size_t word = 0; word < words; word++) {
    rows[word] = sets[levels * words + word] |
                 outer[self->cells / levels * words + word];
  }
  self->lost = layers_squares(&lanes->layers, rows, words);
  uint32_t *next = list_cell(self, lanes, 0, rows, self->rows);
  for (int cell = 1; cell < self->cells; cell++) {
    lanes->kernels->intersect(rows, outer + cell / levels * words,
                              sets + cell % levels * words, 0, words);
    next = list_cell(self, lanes, cell, rows, next);
  }
  qsort(self->runs, self->run_count, sizeof *self->runs, by_late_row);
  self->is_listed = true;
}

int anchor_first_lane(const anchor *self, const lane_set *lanes,
                      const lane_block *block) {
  const int last = self->place[lanes->data->order - 2];
  return last < block->first ? 0 : last + 1 - block->first;
}

// The numbers in one group of its `sums`, for one level of the lanes.
static size_t level_size(const anchor *self, const lane_set *lanes) {
  return (size_t)self->cells * study_channels(lanes->data) * GROUP_LANES;
}

bool anchor_suits(const anchor *self, const lane_set *lanes,
                  const lane_block *block) {
  return block->levels > 0 &&
         anchor_first_lane(self, lanes, block) < block->count &&
         level_size(self, lanes) * block->levels / GROUP_LANES <= MOST_TOTALS;
}

// Adds the runs whose last step starts before row `end`.
static void add_runs(anchor *self, const lane_set *lanes,
                     const lane_block *block, int level, size_t end) {
  const size_t first = self->runs_added;
  while (self->runs_added < self->run_count &&
         late_row(self->runs + self->runs_added) < end) {
    self->runs_added++;
  }
  const size_t size = level_size(self, lanes);
  lanes->kernels->add_runs(block->planes[level], self->runs + first,
                           self->runs_added - first, self->sums + level * size,
                           block->levels * size);
}

static void add_plane(anchor *anchors, int count, const lane_set *lanes,
                      const lane_block *block, int level) {
  const size_t rows = lanes->data->rows;
  for (size_t row = 0; row < rows; row += CACHED_ROWS) {
    size_t ahead = row + CACHED_ROWS;
    for (anchor *self = anchors; self < anchors + count; self++) {
      // Each fetches its share of the next part, which is read out of order.
      for (int i = 0; i < CACHED_ROWS / count && ahead < rows; i++, ahead++) {
        __builtin_prefetch(block->planes[level] + ahead * GROUP_LANES, 0, 2);
      }
      self->runs_added = row == 0 ? 0 : self->runs_added;
      if (anchor_suits(self, lanes, block)) {
        add_runs(self, lanes, block, level, row + CACHED_ROWS);
      }
    }
  }
}

void anchors_count(anchor *anchors, int count, const lane_set *lanes,
                   const lane_block *block, uint64_t *scratch) {
  for (anchor *self = anchors; self < anchors + count; self++) {
    if (!anchor_suits(self, lanes, block)) {
      continue;
    }
    if (!self->is_listed) {
      list_rows(self, lanes, scratch);
    }
    memset(self->sums, 0,
           BLOCK_LANES / GROUP_LANES * level_size(self, lanes) * block->levels *
               sizeof *self->sums);
  }
  for (int level = 0; level < block->levels; level++) {
    if (block->planes[level] != NULL) {
      add_plane(anchors, count, lanes, block, level);
    }
  }
}

static void describe_cells(const anchor *self, const lane_set *lanes,
                           cell_job *job) {
  for (int f = 0; f < job->order; f++) {
    job->first_level[f + 1] =
        job->first_level[f] + (f + 1 < job->order
                                   ? lanes->places[self->place[f]].levels
                                   : job->lane_levels);
  }
  for (int cell = 0; cell < self->cells * job->lane_levels; cell++) {
    for (int f = job->order - 1, rest = cell; f >= 0; f--) {
      const int levels = job->first_level[f + 1] - job->first_level[f];
      job->level[cell][f] = (uint8_t)(job->first_level[f] + rest % levels);
      rest /= levels;
    }
  }
}

// The rounding errors move the root of any sum of squares by at most their own.
static void describe_rounding(const anchor *self, const layer_set *layers,
                              cell_job *job) {
  const double root = sqrt(layers->squares);
  const double error = layers->error + FLOAT_ERROR * root;
  job->centre = layers->centre;
  job->squares = (float)(layers->squares - self->lost);
  job->error = (float)error;
  job->slack = (float)(2 * error * root);
}

void anchor_describe(const anchor *self, const lane_set *lanes,
                     const lane_block *block, cell_job *job) {
  job->order = lanes->data->order;
  job->anchor_cells = self->cells;
  job->lane_levels = block->levels;
  job->channels = study_channels(lanes->data);
  job->is_quantity = lanes->data->classes == 0;
  job->sums = self->sums;
  job->totals = block->totals;
  job->sizes = self->sizes;
  job->lost = block->lost;
  describe_cells(self, lanes, job);
  describe_rounding(self, &lanes->layers, job);
}
