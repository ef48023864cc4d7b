// A sparse spectrum: a list of sets of inputs, each with its coefficient.
#ifndef BOOLSPEC_WALSH_TERMS_H
#define BOOLSPEC_WALSH_TERMS_H

#include <stdint.h>

#include "base/arena.h"

typedef struct {
  arena *memory;
  size_t words; // of one set
  size_t most;
  size_t count;
  size_t capacity;
  uint64_t *sets;
  double *estimate;
  double *size; // the sum of the absolute values that went into the estimate
  size_t *slot; // a hash table of positions from 1, twice the capacity
} term_list;

term_list terms_new(int inputs, size_t most, arena *memory);

// Adds to the coefficient of `set`. False without memory, or past `most` terms.
bool terms_add(term_list *terms, const uint64_t *set, double value);

// A function of one input: constant + slope * its basis function.
typedef struct {
  int input;
  double constant;
  double slope;
} term_factor;

// Adds the expansion of `weight` times factors on distinct inputs. It has 2^k
// terms, where k factors have a constant. `set` is scratch, empty before and
// after. False as for terms_add().
bool terms_add_product(term_list *terms, const term_factor *factor,
                       size_t count, double weight, uint64_t *set,
                       void (*poll)(void));

#endif
