// The best way to part some rows in two by one column. It grows the teacher's
// trees, and tells the student where to look.
#ifndef BOOLSPEC_FIT_SPLIT_H
#define BOOLSPEC_FIT_SPLIT_H

#include "family.h"
#include "grid.h"

typedef struct {
  const int32_t *row;
  const slopes *each; // in the order of `row`
  size_t count;
  slopes total;
} row_list;

typedef struct {
  double gain; // the fall in the loss, by a Newton step on each side
  bin_set bins;
} split;

typedef struct {
  double ridge;           // added to each side's curvature
  double least_curvature; // of a side
} split_limits;

split best_split(const grid_column *x, const row_list *rows,
                 split_limits limits);

// Sorts `count` bins by their `key`, lowest first.
void sort_bins(int *bin, int count, const double *key);

#endif
