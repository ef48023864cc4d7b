// The table as the learner sees it: each value is a bin of its column, and its
// place within that bin.
//
// A column with K knots has the bins 0 to K for its ordinary values: bin b is
// above knot b - 1, up to and including knot b. Then comes a bin for each code
// (a level, or a special number), and last one for missing values. So a factor
// has no knots, and its bin 0 holds the levels too rare for a code.
#ifndef BOOLSPEC_FIT_GRID_H
#define BOOLSPEC_FIT_GRID_H

#include <stdlib.h>

#include "encode/column.h"
#include "random.h"

enum { MOST_BINS = 256 };

typedef struct {
  int knots;
  int bins;
  const double *knot; // ascending
  const double *code; // ascending
  uint8_t *bin;       // by row
  // By row: how far the value is from the knot below to the one above. It is 0
  // in a bin that is not between two knots.
  float *place;
} grid_column;

typedef struct {
  size_t rows;
  int count;
  const grid_column *column;
} grid;

typedef struct {
  uint64_t word[MOST_BINS / 64];
} bin_set;

static inline int first_code_bin(const grid_column *x) {
  return x->knots + 1;
}

// Whether the bin lies between two knots.
static inline bool is_inner_bin(const grid_column *x, int bin) {
  return bin > 0 && bin < x->knots;
}

// The bins from `first` to just before `end`.
bin_set bins_between(int first, int end);

bin_set bins_outside(const grid_column *x, bin_set bins);

// Fills the first rows of `x` from the user's column.
void grid_fill(const grid_column *x, const column *values);

// Of a few real rows drawn at random, the one that is most like `row`.
size_t grid_similar_row(const grid *table, size_t real, size_t row,
                        random_stream *random);

// Fills a row with a made-up one, which takes each value from one of `parents`.
void grid_make_up(const grid *table, size_t row, const size_t parents[2],
                  random_stream *random);

#endif
