#include "block.h"

#include <string.h>

#include "base/bits.h"
#include "bins.h"

// A block of bins stays in the second-level cache.
enum { BIN_BLOCK_PAIRS = 1 << 16, MOST_NARROW_VALUE = 127 };

size_t most_block_pairs(const count_layout *layout) {
  const size_t slots = (size_t)layout->slots;
  const size_t width = (size_t)layout->width;
  if (layout->kind == LAYOUT_TILES) {
    return (slots < TILE_HEIGHT ? slots : TILE_HEIGHT) * TILE_WIDTH;
  }
  const size_t most = width > BIN_BLOCK_PAIRS ? width : BIN_BLOCK_PAIRS;
  return slots * width < most ? slots * width : most;
}

static int cell_count(const counter *count) {
  return 1 << (count->order - 2);
}

bool count_scratch_init(count_scratch *out, const counter *count,
                        const search *run) {
  arena *memory = run->data->memory;
  const size_t pairs = most_block_pairs(count->layout);
  const size_t each = pairs + (size_t)count->layout->width;
  if (out->passed == NULL) {
    out->rows[0] = arena_alloc(memory, run->y.rows, 2 * sizeof(int32_t));
    out->rows[1] = arena_alloc(memory, run->y.rows, 2 * sizeof(int32_t));
    out->tile = arena_alloc(memory, TILE_SCRATCH_BYTES, 1);
    out->passed = arena_alloc(memory, (size_t)count->layout->width / 8, 1);
  }
  arena_free(memory, out->sums);
  out->sums = arena_alloc(memory, each * CHANNELS * (size_t)cell_count(count),
                          sizeof(int32_t));
  if (count->pass_count > 0) {
    arena_free(memory, out->rooms);
    out->rooms = arena_alloc(
        memory, pairs * (4 * (size_t)cell_count(count) + 1), sizeof(float));
    if (out->rooms == NULL) {
      return false;
    }
  }
  if (!out->rows[0] || !out->rows[1] || !out->tile || !out->passed ||
      !out->sums) {
    return false;
  }
  out->order = count->order;
  out->values[0] = out->rows[0] + run->y.rows;
  out->values[1] = out->rows[1] + run->y.rows;
  int32_t *next = out->sums;
  for (int cell = 0; cell < cell_count(count); cell++) {
    for (int i = 0; i < CHANNELS; i++, next += each) {
      out->cells[cell].pairs[i] = next;
      out->cells[cell].singles[i] = next + pairs;
    }
  }
  return true;
}

// At order 4, the cell where both slots of the prefix hold.
enum { BOTH_CELL = 3 };

// Cell 0, where no slot of the prefix holds, is as a rule the largest.
static int first_counted_cell(const counter *count) {
  if (count->order == 4 && count->y.triples[0] != NULL) {
    return BOTH_CELL;
  }
  return count->order > 2 && count->y.whole.pairs[0] != NULL;
}

// The rows where one of the block's slots b holds.
static void find_block_rows(const counter *count, const evaluator *with,
                            pair_block block, uint64_t *rows) {
  const size_t words = with->y->words;
  memcpy(rows, with->y->active, words * sizeof *rows);
  for (int b = block.first_b; b < block.end_b; b++) {
    if (b + 1 == block.end_b || count->layout->chain_start[b + 1] == b + 1) {
      narrow_rows(with, rows, rows, count->layout->literal[b] ^ 1);
    }
  }
  with->kernels->toggle(rows, rows, with->y->active, words);
}

// Lists the rows in `with->rows` that add to a channel. Returns the list's end.
static size_t list_channel(const counter *count, count_scratch *scratch,
                           const evaluator *with, int cell, int i) {
  const channel *source = count->y.channel + i;
  const size_t first = scratch->first_row[i][cell];
  int32_t *rows = scratch->rows[i];
  size_t end = first;
  for (size_t w = 0; w < with->y->words; w++) {
    uint64_t word = with->rows[w] & count->y.rows[i][w];
    for (; word != 0; word &= word - 1) {
      rows[end++] = (int32_t)(64 * w + bits_lowest(word));
    }
  }
  // Not reading values that are all 1 spares a tall table its cache misses.
  const bool all_one = count->y.all_one[i];
  int32_t *values = scratch->values[i];
  int32_t total = 0;
  for (size_t at = first; at < end; at++) {
    values[at] = all_one ? 1 : source->value[rows[at]];
    total += values[at];
  }
  scratch->cells[cell].total[i] = total;
  return end;
}

