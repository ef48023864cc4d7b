// Runs the sparse learner on random problems under the sanitizers, with memory
// that may run out. No descent may raise its own objective.
#undef NDEBUG
#include <assert.h>
#include <math.h>

#include "base/bits.h"
#include "learn/sparse.h"

static uint64_t state = 0;

static int below(int limit) {
  return (int)(bits_mix(++state * 0x2545f4914f6cdd1d) % (uint64_t)limit);
}

static condition_set random_conditions(arena *memory) {
  const size_t rows = 2 + (size_t)below(200);
  const size_t count = 1 + (size_t)below(30);
  const size_t words = bits_words(rows);
  uint64_t *bits = arena_alloc(memory, count * words, sizeof *bits);
  int32_t *column = arena_alloc(memory, count, sizeof *column);
  for (size_t c = 0; c < count; c++) {
    column[c] = 1 + (int32_t)c / 2;
    for (size_t row = 0; row < rows; row++) {
      if (below(3) && (c % 2 == 0 || bits_get(bits + (c - 1) * words, row))) {
        bits_set(bits + c * words, row);
      }
    }
  }
  return (condition_set){.rows = rows,
                         .words = words,
                         .count = (int)count,
                         .column = column,
                         .plain_negation =
                             arena_alloc(memory, count, sizeof(int32_t)),
                         .bits = bits};
}

static sparse_problem random_problem(const condition_set *set, arena *memory) {
  const int sums = below(2) ? 1 : 3;
  const bool is_logistic = sums > 1 || below(2);
  double *target =
      arena_alloc(memory, set->rows * (size_t)sums, sizeof *target);
  double *weight = arena_alloc(memory, set->rows, sizeof *weight);
  for (size_t row = 0; row < set->rows; row++) {
    const int class = bits_get(set->bits, row) + below(2);
    weight[row] = row == 0 ? 1 : below(4) / 2.0;
    for (int i = 0; i < sums; i++) {
      target[(size_t)i * set->rows + row] =
          is_logistic ? class == i : class - 1;
    }
  }
  const int bases = 1 + below(7);
  const int order = 1 + below(4);
  return (sparse_problem){.basis = {bases & 1, bases & 2, bases & 4},
                          .max_order = order < set->count ? order : set->count,
                          .max_rules = below(4) == 0 ? 80 : below(12),
                          .is_logistic = is_logistic,
                          .sums = sums,
                          .target = target,
                          .weight = weight,
                          .least_side = 1,
                          .search_limits = {INFINITY, 1e6, INFINITY}};
}

static double objective_of(const sparse_fit *fit, const sparse_problem *p) {
  return sparse_loss(fit, p->target, p->weight) + sparse_cost(fit);
}

static void check_problem(arena *memory) {
  search_data data = {.conditions = random_conditions(memory),
                      .kernels = kernels_for((machine_level)below(4)),
                      .threads = 1,
                      .memory = memory};
  const sparse_problem problem = random_problem(&data.conditions, memory);
  const bool is_limited = below(3) == 0;
  memory->limit = is_limited ? memory->used + (size_t)below(900000) : SIZE_MAX;
  meter spent = meter_start(problem.search_limits, (meter_listener){0});
  search_prepare(&data, problem.max_order, &spent);
  sparse_fit *fit = sparse_new(&data, &problem, (meter_listener){0});
  const sparse_penalty penalty = {0.1, 0.05, 0.02, 0.04};
  double before = INFINITY;
  int stage = 0;
  for (; fit != NULL && stage < 3 && sparse_descend(fit, penalty); stage++) {
    sparse_polish(fit);
    const double after = objective_of(fit, &problem);
    assert(isfinite(after) && after <= before + 1e-3);
    assert(sparse_size(fit) <= problem.max_rules);
    before = after;
  }
  assert(is_limited || stage == 3);
}

int main(void) {
  machine_init();
  for (int i = 0; i < 60; i++) {
    arena memory = arena_new(SIZE_MAX);
    check_problem(&memory);
    arena_free_all(&memory);
  }
  return 0;
}
