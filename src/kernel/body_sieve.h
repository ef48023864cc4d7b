// Marks the pairs in one line of a block that may give a good rule.
//
// A cell is a set of rows. Its sums for b, for c and for both give the sums of
// its four parts by subtraction. Each part is a conjunction, and the odd parts
// of all cells together are the parity. The arithmetic is in floats: the test
// has slack for that, and what passes is scored again exactly.

typedef struct {
  vector_float weight;
  vector_float lead;
} measures;

TARGET static inline measures
measure(const sieve_test *test, int32_t *const sums[CHANNELS], size_t at) {
  const vector_float first =
      __builtin_convertvector(*(const vector_32 *)(sums[0] + at), vector_float);
  const vector_float second =
      __builtin_convertvector(*(const vector_32 *)(sums[1] + at), vector_float);
  const measures both = {first * test->weight[0] + second * test->weight[1],
                         first * test->lead[0] + second * test->lead[1]};
  return both;
}

TARGET static inline float combine(const float factor[CHANNELS], int32_t first,
                                   int32_t second) {
  return (float)first * factor[0] + (float)second * factor[1];
}

// Negative in the lanes that fail.
TARGET static inline vector_32 fails(const sieve_test *test,
                                     vector_float weight, vector_float lead) {
  const vector_float square = lead * lead + test->slack;
  const vector_float spread = test->slope - test->slope * weight;
  return (vector_32)(square - spread * weight) |
         (vector_32)(square - (test->floor + test->slack));
}

// What is the same along one row of the block, for one cell.
typedef struct {
  float b_weight;
  float b_lead;
  float rest_weight;
  float rest_lead;
  float parity_sign;
} cell_row;

// Pairs with c <= b may be marked too.
TARGET static void sieve(const sieve_job *job, int b) {
  const sieve_test test = job->test;
  const pair_block block = job->block;
  const size_t width = (size_t)(block.end_c - block.first_c);
  const size_t start = (size_t)(b - block.first_b) * width;

  // Leads carry the offset, so one lead taken from another needs it twice.
  const float twice = 2 * test.lead_offset;
  cell_row row[MOST_CELLS];
  float odd_weight = 0;
  float odd_lead = test.lead_offset;
  for (int i = 0; i < job->cell_count; i++) {
    const cell_sums *cell = job->cells + i;
    const int32_t first = cell->singles[0][b];
    const int32_t second = cell->singles[1][b];
    const float weight = combine(test.weight, cell->total[0], cell->total[1]);
    const float lead = combine(test.lead, cell->total[0], cell->total[1]);
    const float b_weight = combine(test.weight, first, second);
    const float b_lead = combine(test.lead, first, second);
    const bool is_odd = __builtin_parity((unsigned)i);
    row[i] = (cell_row){b_weight, b_lead + twice, weight - b_weight,
                        lead - b_lead + twice, is_odd ? -1.0F : 1.0F};
    odd_weight += is_odd ? weight : 0;
    odd_lead += is_odd ? lead + twice : -twice;
  }

  for (size_t word = 0; word < width / 64; word++) {
    job->passed[word] = 0;
  }
  const int after_b = (b + 1) / FLOATS_A_VECTOR * FLOATS_A_VECTOR;
  for (int c = after_b > block.first_c ? after_b : block.first_c;
       c < block.end_c; c += FLOATS_A_VECTOR) {
    const size_t at = start + (size_t)(c - block.first_c);
    const vector_float zero = {0};
    measures parity = {zero + odd_weight, zero + odd_lead};
    vector_32 all_fail = ~(vector_32)zero;
    for (int i = 0; i < job->cell_count; i++) {
      measures both = measure(&test, job->cells[i].pairs, at);
      both.lead += test.lead_offset;
      const measures all_c = measure(&test, job->cells[i].singles, (size_t)c);
      const measures only_b = {row[i].b_weight - both.weight,
                               row[i].b_lead - both.lead};
      const measures only_c = {all_c.weight - both.weight,
                               all_c.lead + twice - both.lead};
      if (job->conjunctions) {
        all_fail &= fails(&test, both.weight, both.lead) &
                    fails(&test, only_b.weight, only_b.lead) &
                    fails(&test, only_c.weight, only_c.lead) &
                    fails(&test, row[i].rest_weight - only_c.weight,
                          row[i].rest_lead - only_c.lead);
      }
      parity.weight += row[i].parity_sign * (only_b.weight + only_c.weight);
      parity.lead += row[i].parity_sign * (only_b.lead + only_c.lead);
    }
    if (job->parities) {
      all_fail &= fails(&test, parity.weight, parity.lead);
    }
    job->passed[(c - block.first_c) / 64] |= above_32(all_fail, -1) << (c % 64);
  }
}
