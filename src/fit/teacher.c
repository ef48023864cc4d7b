#include "teacher.h"

#include "constants.h"
#include <string.h>

// Threads meet, and the user can interrupt, after steps over this many cells.
static const double CELLS_A_BATCH = 4e6;

static bool start_fold(fold *part, const teacher_task *given, int number,
                       const double *link, arena *memory) {
  const size_t real = given->observed.rows;
  const grid *table = given->table;
  double *training = arena_alloc(memory, real, sizeof *training);
  double *held_out = arena_alloc(memory, real, sizeof *held_out);
  int *columns = arena_alloc(memory, (size_t)table->count, sizeof *columns);
  *part = (fold){.table = table,
                 .training = given->observed,
                 .held_out = given->observed,
                 .column = columns,
                 .relevance =
                     given->relevance + (size_t)number * (size_t)table->count,
                 .link = arena_alloc(memory, table->rows, sizeof(double)),
                 .slope = arena_alloc(memory, real, sizeof(slopes)),
                 .random = random_start(given->seed, (uint64_t)number)};
  if (memory->refusals > 0) {
    return false;
  }
  for (size_t row = 0; row < real; row++) {
    double *side = given->fold_of[row] == number + 1 ? held_out : training;
    side[row] = given->observed.weight[row];
  }
  part->training.weight = training;
  part->held_out.weight = held_out;
  for (int j = 0; j < table->count; j++) {
    if (part->relevance[j] > 0) {
      columns[part->columns++] = j;
    }
  }
  memcpy(part->link, link, table->rows * sizeof *link);
  return true;
}

typedef struct {
  fold part;
  void *state;
  double loss;
} fold_fit;

// Takes the steps from `first` to just before `end`, in `count` folds.
static void run_batch(const teacher_method *method, fold_fit *fits, int count,
                      int threads, int stage, int first, int end) {
  (void)threads;
#ifdef _OPENMP
#pragma omp parallel for num_threads(threads)
#endif
  for (int k = 0; k < count; k++) {
    fold *part = &fits[k].part;
    for (int step = first; step < end; step++) {
      method->step(part, fits[k].state, stage, step);
    }
    if (end == method->steps_a_stage) {
      fits[k].loss = family_loss(&part->held_out, part->link);
    }
  }
}

static void run_stage(const teacher_method *method, const teacher_task *given,
                      fold_fit *fits, int stage, meter *clock) {
  const int steps = method->steps_a_stage;
  const double cells = (double)given->table->rows * given->table->count;
  const int batch = (int)fmin(steps, ceil(CELLS_A_BATCH / cells));
  // Where one step is already too long, a thread takes one fold at a time.
  const int folds = batch == 1 ? given->threads : given->folds;
  for (int first = 0; first < steps; first += batch) {
    const int end = first + batch < steps ? first + batch : steps;
    for (int k = 0; k < given->folds; k += folds) {
      const int count = k + folds < given->folds ? folds : given->folds - k;
      run_batch(method, fits + k, count, given->threads, stage, first, end);
      meter_tick(clock);
    }
  }
}

bool teacher_fit(const teacher_method *method, const teacher_task *given,
                 double *links, arena *memory, meter *clock) {
  const size_t rows = given->table->rows;
  fold_fit *fits = arena_alloc(memory, (size_t)given->folds, sizeof *fits);
  if (fits == NULL) {
    return false;
  }
  double constant = 0;
  double least = 0;
  for (int k = 0; k < given->folds; k++) {
    fold *part = &fits[k].part;
    if (!start_fold(part, given, k, links + (size_t)k * rows, memory)) {
      return false;
    }
    fits[k].state = method->start(part, memory);
    constant += family_constant(&part->held_out);
    least += family_loss(&part->held_out, part->link);
    meter_tick(clock);
  }
  if (memory->refusals > 0) {
    return false;
  }
  least += constant;
  const double at_start = least;
  // Interactions with no main effect take the trees a while to find.
  int last_gain = method->patience;
  for (int stage = 0;
       stage < method->most_stages && stage - last_gain <= method->patience;
       stage++) {
    run_stage(method, given, fits, stage, clock);
    double loss = constant;
    for (int k = 0; k < given->folds; k++) {
      loss += fits[k].loss;
    }
    if (loss < least) {
      last_gain = least - loss > LEAST_STAGE_GAIN * (at_start - loss)
                      ? stage
                      : last_gain;
      least = loss;
      for (int k = 0; k < given->folds; k++) {
        memcpy(links + (size_t)k * rows, fits[k].part.link,
               rows * sizeof *links);
      }
    }
  }
  return true;
}
