// The sieve of the partial score (search/covariates.h), in which each rule has
// a room of its own. The parts of a cell are those of body_sieve.h.

typedef struct {
  vector_float part[4]; // neither, only b, only c, both
} quarters;

TARGET static inline quarters quarters_of(const cell_sums *cell, int channel,
                                          int b, int c, size_t at) {
  const vector_u32 both = *(const vector_u32 *)(cell->pairs[channel] + at);
  const vector_u32 only_c =
      *(const vector_u32 *)(cell->singles[channel] + c) - both;
  const uint32_t all_b = (uint32_t)cell->singles[channel][b];
  const vector_u32 neither = (uint32_t)cell->total[channel] - all_b - only_c;
  const quarters sums = {
      {__builtin_convertvector((vector_32)neither, vector_float),
       __builtin_convertvector((vector_32)(all_b - both), vector_float),
       __builtin_convertvector((vector_32)only_c, vector_float),
       __builtin_convertvector((vector_32)both, vector_float)}};
  return sums;
}

// What a cell adds to the parity.
TARGET static inline vector_float odd_quarters(const quarters *sums, int cell) {
  return __builtin_parity((unsigned)cell) ? sums->part[0] + sums->part[3]
                                          : sums->part[1] + sums->part[2];
}

TARGET static inline int first_vector(pair_block block, int b) {
  const int after_b = (b + 1) / FLOATS_A_VECTOR * FLOATS_A_VECTOR;
  return after_b > block.first_c ? after_b : block.first_c;
}

TARGET static inline void narrow_room(const room_job *job, float *room,
                                      vector_float first, vector_float second) {
  first *= job->unit[0];
  second *= job->unit[1];
  const vector_float before = job->is_first ? first : *(vector_float *)room;
  *(vector_float *)room = before - first * first - second * second;
}

TARGET static void narrow_rooms(const room_job *given) {
  const room_job job = *given;
  const pair_block block = job.block;
  const size_t width = (size_t)(block.end_c - block.first_c);
  const size_t stride = job.rooms.stride;
  for (int b = block.first_b; b < block.end_b; b++) {
    const size_t start = (size_t)(b - block.first_b) * width;
    for (int c = first_vector(block, b); c < block.end_c;
         c += FLOATS_A_VECTOR) {
      const size_t column = (size_t)(c - block.first_c);
      float *room =
          rooms_at(job.rooms, job.cell_count, b - block.first_b, column);
      vector_float odd[CHANNELS] = {{0}, {0}};
      for (int i = 0; i < job.cell_count; i++, room += 4 * stride) {
        const cell_sums *cell = job.cells + i;
        const quarters first = quarters_of(cell, 0, b, c, start + column);
        const quarters second = quarters_of(cell, 1, b, c, start + column);
        narrow_room(&job, room, first.part[0], second.part[0]);
        narrow_room(&job, room + stride, first.part[1], second.part[1]);
        narrow_room(&job, room + 2 * stride, first.part[2], second.part[2]);
        narrow_room(&job, room + 3 * stride, first.part[3], second.part[3]);
        odd[0] += odd_quarters(&first, i);
        odd[1] += odd_quarters(&second, i);
      }
      narrow_room(&job, room, odd[0], odd[1]);
    }
  }
}

// Negative in the lanes that fail.
TARGET static inline vector_32 lacks_lead(const sieve_test *test,
                                          const float *room, vector_float first,
                                          vector_float second) {
  const vector_float weight =
      first * test->weight[0] + second * test->weight[1];
  const vector_float lead = first * test->lead[0] + second * test->lead[1];
  return (vector_32)(lead * lead + test->slack -
                     test->slope * *(const vector_float *)room) |
         (vector_32)(weight - weight * weight - test->floor);
}

TARGET static void sieve_partial(const sieve_job *job, int b) {
  const sieve_test test = job->test;
  const pair_block block = job->block;
  const size_t width = (size_t)(block.end_c - block.first_c);
  const size_t start = (size_t)(b - block.first_b) * width;
  const size_t stride = job->rooms.stride;
  for (size_t word = 0; word < width / 64; word++) {
    job->passed[word] = 0;
  }
  for (int c = first_vector(block, b); c < block.end_c; c += FLOATS_A_VECTOR) {
    const size_t column = (size_t)(c - block.first_c);
    const float *room =
        rooms_at(job->rooms, job->cell_count, b - block.first_b, column);
    vector_float odd[CHANNELS] = {{0}, {0}};
    vector_32 all_fail = ~(vector_32)odd[0];
    for (int i = 0; i < job->cell_count; i++, room += 4 * stride) {
      const cell_sums *cell = job->cells + i;
      const quarters first = quarters_of(cell, 0, b, c, start + column);
      const quarters second = quarters_of(cell, 1, b, c, start + column);
      if (job->conjunctions) {
        all_fail &=
            lacks_lead(&test, room, first.part[0], second.part[0]) &
            lacks_lead(&test, room + stride, first.part[1], second.part[1]) &
            lacks_lead(&test, room + 2 * stride, first.part[2],
                       second.part[2]) &
            lacks_lead(&test, room + 3 * stride, first.part[3], second.part[3]);
      }
      odd[0] += odd_quarters(&first, i);
      odd[1] += odd_quarters(&second, i);
    }
    if (job->parities) {
      all_fail &= lacks_lead(&test, room, odd[0], odd[1]);
    }
    job->passed[column / 64] |= above_32(all_fail, -1) << (c % 64);
  }
}
