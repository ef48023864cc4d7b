// The best sets so far: by p-value, and then by their columns.
#ifndef BOOLSPEC_BEST_H
#define BOOLSPEC_BEST_H

#include "test.h"

// A heap, with the worst first.
typedef struct {
  tested_set *sets;
  size_t count;
  size_t capacity;
} best_sets;

void best_offer(best_sets *best, const tested_set *set);

// No set with a larger log p can enter.
double best_cutoff(const best_sets *best);

#endif
