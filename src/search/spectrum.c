#include "spectrum.h"

#include <math.h>
#include <stdlib.h>

#include "base/bits.h"

enum { WORK_A_TICK = 1 << 18 };

// The groups of rows that agree on the inputs from this level's on. Which
// groups merge does not depend on the term, so that is worked out once.
// Groups count from 1: group 0 is empty, and has no mass.
typedef struct {
  size_t count;
  double *mass;
  double *reach;   // the most that the free inputs can multiply a mass by
  int32_t *halves; // for each group, its two groups of the level before
  double basis[2]; // of the input that this level decides: if false, if true
  size_t input;
  double skew; // how far that input is from true on half of the rows
  int children_done;
} level;

static bool allocate_level(level *at, size_t count, arena *memory) {
  at->count = count;
  at->mass = arena_alloc(memory, count + 1, sizeof(double));
  at->reach = arena_alloc(memory, count + 1, sizeof(double));
  at->halves = arena_alloc(memory, 2 * (count + 1), sizeof(int32_t));
  return at->mass != NULL && at->reach != NULL && at->halves != NULL;
}

// Splits the groups of the level after `at` by an input, and updates the
// `group` of each row.
static bool split_groups(level *at, row_set rows, int32_t *group,
                         size_t row_count, arena *memory) {
  const level *next = at + 1;
  int32_t count = 0;
  for (size_t row = 0; row < row_count; row++) {
    const size_t bit = bits_get(rows.bits, row) ^ (rows.flip & 1);
    int32_t *half = next->halves + 2 * (size_t)group[row] + bit;
    if (*half == 0) {
      *half = ++count;
    }
    group[row] = *half;
  }
  if (!allocate_level(at, (size_t)count, memory)) {
    return false;
  }
  for (size_t i = 2; i < 2 * (next->count + 1); i++) {
    at->reach[next->halves[i]] =
        next->reach[i / 2] * fmax(1, fabs(at->basis[i % 2]));
  }
  return true;
}

static int by_skew(const void *first, const void *second) {
  const level *a = first;
  const level *b = second;
  if (a->skew != b->skew) {
    return a->skew < b->skew ? -1 : 1;
  }
  return (a->input > b->input) - (a->input < b->input);
}

// The bound falls only as rows merge, so the inputs that keep the most rows
// apart are decided first.
static void assign_inputs(const spectrum_job *job, level *levels,
                          uint64_t *scratch) {
  const condition_set *inputs = job->inputs;
  for (int input = 0; input < inputs->count; input++) {
    const row_set rows = literal_rows(inputs, literal_of(input, 0), scratch);
    double count = 0;
    for (size_t word = 0; word < inputs->words; word++) {
      count += __builtin_popcountll(rows.bits[word]);
    }
    const double if_false = sqrt(job->p[input]) / sqrt(1 - job->p[input]);
    levels[input] = (level){.basis = {if_false, -1 / if_false},
                            .input = (size_t)input,
                            .skew = fabs(2 * count - (double)inputs->rows)};
  }
  qsort(levels, (size_t)inputs->count, sizeof *levels, by_skew);
}

static level *plan_levels(const spectrum_job *job, arena *memory,
                          meter *spent) {
  const condition_set *inputs = job->inputs;
  level *levels = arena_alloc(memory, (size_t)inputs->count + 1, sizeof(level));
  int32_t *group = arena_alloc(memory, inputs->rows, sizeof *group);
  uint64_t *scratch = arena_alloc(memory, inputs->words, sizeof *scratch);
  if (levels == NULL || group == NULL || scratch == NULL ||
      !allocate_level(levels + inputs->count, 1, memory)) {
    return NULL;
  }
  assign_inputs(job, levels, scratch);
  levels[inputs->count].reach[1] = 1;
  for (size_t row = 0; row < inputs->rows; row++) {
    group[row] = 1;
  }
  for (int depth = inputs->count - 1; depth >= 0; depth--) {
    const int input = (int)levels[depth].input;
    const row_set rows = literal_rows(inputs, literal_of(input, 0), scratch);
    if (!split_groups(levels + depth, rows, group, inputs->rows, memory)) {
      return NULL;
    }
    meter_tick(spent);
  }
  for (size_t row = 0; row < inputs->rows; row++) {
    levels->mass[group[row]] += job->mass[row];
  }
  return levels;
}

// Fills the masses of the next level, and gives their bound.
static double merge(level *at, bool in_term) {
  const level *next = at + 1;
  const double if_false = in_term ? at->basis[0] : 1;
  const double if_true = in_term ? at->basis[1] : 1;
  double bound = 0;
  for (size_t i = 1; i <= next->count; i++) {
    const double mass = if_false * at->mass[next->halves[2 * i]] +
                        if_true * at->mass[next->halves[2 * i + 1]];
    next->mass[i] = mass;
    bound += fabs(mass) * next->reach[i];
  }
  return bound;
}

static bool record(const spectrum_job *job, const uint64_t *set, double value) {
  if (job->dense == NULL) {
    return terms_add(job->terms, set, value);
  }
  job->dense[set[0]] = value;
  return true;
}

// The levels are the stack, so any number of inputs is safe.
bool spectrum_recursive(const spectrum_job *job, arena *memory, meter *spent) {
  const int last = job->inputs->count - 1;
  level *levels = plan_levels(job, memory, spent);
  uint64_t *set =
      arena_alloc(memory, (size_t)job->inputs->count / 64 + 1, sizeof *set);
  if (levels == NULL || set == NULL) {
    return false;
  }
  double next_tick = 0;
  for (int depth = 0; depth >= 0;) {
    level *at = levels + depth;
    if (at->children_done > 0) {
      bits_flip(set, at->input);
    }
    if (at->children_done == 2) {
      at->children_done = 0;
      depth--;
      continue;
    }
    if (at->children_done == 0) {
      if (spent->work >= next_tick || spent->nodes >= spent->limits.nodes) {
        if (!meter_allows_more(spent)) {
          break;
        }
        next_tick = spent->work + WORK_A_TICK;
      }
      spent->nodes++;
      spent->work += 2 * (double)at[1].count;
    }
    // A bound that overflowed to NaN rules nothing out.
    if (merge(at, at->children_done++ == 1) <= job->threshold) {
      continue;
    }
    if (depth < last) {
      depth++;
    } else if (!record(job, set, at[1].mass[1])) {
      return false;
    }
  }
  return true;
}
