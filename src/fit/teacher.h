// The teacher: long models that predict well and that nobody reads. Each is
// fitted once for each fold, step by step, for as long as the loss on the
// folds' held-out rows falls.
#ifndef BOOLSPEC_FIT_TEACHER_H
#define BOOLSPEC_FIT_TEACHER_H

#include "base/arena.h"
#include "base/meter.h"
#include "family.h"
#include "grid.h"

// One fold's view of the data. Its outcome covers the real rows of the grid.
typedef struct {
  const grid *table;
  response training;
  response held_out;
  const int *column; // those that it may use
  int columns;
  const double *relevance; // by column of the grid
  double *link;            // for every row of the grid
  slopes *slope;
  random_stream random;
} fold;

// Where the curvature changes with the link, a Newton step is trusted only for
// so far.
static inline double longest_step(family_kind family) {
  return family == FAMILY_GAUSSIAN ? INFINITY : 2;
}

// A way to fit, in steps. The held-out loss is taken after each stage of them.
typedef struct {
  // What a fold needs beside its link. The caller checks the arena.
  void *(*start)(fold *part, arena *memory);
  void (*step)(fold *part, void *state, int stage, int step);
  int steps_a_stage;
  int most_stages;
  int patience; // the stages to go on without a gain
} teacher_method;

extern const teacher_method SMOOTH_METHOD;
extern const teacher_method TREES_METHOD;

typedef struct {
  const grid *table;
  response observed;
  const int *fold_of; // by real row, from 1; a higher one is never held out
  int folds;
  // For each fold, by column: 0 where it may not be used.
  const double *relevance;
  uint64_t seed;
  int threads;
} teacher_task;

// `links` has a link for every row of the grid, fold after fold. It gives where
// to start, and takes the best stage. False without memory.
bool teacher_fit(const teacher_method *method, const teacher_task *given,
                 double *links, arena *memory, meter *clock);

#endif
