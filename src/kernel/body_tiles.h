// For each pair of conditions in a tile, the sum of a value over the rows where
// both hold.
//
// Rows are taken four at a time. A table holds the sums for all 64 conditions c
// over each of the 16 subsets of those rows, and a condition b picks the subset
// where it holds. One vector addition so does four rows for every lane, with
// any weights; with unit weights it also beats popcount below AVX-512.

#define TILE_VECTORS (TILE_WIDTH / LANES_A_VECTOR)

typedef struct {
  LANES table[TILE_GROUPS][16][TILE_VECTORS];
  LANES offset[TILE_GROUPS][TILE_HEIGHT / LANES_A_VECTOR]; // bytes into table
  LANES b_singles[TILE_HEIGHT / LANES_A_VECTOR];
  LANES c_singles[TILE_VECTORS];
  LANES pairs[TILE_HEIGHT][TILE_VECTORS];
} NAMED(tile_scratch);

// Fills the table and the offsets for the four rows from `first`.
TARGET static inline void NAMED(load_group)(const tile_job *job, size_t first,
                                            int group) {
  NAMED(tile_scratch) *tile = job->scratch;
  const int c_word = job->block.first_c / 64;
  const uint64_t *pattern[4];
  LANE value[4];
  for (size_t i = 0; i < 4; i++) {
    const bool is_row = first + i < job->count;
    const size_t row = (size_t)job->rows[is_row ? first + i : 0];
    pattern[i] = job->patterns + row * job->pattern_words;
    value[i] = (LANE)(is_row ? job->values[first + i] : 0);
    // In a tall table the rows lie far apart.
    if (first + i + TILE_LOOKAHEAD < job->count) {
      const size_t later = (size_t)job->rows[first + i + TILE_LOOKAHEAD];
      __builtin_prefetch(job->patterns + later * job->pattern_words + c_word);
    }
  }

  for (size_t v = 0; v < TILE_VECTORS; v++) {
    const size_t shift = v * LANES_A_VECTOR;
    const LANES r0 = NAMED(where)(pattern[0][c_word] >> shift, value[0]);
    const LANES r1 = NAMED(where)(pattern[1][c_word] >> shift, value[1]);
    const LANES r2 = NAMED(where)(pattern[2][c_word] >> shift, value[2]);
    const LANES r3 = NAMED(where)(pattern[3][c_word] >> shift, value[3]);
    const LANES high[4] = {{0}, r2, r3, r2 + r3};
    for (size_t h = 0; h < 4; h++) {
      tile->table[group][4 * h][v] = high[h];
      tile->table[group][4 * h + 1][v] = high[h] + r0;
      tile->table[group][4 * h + 2][v] = high[h] + r1;
      tile->table[group][4 * h + 3][v] = high[h] + (r0 + r1);
    }
    tile->c_singles[v] += high[3] + (r0 + r1);
  }

  const LANE entry = (LANE)sizeof tile->table[0][0];
  size_t v = 0;
  for (int word = job->block.first_b / 64; 64 * word < job->block.end_b;
       word++) {
    for (size_t shift = 0; shift < 64; shift += LANES_A_VECTOR, v++) {
      const uint64_t b0 = pattern[0][word] >> shift;
      const uint64_t b1 = pattern[1][word] >> shift;
      const uint64_t b2 = pattern[2][word] >> shift;
      const uint64_t b3 = pattern[3][word] >> shift;
      tile->offset[group][v] = NAMED(where)(b0, entry) +
                               NAMED(where)(b1, (LANE)(2 * entry)) +
                               NAMED(where)(b2, (LANE)(4 * entry)) +
                               NAMED(where)(b3, (LANE)(8 * entry));
      tile->b_singles[v] +=
          NAMED(where)(b0, value[0]) + NAMED(where)(b1, value[1]) +
          NAMED(where)(b2, value[2]) + NAMED(where)(b3, value[3]);
    }
  }
}

TARGET static inline const LANES *
NAMED(subset)(const NAMED(tile_scratch) * tile, int group, int b) {
  LANE offset;
  memcpy(&offset, (const LANE *)tile->offset[group] + b, sizeof offset);
  return (const LANES *)((const char *)tile->table[group] + offset);
}

TARGET static inline void NAMED(widen)(int32_t *restrict out,
                                       const void *restrict sums) {
  LANE lanes[TILE_WIDTH];
  memcpy(lanes, sums, sizeof lanes);
  for (int i = 0; i < TILE_WIDTH; i++) {
    out[i] += lanes[i];
  }
}

// The absolute values must add up to no more than a lane holds.
TARGET static void NAMED(add_tile)(const tile_job *job) {
  NAMED(tile_scratch) *tile = job->scratch;
  const pair_block block = job->block;
  const int base = block.first_b / 64 * 64;
  const int first = block.first_b - base;
  const int end = block.end_b - base;
  memset(tile->b_singles, 0, sizeof tile->b_singles);
  memset(tile->c_singles, 0, sizeof tile->c_singles);
  memset(tile->pairs[first], 0, (size_t)(end - first) * sizeof tile->pairs[0]);

  for (size_t row = 0; row < job->count; row += (size_t)4 * TILE_GROUPS) {
    for (int group = 0; group < TILE_GROUPS; group++) {
      NAMED(load_group)(job, row + 4 * (size_t)group, group);
    }
    for (int b = first; b < end; b++) {
      const LANES *s0 = NAMED(subset)(tile, 0, b);
      const LANES *s1 = NAMED(subset)(tile, 1, b);
      const LANES *s2 = NAMED(subset)(tile, 2, b);
      const LANES *s3 = NAMED(subset)(tile, 3, b);
      const LANES *s4 = NAMED(subset)(tile, 4, b);
      const LANES *s5 = NAMED(subset)(tile, 5, b);
      const LANES *s6 = NAMED(subset)(tile, 6, b);
      const LANES *s7 = NAMED(subset)(tile, 7, b);
      UNROLLED
      for (size_t v = 0; v < TILE_VECTORS; v++) {
        tile->pairs[b][v] += ((s0[v] + s1[v]) + (s2[v] + s3[v])) +
                             ((s4[v] + s5[v]) + (s6[v] + s7[v]));
      }
    }
  }

  for (int b = first; b < end; b++) {
    NAMED(widen)(job->pairs + (size_t)(b - first) * TILE_WIDTH, tile->pairs[b]);
  }
  NAMED(widen)(job->singles + block.first_c, tile->c_singles);
  for (int b = base; b < block.end_b && b < block.first_c; b += 64) {
    NAMED(widen)(job->singles + b, (const LANE *)tile->b_singles + (b - base));
  }
}

#undef TILE_VECTORS
