// The values at the root of the parity tree.

#include <stdlib.h>

#include "parity_tree.h"

// With more rows, the errors of rounding to 16 bits would blunt the bound.
enum { MOST_ROUNDED_NARROW_ROWS = 2048 };

int32_t lane_value(const parity_tree *tree, const void *values, size_t lane) {
  return tree->lanes->lane_bytes == 2 ? ((const int16_t *)values)[lane]
                                      : ((const int32_t *)values)[lane];
}

static void store_lanes(const parity_tree *tree, void *values, size_t first,
                        const int32_t lanes[LANE_COUNT]) {
  for (size_t i = 0; i < LANE_COUNT; i++) {
    if (tree->lanes->lane_bytes == 2) {
      ((int16_t *)values)[first + i] = (int16_t)lanes[i];
    } else {
      ((int32_t *)values)[first + i] = lanes[i];
    }
  }
}

// True if nothing had to be rounded off.
static bool round_rows(parity_tree *tree, const search *run, double *exact,
                       int32_t limit) {
  const parity_plan *plan = &tree->plan;
  bool is_exact = true;
  for (int i = 0; i < tree->channels; i++) {
    for (size_t row = 0; row < plan->rows; row++) {
      const tally sums = plan->sums[row];
      exact[row] = i == WEIGHT
                       ? sums.weight
                       : sums.signal - product(run->score.slope, sums.weight);
    }
    channel_round(tree->channel + i, exact, plan->rows, PART_ALL, limit);
    is_exact = is_exact && tree->channel[i].error == 0;
  }
  return is_exact;
}

static bool choose_lanes(parity_tree *tree, const search *run) {
  const size_t rows = tree->plan.rows;
  arena *memory = run->data->memory;
  double *exact = arena_alloc(memory, rows, sizeof *exact);
  int32_t *rounded = arena_alloc(memory, rows, CHANNELS * sizeof *rounded);
  if (exact == NULL || rounded == NULL) {
    return false;
  }
  tree->channel[LEAD].value = rounded;
  tree->channel[WEIGHT].value = rounded + rows;
  const bool is_narrow = !run->data->paths.wide_lanes && rows < INT16_MAX / 2 &&
                         (round_rows(tree, run, exact, INT16_MAX) ||
                          rows <= MOST_ROUNDED_NARROW_ROWS);
  if (!is_narrow) {
    round_rows(tree, run, exact, INT32_MAX);
  }
  arena_free(memory, exact);
  tree->lanes =
      is_narrow ? &run->data->kernels->narrow : &run->data->kernels->wide;
  tree->value_bytes = LANE_COUNT * tree->lanes->lane_bytes;
  return true;
}

// Each lane gives a row the sign of its own parity of the lanes' inputs.
static void spread_rows(const parity_tree *tree, const int32_t *row_value,
                        int32_t (*sums)[LANE_COUNT]) {
  int32_t odd[LANE_COUNT][LANE_COUNT];
  for (unsigned pattern = 0; pattern < LANE_COUNT; pattern++) {
    for (unsigned lane = 0; lane < LANE_COUNT; lane++) {
      odd[pattern][lane] = -__builtin_parity(pattern & lane);
    }
  }
  const parity_plan *plan = &tree->plan;
  for (size_t row = 0; row < plan->rows; row++) {
    int32_t *sum = sums[plan->first_value[row]];
    const int32_t value = row_value[row];
    const size_t pattern = plan->lane_pattern[row];
    for (int lane = 0; lane < LANE_COUNT; lane++) {
      sum[lane] += (value ^ odd[pattern][lane]) - odd[pattern][lane];
    }
  }
}

bool parity_values_init(parity_tree *tree, const search *run) {
  arena *memory = run->data->memory;
  const size_t count = tree->plan.first_values;
  tree->channels = run->score.kind == SCORE_CORRELATION ? 2 : 1;
  if (!choose_lanes(tree, run)) {
    return false;
  }
  for (int i = 0; i < tree->channels; i++) {
    int32_t(*sums)[LANE_COUNT] = arena_alloc(memory, count, sizeof *sums);
    tree->first_values[i] = arena_alloc(memory, count, tree->value_bytes);
    tree->root_bound[i] = arena_alloc(memory, 1, tree->value_bytes);
    if (!sums || !tree->first_values[i] || !tree->root_bound[i]) {
      return false;
    }
    spread_rows(tree, tree->channel[i].value, sums);
    int32_t bound[LANE_COUNT] = {0};
    for (size_t value = 0; value < count; value++) {
      store_lanes(tree, tree->first_values[i], value * LANE_COUNT, sums[value]);
      for (int lane = 0; lane < LANE_COUNT; lane++) {
        bound[lane] += abs(sums[value][lane]);
      }
    }
    store_lanes(tree, tree->root_bound[i], 0, bound);
    arena_free(memory, sums);
  }
  return true;
}