void list_cell_rows(const counter *count, worker *self, const count_place *at) {
  count_scratch *scratch = count->scratch + self->number;
  const evaluator *with = &self->rows;
  const size_t words = with->y->words;
  size_t listed[CHANNELS] = {0};
  for (int cell = first_counted_cell(count); cell < cell_count(count); cell++) {
    if (rows_depend_on_block(count)) {
      find_block_rows(count, with, at->block, with->rows);
    } else {
      memcpy(with->rows, with->y->active, words * sizeof *with->rows);
    }
    for (int i = 0; i < count->order - 2; i++) {
      narrow_rows(with, with->rows, with->rows,
                  count->layout->literal[at->prefix[i]] ^ !(cell >> i & 1));
    }
    for (int i = 0; i < CHANNELS; i++) {
      scratch->first_row[i][cell] = listed[i];
      listed[i] = list_channel(count, scratch, with, cell, i);
      scratch->first_row[i][cell + 1] = listed[i];
    }
  }
}

// Small values go through 16-bit lanes, as many rows at a time as cannot
// overflow them.
static void add_tiles(const search *run, const channel *values, tile_job job) {
  const kernel_set *kernels = run->data->kernels;
  if (values->largest > MOST_NARROW_VALUE || run->data->paths.wide_lanes) {
    kernels->wide.add_tile(&job);
    return;
  }
  const size_t most = INT16_MAX / (size_t)(values->largest + 1) / 32 * 32;
  for (size_t left = job.count; left > 0; left -= job.count) {
    job.count = left < most ? left : most;
    kernels->narrow.add_tile(&job);
    job.rows += job.count;
    job.values += job.count;
  }
}

// Bins need the singles from the start of a chain, and tiles from that of a
// word.
static size_t first_single(const count_layout *layout, pair_block block) {
  return (size_t)layout->chain_start[block.first_b] / 64 * 64;
}

static void sum_cell(const counter *count, const worker *self, pair_block block,
                     int cell, int i) {
  const count_layout *layout = count->layout;
  const count_scratch *scratch = count->scratch + self->number;
  const size_t first_row = scratch->first_row[i][cell];
  tile_job job = {.patterns = layout->patterns,
                  .pattern_words = (size_t)layout->width / 64,
                  .values = scratch->values[i] + first_row,
                  .rows = scratch->rows[i] + first_row,
                  .count = scratch->first_row[i][cell + 1] - first_row,
                  .block = block,
                  .pairs = scratch->cells[cell].pairs[i],
                  .singles = scratch->cells[cell].singles[i],
                  .scratch = scratch->tile};
  const size_t first = first_single(layout, block);
  const size_t single_bytes = ((size_t)block.end_c - first) * sizeof(int32_t);
  memset(job.pairs, 0,
         (size_t)(block.end_b - block.first_b) *
             (size_t)(block.end_c - block.first_c) * sizeof *job.pairs);
  if (rows_depend_on_block(count)) {
    const int32_t *known = count->y.whole.singles[i];
    memcpy(job.singles + first, known + first, single_bytes);
    job.singles = NULL;
    add_bins(layout, &job, known);
    return;
  }
  memset(job.singles + first, 0, single_bytes);
  if (layout->kind == LAYOUT_BINS) {
    add_bins(layout, &job, NULL);
  } else {
    add_tiles(self->run, count->y.channel + i, job);
  }
}

// Where a line of a block starts in the table of all pairs.
static int32_t *table_line(const counter *count, pair_block block, int b,
                           int i) {
  const size_t slots = (size_t)count->layout->slots;
  const size_t width = (size_t)count->layout->width;
  // For tiles the table is stored tile by tile, so a block is one run of it.
  const size_t at = count->layout->kind == LAYOUT_TILES
                        ? (size_t)block.first_c * slots + (size_t)b * TILE_WIDTH
                        : (size_t)b * width + (size_t)block.first_c;
  return count->y.whole.pairs[i] + at;
}

// The same line in the table of the rows where `slot` holds.
static int32_t *triple_line(const counter *count, int slot, pair_block block,
                            int b, int i) {
  const size_t table =
      (size_t)count->layout->slots * (size_t)count->layout->width;
  return count->y.triples[i] + (size_t)slot * table +
         (table_line(count, block, b, i) - count->y.whole.pairs[i]);
}

