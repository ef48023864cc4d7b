// The conditions, arranged for counting. It does not depend on the outcome.
//
// A slot is a condition or its negation, whichever has fewer rows. Slots whose
// rows are nested, as the thresholds of a column are, stand together in a
// chain, smallest first. A slot's bin is what it adds to the slot before it.
#ifndef BOOLSPEC_SEARCH_LAYOUT_H
#define BOOLSPEC_SEARCH_LAYOUT_H

#include "base/meter.h"
#include "conditions.h"
#include "kernel/kernels.h"

// Pairs are counted in tiles of bits, or, when rows have few bins, bin by bin.
typedef enum { LAYOUT_ANY, LAYOUT_TILES, LAYOUT_BINS } layout_kind;

typedef struct {
  layout_kind kind;
  int slots;
  int width; // slots, rounded up to whole tiles
  int32_t *literal;
  int32_t *chain_start;
  bool has_chains;
  double *size; // in rows
  double mean_size;
  double bins_a_row;
  uint64_t *patterns; // for tiles: each row's slots
  size_t *first_bin;  // for bins: where each row's bins start in `bin`
  int32_t *bin;
} count_layout;

// False without memory, or when stopped.
bool count_layout_init(count_layout *out, const condition_set *conditions,
                       const kernel_set *kernels, layout_kind kind,
                       arena *memory, meter *spent);

#endif
