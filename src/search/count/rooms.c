#include "rooms.h"

#include <math.h>

#include "block.h"

bool count_rooms_init(counter *count, search *run) {
  const covariates *from = run->score.covariates;
  arena *memory = run->data->memory;
  room_table *kept = run->request->kept_rooms;
  count->kept = kept != NULL && kept->rooms != NULL ? kept : NULL;
  if (count->kept != NULL && kept->is_full) {
    count->covariate_error = kept->covariate_error;
    return true;
  }
  count->pass_count = from->columns / CHANNELS;
  count->passes =
      arena_alloc(memory, (size_t)count->pass_count, sizeof *count->passes);
  for (int i = 0; count->passes != NULL && i < count->pass_count; i++) {
    if (!count_covariates_init(count->passes + i, run, CHANNELS * i)) {
      return false;
    }
    for (int j = 0; j < CHANNELS; j++) {
      count->covariate_error =
          fmax(count->covariate_error,
               count->passes[i].channel[j].error / COVARIATE_TOTAL);
    }
  }
  return count->passes != NULL;
}

// The sums have a length of at most 1, so their squares are off by at most
// twice the length of their errors, and its square. Each subtraction in floats
// adds a little.
double room_error(const counter *count, const scorer *score) {
  const double columns = score->covariates->columns;
  const double each = count->covariate_error + 2e-7 * (1 << (count->order - 2));
  return (1 + 2 * sqrt(columns) + columns * each) * each + 2e-7 * columns;
}

room_lines block_rooms(const counter *count, const worker *self,
                       pair_block block) {
  if (count->kept == NULL) {
    return (room_lines){count->scratch[self->number].rooms,
                        (size_t)(block.end_c - block.first_c)};
  }
  room_lines rooms = {count->kept->rooms, (size_t)count->layout->width};
  rooms.first = rooms_at(rooms, 1, block.first_b, (size_t)block.first_c);
  return rooms;
}

void count_rooms(const counter *count, worker *self, const count_place *at) {
  const count_scratch *scratch = count->scratch + self->number;
  counter pass = *count;
  for (int i = 0; i < count->pass_count; i++) {
    pass.y = count->passes[i];
    list_cell_rows(&pass, self, at);
    sum_block(&pass, self, at);
    const room_job job = {
        .cells = scratch->cells,
        .cell_count = 1 << (count->order - 2),
        .block = at->block,
        .unit = {(float)(pass.y.channel[0].unit / COVARIATE_TOTAL),
                 (float)(pass.y.channel[1].unit / COVARIATE_TOTAL)},
        .is_first = i == 0,
        .rooms = block_rooms(count, self, at->block)};
    self->run->data->kernels->narrow_rooms(&job);
  }
}
