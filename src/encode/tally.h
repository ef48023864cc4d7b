// The distinct values of a column, in ascending order, with their weights.
#ifndef BOOLSPEC_TALLY_H
#define BOOLSPEC_TALLY_H

#include "base/arena.h"
#include "column.h"
#include "gaps.h"

// One tally serves column after column. Set the first five fields, and leave
// the others zero.
typedef struct {
  arena *memory;
  void (*poll)(void);    // Called during long work; it need not return.
  const double *weights; // One a row, or NULL when all are 1.
  double total_weight;
  uint64_t *bits; // Room for two bit sets of the rows.

  tally_item *items;
  size_t count;
  bool has_missing;
  bool is_whole;
  uint64_t hash; // Equal for columns that are equal.

  uint32_t *slots; // A hash table of positions in `items`, counted from 1.
  size_t slot_count;
  size_t capacity;
} column_tally;

// Returns false when memory runs out. The weights of a column that holds only
// 0 and 1 are left at zero, since it has no choice of thresholds.
bool tally_column(column_tally *values, const column *x);

// The position of a value that is among the items.
size_t tally_find(const column_tally *values, double value);

static inline double tally_row_weight(const column_tally *values, size_t row) {
  return values->weights == NULL ? 1 : values->weights[row];
}

#endif
