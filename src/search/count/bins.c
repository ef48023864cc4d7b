#include "bins.h"

enum { PREFETCH_ROWS = 8 };

// The first bin that is at least `slot`.
static const int32_t *skip_below(const int32_t *bin, const int32_t *end,
                                 int slot) {
  for (size_t left = (size_t)(end - bin); left > 0;) {
    const size_t half = left / 2;
    const bool is_below = bin[half] < slot;
    bin += is_below ? half + 1 : 0;
    left = is_below ? left - half - 1 : half;
  }
  return bin;
}

static void add_rows(const count_layout *layout, const tile_job *job) {
  const pair_block block = job->block;
  const size_t width = (size_t)(block.end_c - block.first_c);
  const int lowest = layout->chain_start[block.first_b];
  const int32_t *rows = job->rows;
  for (size_t i = 0; i < job->count; i++) {
    if (i + (size_t)2 * PREFETCH_ROWS < job->count) {
      const int32_t *soon =
          layout->bin + layout->first_bin[rows[i + PREFETCH_ROWS]];
      __builtin_prefetch(layout->first_bin +
                         rows[i + (size_t)2 * PREFETCH_ROWS]);
      __builtin_prefetch(soon);
      __builtin_prefetch(soon + 16);
    }
    const int32_t value = job->values[i];
    const int32_t *end = layout->bin + layout->first_bin[rows[i] + 1];
    const int32_t *first =
        skip_below(layout->bin + layout->first_bin[rows[i]], end, lowest);
    for (const int32_t *b = first; b < end && *b < block.end_b; b++) {
      // A bin before the block counts for the block's first slot.
      const size_t line = *b > block.first_b ? (size_t)(*b - block.first_b) : 0;
      int32_t *pairs = job->pairs + line * width;
      const int32_t *c = b + 1;
      for (; c < end; c++) {
        pairs[*c - block.first_c] += value;
      }
    }
    for (const int32_t *c = first; job->singles != NULL && c < end; c++) {
      job->singles[*c] += value;
    }
  }
}

static void sum_along_chains(const count_layout *layout, const tile_job *job,
                             const int32_t *singles) {
  const pair_block block = job->block;
  const size_t width = (size_t)(block.end_c - block.first_c);
  const int32_t *start = layout->chain_start;
  for (int b = block.first_b; b < block.end_b; b++) {
    int32_t *line = job->pairs + (size_t)(b - block.first_b) * width;
    const bool follows = b > block.first_b && start[b] != b;
    const int32_t *above = follows ? line - width : line;
    int c = b + 1;
    // Later slots of b's own chain contain it.
    for (; c < layout->slots && start[c] == start[b]; c++) {
      line[c - block.first_c] = singles[b];
    }
    int32_t running = 0;
    for (; c < layout->slots; c++) {
      const int at = c - block.first_c;
      running = (start[c] != c ? running : 0) + line[at];
      line[at] = running + (follows ? above[at] : 0);
    }
  }
}

void add_bins(const count_layout *layout, const tile_job *job,
              const int32_t *known_singles) {
  add_rows(layout, job);
  if (!layout->has_chains) {
    return;
  }
  if (job->singles != NULL) {
    const int lowest = layout->chain_start[job->block.first_b];
    for (int slot = lowest + 1; slot < layout->slots; slot++) {
      const bool follows = layout->chain_start[slot] != slot;
      job->singles[slot] += follows ? job->singles[slot - 1] : 0;
    }
  }
  sum_along_chains(layout, job, job->singles ? job->singles : known_singles);
}