static void store_triples(const counter *count, const cell_sums *inside,
                          const count_place *at, int i) {
  const pair_block block = at->block;
  const size_t width = (size_t)(block.end_c - block.first_c);
  for (int b = block.first_b; b < block.end_b; b++) {
    memcpy(triple_line(count, at->prefix[0], block, b, i),
           inside->pairs[i] + (size_t)(b - block.first_b) * width,
           width * sizeof(int32_t));
  }
}

// The cell where only slot `j` of the prefix holds: that slot's rows, less the
// cell where both do.
static void derive_lone_cell(const counter *count, const worker *self,
                             const count_place *at, int j, int i) {
  const kernel_set *kernels = self->run->data->kernels;
  const pair_block block = at->block;
  const size_t width = (size_t)(block.end_c - block.first_c);
  const int slot = at->prefix[j];
  cell_sums *cells = count->scratch[self->number].cells;
  cell_sums *lone = cells + (1 << j);
  const cell_sums *both = cells + BOTH_CELL;
  lone->total[i] = count->y.whole.singles[i][slot] - both->total[i];
  for (int c = (int)first_single(count->layout, block); c < block.end_c;
       c += TILE_WIDTH) {
    kernels->subtract(lone->singles[i] + c,
                      table_line(count, (pair_block){.first_c = c}, slot, i),
                      both->singles[i] + c, TILE_WIDTH);
  }
  for (int b = block.first_b; b < block.end_b; b++) {
    const size_t start = (size_t)(b - block.first_b) * width;
    kernels->subtract(lone->pairs[i] + start,
                      triple_line(count, slot, block, b, i),
                      both->pairs[i] + start, width);
  }
}

// Only the block with a tile's first line writes that tile's singles.
static void store_whole(const counter *count, const cell_sums *all,
                        pair_block block, int i) {
  const size_t width = (size_t)(block.end_c - block.first_c);
  for (int b = block.first_b; b < block.end_b; b++) {
    memcpy(table_line(count, block, b, i),
           all->pairs[i] + (size_t)(b - block.first_b) * width,
           width * sizeof(int32_t));
  }
  if (count->layout->kind == LAYOUT_TILES && block.first_b == 0) {
    memcpy(count->y.whole.singles[i] + block.first_c,
           all->singles[i] + block.first_c, width * sizeof(int32_t));
  }
}

// Cell 0 is the whole less the other cells.
static void derive_first_cell(const counter *count, const worker *self,
                              pair_block block, int i) {
  const kernel_set *kernels = self->run->data->kernels;
  cell_sums *cells = count->scratch[self->number].cells;
  const size_t width = (size_t)(block.end_c - block.first_c);
  const size_t lines = (size_t)(block.end_b - block.first_b);
  const size_t run = count->layout->kind == LAYOUT_TILES ? lines : 1;
  const size_t first = first_single(count->layout, block);
  int32_t *singles = cells[0].singles[i] + first;
  cells[0].total[i] = count->y.whole.total[i];
  for (int cell = 1; cell < cell_count(count); cell++) {
    cells[0].total[i] -= cells[cell].total[i];
    kernels->subtract(
        singles, cell > 1 ? singles : count->y.whole.singles[i] + first,
        cells[cell].singles[i] + first, (size_t)block.end_c - first);
    for (size_t line = 0; line < lines; line += run) {
      int32_t *pairs = cells[0].pairs[i] + line * width;
      const int b = block.first_b + (int)line;
      kernels->subtract(pairs,
                        cell > 1 ? pairs : table_line(count, block, b, i),
                        cells[cell].pairs[i] + line * width, run * width);
    }
  }
}

void sum_block(const counter *count, const worker *self,
               const count_place *at) {
  cell_sums *cells = count->scratch[self->number].cells;
  const int first = first_counted_cell(count);
  for (int i = 0; i < CHANNELS; i++) {
    for (int cell = first; cell < cell_count(count); cell++) {
      sum_cell(count, self, at->block, cell, i);
    }
    if (first == BOTH_CELL) {
      derive_lone_cell(count, self, at, 0, i);
      derive_lone_cell(count, self, at, 1, i);
    } else if (count->order == 3 && count->y.triples[i] != NULL) {
      store_triples(count, cells + 1, at, i);
    }
    if (first > 0) {
      derive_first_cell(count, self, at->block, i);
    } else if (count->order == 2) {
      cells->total[i] = count->y.whole.total[i];
      if (count->y.whole.pairs[i] != NULL) {
        store_whole(count, cells, at->block, i);
      }
    }
  }
}
