// The data of a scan for interactions: columns as factors, and an outcome.
#ifndef BOOLSPEC_STUDY_H
#define BOOLSPEC_STUDY_H

#include "encode/column.h"
#include "kernel/cells.h"

// A value's level is the number of cuts below it.
typedef struct {
  column values;
  const double *cuts; // ascending, and one fewer than the levels
  int levels;
  bool is_nominal;
} cut_column;

typedef struct {
  const cut_column *columns;
  int count;
  int order; // the number of columns in a set
  size_t rows;
  int classes;          // 0 for a quantity
  const int *label;     // each row's class, from 1
  const double *y;      // or its quantity, centred and at most 1 in size
  const double *counts; // whole and at most MOST_CASES in all, or NULL
} study;

// Twice this, and a little more, must fit the 32 bits of a lane.
enum { MOST_CASES = 1000000000 };

// A cell holds a count for each class, or a count and a sum.
static inline int study_channels(const study *data) {
  return data->classes > 0 ? data->classes : 2;
}

static inline double study_count(const study *data, size_t row) {
  return data->counts == NULL ? 1 : data->counts[row];
}

// The sizes that no set passes.
typedef struct {
  int levels;     // of one column
  int all_levels; // of its columns together
  size_t cells;
} set_sizes;

set_sizes study_sizes(const study *data);

// Writes a bit set of the rows for each level, and then one for missing values.
void level_sets(const cut_column *x, uint64_t *sets);

#endif
