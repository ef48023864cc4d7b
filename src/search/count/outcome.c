#include "outcome.h"

#include <math.h>

#include "base/bits.h"

static bool allocate_channels(count_outcome *out, const search *run) {
  arena *memory = run->data->memory;
  const size_t width = (size_t)run->data->layout.width;
  *out = (count_outcome){0};
  for (int i = 0; i < CHANNELS; i++) {
    out->whole.singles[i] = arena_alloc(memory, width, sizeof(int32_t));
    out->channel[i].value = arena_alloc(memory, run->y.rows, sizeof(int32_t));
    if (out->whole.singles[i] == NULL || out->channel[i].value == NULL) {
      return false;
    }
  }
  return true;
}

static void round_channels(count_outcome *out, const search *run) {
  const outcome *y = &run->y;
  channel *first = out->channel;
  channel *second = out->channel + 1;
  if (y->two_classes) {
    channel_round(first, y->signal, y->rows, PART_ABOVE_ZERO, INT32_MAX);
    channel_round(second, y->signal, y->rows, PART_BELOW_ZERO, INT32_MAX);
    out->unit[0] = (tally){first->unit, first->unit};
    out->unit[1] = (tally){second->unit, -second->unit};
    out->rows[0] = y->positive;
    out->rows[1] = y->negative;
  } else {
    channel_round(first, y->weight, y->rows, PART_ABOVE_ZERO, INT32_MAX);
    channel_round(second, y->signal, y->rows, PART_ALL, INT32_MAX);
    out->unit[0] = (tally){first->unit, 0};
    out->unit[1] = (tally){0, second->unit};
    out->rows[0] = y->active;
    out->rows[1] = y->active;
  }
  out->all_one[0] = first->largest == 1;
  out->all_one[1] = second->largest == 1 && y->two_classes;
}

static void measure_errors(count_outcome *out, const search *run) {
  const outcome *y = &run->y;
  const double slope = run->score.slope;
  out->lead_scale = fabs(slope) * y->total.weight + fabs(run->score.offset) + 1;
  for (size_t i = 0; i < y->rows; i++) {
    const int32_t first = out->channel[0].value[i];
    const int32_t second = out->channel[1].value[i];
    out->whole.total[0] += first;
    out->whole.total[1] += second;
    out->lead_scale += fabs(y->signal[i]);
    const double weight = y->weight[i] - first * out->unit[0].weight -
                          second * out->unit[1].weight;
    const double signal = y->signal[i] - first * out->unit[0].signal -
                          second * out->unit[1].signal;
    if (weight != 0 || signal != 0) {
      const double lead = fabs(signal) + product(fabs(slope), fabs(weight));
      out->weight_error += fabs(weight);
      out->lead_error += lead;
      out->lead_error_a_weight =
          fmax(out->lead_error_a_weight, lead / y->weight[i]);
    }
  }
}

static void sum_bins(count_outcome *out, const search *run) {
  const count_layout *layout = &run->data->layout;
  for (int i = 0; i < CHANNELS; i++) {
    int32_t *singles = out->whole.singles[i];
    for (size_t row = 0; row < run->y.rows; row++) {
      const int32_t value = out->channel[i].value[row];
      const size_t end = value != 0 ? layout->first_bin[row + 1] : 0;
      for (size_t at = layout->first_bin[row]; at < end; at++) {
        singles[layout->bin[at]] += value;
      }
    }
    for (int slot = 1; slot < layout->slots; slot++) {
      singles[slot] +=
          layout->chain_start[slot] != slot ? singles[slot - 1] : 0;
    }
  }
}

// The sums over all rows spare each prefix its largest cell.
static void make_pair_table(count_outcome *out, const search *run) {
  const count_layout *layout = &run->data->layout;
  arena *memory = run->data->memory;
  const size_t entries = (size_t)layout->slots * (size_t)layout->width;
  const size_t tables = CHANNELS + (size_t)run->covariates.columns;
  if (run->request->max_order < 3 || run->data->paths.no_pair_table ||
      entries * tables * sizeof(int32_t) > arena_room(memory) / 2) {
    return;
  }
  int32_t *table = arena_alloc(memory, entries, CHANNELS * sizeof *table);
  for (int i = 0; table != NULL && i < CHANNELS; i++) {
    out->whole.pairs[i] = table + (size_t)i * entries;
  }
}

// Enough for some 250 slots, past which order 4 is seldom counted at all.
static const double MOST_TRIPLE_BYTES = 1 << 27;

// Every block of order 3 must be summed here, which a shard does not do.
void count_triples_init(count_outcome *out, search *run) {
  const count_layout *layout = &run->data->layout;
  arena *memory = run->data->memory;
  const double slots = layout->slots;
  const double entries = slots * slots * layout->width;
  const double room = fmin((double)arena_room(memory) / 4, MOST_TRIPLE_BYTES);
  if (run->request->max_order < 4 || is_shard(run->request->part) ||
      out->whole.pairs[0] == NULL || run->covariates.columns > 0 ||
      entries * CHANNELS * sizeof(int32_t) > room) {
    return;
  }
  int32_t *table =
      arena_alloc(memory, (size_t)entries, CHANNELS * sizeof *table);
  for (int i = 0; table != NULL && i < CHANNELS; i++) {
    out->triples[i] = table + (size_t)i * (size_t)entries;
  }
}

static void prepare_sums(count_outcome *out, const search *run) {
  // With tiles, the singles come with the pairs.
  if (run->data->layout.kind == LAYOUT_BINS) {
    sum_bins(out, run);
  }
  make_pair_table(out, run);
}

bool count_outcome_init(count_outcome *out, search *run) {
  if (!allocate_channels(out, run)) {
    return false;
  }
  round_channels(out, run);
  meter_tick(run->spent);
  measure_errors(out, run);
  prepare_sums(out, run);
  return true;
}

bool count_covariates_init(count_outcome *out, search *run, int first_column) {
  const outcome *y = &run->y;
  uint64_t *rows =
      arena_alloc(run->data->memory, y->words, CHANNELS * sizeof *rows);
  if (rows == NULL || !allocate_channels(out, run)) {
    return false;
  }
  for (int i = 0; i < CHANNELS; i++) {
    channel *rounded = out->channel + i;
    channel_round(rounded, covariate_column(&run->covariates, first_column + i),
                  y->rows, PART_ALL, INT32_MAX);
    out->rows[i] = rows + (size_t)i * y->words;
    for (size_t row = 0; row < y->rows; row++) {
      rounded->value[row] *= y->weight[row] > 0;
      out->whole.total[i] += rounded->value[row];
      out->rows[i][row / 64] |= (uint64_t)(rounded->value[row] != 0)
                                << (row % 64);
    }
  }
  meter_tick(run->spent);
  prepare_sums(out, run);
  return true;
}
