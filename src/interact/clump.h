// Thins a ranking of sets, where linked columns repeat one finding.
#ifndef BOOLSPEC_CLUMP_H
#define BOOLSPEC_CLUMP_H

#include "base/arena.h"
#include "base/meter.h"
#include "study.h"

typedef struct {
  const int *sets; // the columns of one set after another, best first
  size_t count;
  size_t top;
  double linked; // columns are so above this squared correlation
} clump_request;

// Lists up to `top` sets. It skips one whose columns can be paired off with
// those of a listed one, each with a column that it is linked to. With a
// nominal column, Cramer's V stands for the correlation. Gives their number, or
// -1 when memory runs out.
int clump_sets(const study *data, clump_request request, int *listed,
               arena *memory, meter *spent);

#endif
