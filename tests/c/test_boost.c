// Boosts a majority and a sum of three conditions, with every option and with
// too little memory, so that the sanitizers see it all.
#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/bits.h"
#include "base/machine.h"
#include "learn/boost.h"

enum { CONDITIONS = 4, ROUNDS = 150 };

static void draw(double *out, size_t count) {
  static uint64_t state = 0;
  for (size_t i = 0; i < count; i++) {
    out[i] = ((double)(bits_mix(++state) >> 12) + 0.5) * 0x1p-52;
  }
}

static double total_of(const boost_model *model, size_t row) {
  double total = model->intercept;
  for (size_t i = 0; i < model->count; i++) {
    const rule r = model->rules[i];
    int ones = 0;
    for (int j = 0; j < r.order; j++) {
      ones += (int)((row >> literal_condition(r.literal[j])) & 1U);
    }
    const bool holds[] = {ones == r.order, ones > 0, ones % 2};
    total += holds[r.basis] * model->coefficient[i];
  }
  return total;
}

static bool check_fit(boost_task task, search_data data, size_t bytes,
                      double nodes) {
  arena memory = arena_new(bytes);
  const meter_limits limits = {nodes, INFINITY, INFINITY, (double)bytes};
  boost_budget budget = {meter_start(limits, (meter_listener){0}), ROUNDS};
  data.memory = &memory;
  task.data = &data;
  search_prepare(&data, task.request.max_order, &budget.spent);
  boost_model model;
  const bool is_done = boost_fit(&task, &budget, &model);
  for (size_t row = 0; is_done && row < data.conditions.rows; row++) {
    const double total = total_of(&model, row);
    assert(isfinite(total) && budget.rounds_left == 0);
    if (model.stop == STOP_NONE && task.draw == NULL) {
      assert(task.has_classes ? total * task.y[row] > 0
                              : fabs(total - task.y[row]) < 0.01);
    }
  }
  arena_free_all(&memory);
  return is_done;
}

static void check_boost(size_t rows, bool has_classes) {
  const size_t words = bits_words(rows);
  uint64_t *bits = calloc(CONDITIONS * words, sizeof *bits);
  double *y = calloc(rows, sizeof *y);
  double *weights = calloc(rows, sizeof *weights);
  for (size_t row = 0; row < rows; row++) {
    for (size_t c = 0; c < CONDITIONS; c++) {
      if ((row >> c) & 1U) {
        bits_set(bits + c * words, row);
      }
    }
    const int ones = __builtin_popcount(row & 7U);
    y[row] = has_classes ? 2 * (ones >= 2) - 1 : ones / 3.0;
    weights[row] = (double)(1 + row % 3) / (double)(2 * rows);
  }
  const int32_t column[CONDITIONS] = {1, 2, 3, 4};
  const int32_t plain_negation[CONDITIONS] = {0};
  const search_data data = {.conditions = {.rows = rows,
                                           .words = words,
                                           .count = CONDITIONS,
                                           .column = column,
                                           .plain_negation = plain_negation,
                                           .bits = bits},
                            .kernels = kernels_for(LEVEL_AVX512),
                            .threads = 1};
  const boost_task task = {.request = {.top = 1,
                                       .basis = {true, true, true},
                                       .max_order = 3,
                                       .score = SCORE_AGREEMENT,
                                       .redundant = true},
                           .y = y,
                           .weights = rows % 2 ? weights : NULL,
                           .has_classes = has_classes,
                           .rounds = ROUNDS,
                           .least_error = 0.5 / (double)rows,
                           .draw = has_classes && rows % 3 ? draw : NULL};
  assert(check_fit(task, data, SIZE_MAX, INFINITY));
  assert(check_fit(task, data, SIZE_MAX, 1));
  assert(!check_fit(task, data, 0, INFINITY));
  for (size_t bytes = 1000; bytes < 300000; bytes += bytes / 2) {
    check_fit(task, data, bytes, INFINITY);
  }
  free(bits);
  free(y);
  free(weights);
}

int main(void) {
  machine_init();
  for (size_t rows = 62; rows <= 67; rows++) {
    check_boost(rows, true);
    check_boost(rows, false);
  }
  return 0;
}
