// The conditions of a data set, and the rows where each holds.
#ifndef BOOLSPEC_SEARCH_CONDITIONS_H
#define BOOLSPEC_SEARCH_CONDITIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/meter.h"

typedef struct {
  size_t rows;
  size_t words;
  int count;
  const int32_t *column;         // never decreasing, from 1
  const int32_t *plain_negation; // whether the negation prints without a "not"
  const uint64_t *bits;          // one bit set a condition; NULL when sparse
  // When sparse, condition c holds on the rows from row[start[c]] to just
  // before row[start[c + 1]]; or, if it is flipped, on all the others.
  const double *start;
  const int32_t *row;
  const int32_t *flipped;
} condition_set;

// The rows `bits ^ flip`, where flip has all its bits set or none.
typedef struct {
  const uint64_t *bits;
  uint64_t flip;
} row_set;

// A literal is a condition or its negation.
static inline int32_t literal_of(int condition, bool negated) {
  return 2 * condition + negated;
}

static inline int literal_condition(int32_t literal) {
  return literal >> 1;
}

static inline bool literal_negated(int32_t literal) {
  return literal & 1;
}

// A sparse condition is written into `scratch`, which holds one bit set.
row_set literal_rows(const condition_set *set, int32_t literal,
                     uint64_t *scratch);

// Fills one word of every row's pattern, from up to 64 sets of rows.
void fill_pattern_word(const row_set *source, size_t sources, size_t rows,
                       uint64_t *first_pattern, size_t pattern_words);

// The table turned on its side: for each row, the bit set of the literals that
// hold there. `literals` has one for each condition; NULL means the conditions
// themselves. Returns NULL without memory.
uint64_t *row_patterns(const condition_set *set, const int32_t *literals,
                       arena *memory, meter *spent);

#endif
