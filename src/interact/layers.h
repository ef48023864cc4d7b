// The outcome as sets of rows, so that every total in a table is a sum of
// counts. A layer is one binary digit of what each row adds to one channel.
//
// A quantity is first rounded to whole steps from its lowest value. That only
// filters: the error is allowed for, and what passes is tested on the rows.
#ifndef BOOLSPEC_LAYERS_H
#define BOOLSPEC_LAYERS_H

#include "base/arena.h"
#include "study.h"

typedef struct {
  uint64_t *rows;
  int channel;
  int shift;
} layer;

typedef struct {
  layer *items;
  int count;
  size_t entries; // rows, summed over the layers
  int32_t *total; // by channel
  double cases;

  // For a quantity, in steps.
  int32_t centre;
  double *square; // by row: its squares around the centre
  double squares;
  double error; // the root of the sum of the squared rounding errors
} layer_set;

bool layers_make(layer_set *layers, const study *data, arena *memory);

// The squares of some rows; 0 for classes.
double layers_squares(const layer_set *layers, const uint64_t *rows,
                      size_t words);

#endif
