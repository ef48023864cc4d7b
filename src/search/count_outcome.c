#include <math.h>

#include "base/bits.h"
#include "count.h"

static bool round_channels(count_outcome *out, const search *run) {
  const outcome *y = &run->y;
  for (int i = 0; i < CHANNELS; i++) {
    out->channel[i].value =
        arena_alloc(run->data->memory, y->rows, sizeof(int32_t));
    if (out->channel[i].value == NULL) {
      return false;
    }
  }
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
  return true;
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
  if (run->request->max_order < 3 || run->data->paths.no_pair_table ||
      entries * CHANNELS * sizeof(int32_t) > arena_room(memory) / 2) {
    return;
  }
  int32_t *table = arena_alloc(memory, entries, CHANNELS * sizeof *table);
  for (int i = 0; table != NULL && i < CHANNELS; i++) {
    out->whole.pairs[i] = table + (size_t)i * entries;
  }
}

bool count_outcome_init(count_outcome *out, search *run) {
  const count_layout *layout = &run->data->layout;
  *out = (count_outcome){0};
  for (int i = 0; i < CHANNELS; i++) {
    out->whole.singles[i] =
        arena_alloc(run->data->memory, (size_t)layout->width, sizeof(int32_t));
    if (out->whole.singles[i] == NULL) {
      return false;
    }
  }
  if (!round_channels(out, run)) {
    return false;
  }
  meter_tick(run->spent);
  measure_errors(out, run);
  // With tiles, the singles come with the pairs.
  if (layout->kind == LAYOUT_BINS) {
    sum_bins(out, run);
  }
  make_pair_table(out, run);
  return true;
}
