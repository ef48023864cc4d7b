// One level of Kushilevitz and Mansour's search, for any product distribution.
//
// A prefix's weight is the sum of the squared coefficients of all the terms
// that extend it by later inputs. It is the mean of g(x) g(x') t(x) t(x'), for
// the prefix's own term t, over pairs of queries that share the later inputs.
// Queries come in groups that share them, and every pair in a group is used.
#ifndef BOOLSPEC_PREFIX_H
#define BOOLSPEC_PREFIX_H

#include <stdbool.h>

#include "base/arena.h"
#include "query/terms.h"

typedef struct {
  term_rows rows;
  const double *target; // g on each row
  size_t group_words;   // divides rows.words
  int input;            // this level's
  void (*poll)(void);
} prefix_level;

// Gives `count` weights of the prefixes as they are, then `count` with the
// level's input added. False when out of memory.
bool prefix_weights(const prefix_level *level, const term *prefixes,
                    size_t count, double *weights, arena *memory);

#endif
