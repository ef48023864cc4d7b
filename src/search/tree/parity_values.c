#include <stdlib.h>

#include "parity_values.h"

// With more rows, the errors of rounding to 16 bits would blunt the bound.
enum { MOST_ROUNDED_NARROW_ROWS = 2048 };

int32_t lane_value(const parity_values *root, const void *values, size_t lane) {
  return root->lanes->lane_bytes == 2 ? ((const int16_t *)values)[lane]
                                      : ((const int32_t *)values)[lane];
}

static void store_lanes(const parity_values *root, void *values, size_t first,
                        const int32_t lanes[LANE_COUNT]) {
  for (size_t i = 0; i < LANE_COUNT; i++) {
    if (root->lanes->lane_bytes == 2) {
      ((int16_t *)values)[first + i] = (int16_t)lanes[i];
    } else {
      ((int32_t *)values)[first + i] = lanes[i];
    }
  }
}

// True if nothing had to be rounded off.
static bool round_rows(parity_values *root, const parity_plan *plan,
                       const search *run, double *exact, int32_t limit) {
  bool is_exact = true;
  for (int i = 0; i < root->channels; i++) {
    for (size_t row = 0; row < plan->rows; row++) {
      const tally sums = plan->sums[row];
      exact[row] = i == WEIGHT
                       ? sums.weight
                       : sums.signal - product(run->score.slope, sums.weight);
    }
    channel_round(root->channel + i, exact, plan->rows, PART_ALL, limit);
    is_exact = is_exact && root->channel[i].error == 0;
  }
  return is_exact;
}

static bool choose_lanes(parity_values *root, const parity_plan *plan,
                         const search *run) {
  const size_t rows = plan->rows;
  arena *memory = run->data->memory;
  double *exact = arena_alloc(memory, rows, sizeof *exact);
  int32_t *rounded = arena_alloc(memory, rows, CHANNELS * sizeof *rounded);
  if (exact == NULL || rounded == NULL) {
    return false;
  }
  root->channel[LEAD].value = rounded;
  root->channel[WEIGHT].value = rounded + rows;
  const bool is_narrow = !run->data->paths.wide_lanes && rows < INT16_MAX / 2 &&
                         (round_rows(root, plan, run, exact, INT16_MAX) ||
                          rows <= MOST_ROUNDED_NARROW_ROWS);
  if (!is_narrow) {
    round_rows(root, plan, run, exact, INT32_MAX);
  }
  arena_free(memory, exact);
  root->lanes =
      is_narrow ? &run->data->kernels->narrow : &run->data->kernels->wide;
  root->value_bytes = LANE_COUNT * root->lanes->lane_bytes;
  return true;
}

// Each lane gives a row the sign of its own parity of the lanes' inputs.
static void spread_rows(const parity_plan *plan, const int32_t *row_value,
                        int32_t (*sums)[LANE_COUNT]) {
  int32_t odd[LANE_COUNT][LANE_COUNT];
  for (unsigned pattern = 0; pattern < LANE_COUNT; pattern++) {
    for (unsigned lane = 0; lane < LANE_COUNT; lane++) {
      odd[pattern][lane] = -__builtin_parity(pattern & lane);
    }
  }
  for (size_t row = 0; row < plan->rows; row++) {
    int32_t *sum = sums[plan->first_value[row]];
    const int32_t value = row_value[row];
    const size_t pattern = plan->lane_pattern[row];
    for (int lane = 0; lane < LANE_COUNT; lane++) {
      sum[lane] += (value ^ odd[pattern][lane]) - odd[pattern][lane];
    }
  }
}

bool parity_values_init(parity_values *root, const parity_plan *plan,
                        const search *run) {
  arena *memory = run->data->memory;
  const size_t count = plan->first_values;
  root->channels = run->score.kind == SCORE_CORRELATION ? 2 : 1;
  if (!choose_lanes(root, plan, run)) {
    return false;
  }
  for (int i = 0; i < root->channels; i++) {
    int32_t(*sums)[LANE_COUNT] = arena_alloc(memory, count, sizeof *sums);
    root->first_values[i] = arena_alloc(memory, count, root->value_bytes);
    root->root_bound[i] = arena_alloc(memory, 1, root->value_bytes);
    if (!sums || !root->first_values[i] || !root->root_bound[i]) {
      return false;
    }
    spread_rows(plan, root->channel[i].value, sums);
    int32_t bound[LANE_COUNT] = {0};
    for (size_t value = 0; value < count; value++) {
      store_lanes(root, root->first_values[i], value * LANE_COUNT, sums[value]);
      for (int lane = 0; lane < LANE_COUNT; lane++) {
        bound[lane] += abs(sums[value][lane]);
      }
    }
    store_lanes(root, root->root_bound[i], 0, bound);
    arena_free(memory, sums);
  }
  return true;
}
