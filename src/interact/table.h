// The table of cells of one set of columns, made row by row.
#ifndef BOOLSPEC_TABLE_H
#define BOOLSPEC_TABLE_H

#include "base/arena.h"
#include "study.h"

// The last column's level changes fastest.
typedef struct {
  int levels[MOST_ORDER];
  size_t cells;
  double *totals; // by cell and channel
  int32_t *cell;  // by row; negative where a column is missing
  uint64_t *sets; // scratch
} cell_table;

// A table that holds any set. The arena counts a refusal.
cell_table table_new(const study *data, arena *memory);

// Sets `levels` and `cells` alone.
void table_shape(cell_table *table, const study *data, const int *set);

void table_fill(cell_table *table, const study *data, const int *set);

// Works out the `totals` of a filled table again, for another outcome.
void table_total(cell_table *table, const study *data);

// The cases in a cell, from its `totals`.
static inline double cell_size(const double *totals, int classes) {
  double size = totals[0];
  for (int k = 1; k < classes; k++) {
    size += totals[k];
  }
  return size;
}

#endif
