// Adds rows to a table of the screen.
//
// As in body_tiles.h, rows go four at a time, and each line picks the subset of
// them where it holds. Rows that are all alike are only counted, in bytes,
// which does twice the lanes at a time, and the counts are multiplied after.

enum {
  // A batch is few enough rows for a byte, and its subsets fit the first-level
  // cache.
  BATCH_GROUPS = 24,
  BATCH_ROWS = 4 * BATCH_GROUPS,
  ENTRY_VECTORS = TILE_WIDTH / VECTOR_BYTES,
  LINES_AT_ONCE = 8 / ENTRY_VECTORS,
  LINE_WORDS = SCREEN_HEIGHT / 64
};

typedef struct {
  // An entry is the counts of a whole tile, or the sums of half of one.
  vector_u16 subset[BATCH_GROUPS][16][ENTRY_VECTORS];
  vector_u16 choice[BATCH_GROUPS][SCREEN_HEIGHT / VECTOR_BYTES]; // 8 x subset
  uint64_t lane_word[BATCH_ROWS];
  uint64_t line_word[LINE_WORDS][BATCH_ROWS];
  int16_t value[PLANES][BATCH_ROWS];
  size_t groups;
  bool is_first; // the table is written, not added to
} batch;

// Rows past the last are in no slot.
TARGET static void load_batch(batch *rows, const screen_rows *job, size_t first,
                              size_t count) {
  const size_t lane_word = (size_t)job->block.first_c / 64;
  const size_t line_word = (size_t)screen_base(job->block) / 64;
  const size_t end_word = bits_words((size_t)job->block.end_b);
  rows->groups = (count + 3) / 4;
  for (size_t i = 0; i < 4 * rows->groups; i++) {
    const uint64_t is_row = i < count ? UINT64_MAX : 0;
    const size_t row = (size_t)job->rows[first + (i & is_row)];
    const uint64_t *pattern = job->patterns + row * job->pattern_words;
    rows->lane_word[i] = pattern[lane_word] & is_row;
    UNROLLED
    for (size_t w = 0; w < LINE_WORDS; w++) {
      const size_t word = line_word + w;
      rows->line_word[w][i] = word < end_word ? pattern[word] & is_row : 0;
    }
    UNROLLED
    for (int plane = 0; plane < PLANES; plane++) {
      if (job->values[plane] != NULL) {
        rows->value[plane][i] = job->values[plane][row];
      }
    }
  }
}

TARGET static INLINED void add_to(bool is_first, uint16_t *sums,
                                  vector_u16 added) {
  if (!is_first) {
    added += *(vector_u16 *)sums;
  }
  *(vector_u16 *)sums = added;
}

// Adds the same lanes of both planes, which are `apart` lanes apart.
TARGET static INLINED void add_counts(bool is_first, uint16_t *sums,
                                      size_t apart, vector_u16 counts,
                                      const vector_u16 each[PLANES]) {
  const vector_u16 half[2] = {low_bytes(counts), high_bytes(counts)};
  UNROLLED
  for (size_t i = 0; i < 2; i++) {
    uint16_t *first = sums + i * SHORTS_A_VECTOR;
    add_to(is_first, first, half[i] * each[0]);
    add_to(is_first, first + apart, half[i] * each[1]);
  }
}

TARGET static INLINED void fill_subsets(vector_u16 (*subset)[ENTRY_VECTORS],
                                        size_t v, const vector_u16 row[4]) {
  const vector_u16 high[4] = {{0}, row[2], row[3], row[2] + row[3]};
  UNROLLED
  for (size_t h = 0; h < 4; h++) {
    subset[4 * h][v] = high[h];
    subset[4 * h + 1][v] = high[h] + row[0];
    subset[4 * h + 2][v] = high[h] + row[1];
    subset[4 * h + 3][v] = high[h] + (row[0] + row[1]);
  }
}

// No byte overflows, so counts too can be added as pairs of bytes.
TARGET static INLINED void sum_lines(const batch *rows, size_t first_line,
                                     vector_u16 sums[][ENTRY_VECTORS]) {
  UNROLLED
  for (size_t i = 0; i < 8; i++) {
    sums[i / ENTRY_VECTORS][i % ENTRY_VECTORS] = (vector_u16){0};
  }
  for (size_t group = 0; group < rows->groups; group++) {
    const uint8_t *choice = (const uint8_t *)rows->choice[group] + first_line;
    const uint64_t *subsets = (const uint64_t *)rows->subset[group];
    UNROLLED
    for (size_t line = 0; line < LINES_AT_ONCE; line++) {
      const vector_u16 *entry = (const vector_u16 *)(subsets + choice[line]);
      UNROLLED
      for (size_t v = 0; v < ENTRY_VECTORS; v++) {
        sums[line][v] += entry[v];
      }
    }
  }
}

// Also counts the rows of each line.
TARGET static void choose_subsets(batch *rows, screen_table *table,
                                  size_t first, size_t end,
                                  const vector_u16 each[PLANES]) {
  for (size_t v = first / VECTOR_BYTES; v * VECTOR_BYTES < end; v++) {
    const uint64_t *word = rows->line_word[v / ENTRY_VECTORS];
    const size_t shift = v * VECTOR_BYTES % 64;
    vector_u16 counts = {0};
    for (size_t group = 0; group < rows->groups; group++, word += 4) {
      vector_u16 choice = {0};
      UNROLLED
      for (int i = 3; i >= 0; i--) {
        const vector_u16 holds = ones_8(word[i] >> shift);
        choice += choice + holds;
        counts += holds;
      }
      rows->choice[group][v] = choice << 3;
    }
    add_counts(rows->is_first, table->lines[0] + v * VECTOR_BYTES,
               SCREEN_HEIGHT, counts, each);
  }
}

TARGET static INLINED void count_lines(const batch *rows, screen_table *table,
                                       size_t first, size_t end, bool is_first,
                                       const vector_u16 each[PLANES]) {
  for (size_t line = first; line < end; line += LINES_AT_ONCE) {
    vector_u16 counts[LINES_AT_ONCE][ENTRY_VECTORS];
    sum_lines(rows, line, counts);
    UNROLLED
    for (size_t i = 0; i < 8; i++) {
      const size_t v = i % ENTRY_VECTORS;
      add_counts(is_first,
                 table->pairs[line + i / ENTRY_VECTORS][0] + v * VECTOR_BYTES,
                 TILE_WIDTH, counts[i / ENTRY_VECTORS][v], each);
    }
  }
}

TARGET static void count_batch(batch *rows, const screen_rows *job,
                               size_t first, size_t end) {
  const vector_u16 zero = {0};
  const vector_u16 each[PLANES] = {zero + job->each[0], zero + job->each[1]};
  choose_subsets(rows, job->table, first, end, each);
  for (size_t v = 0; v < ENTRY_VECTORS; v++) {
    vector_u16 counts = {0};
    for (size_t group = 0; group < rows->groups; group++) {
      vector_u16 row[4];
      UNROLLED
      for (size_t i = 0; i < 4; i++) {
        row[i] = ones_8(rows->lane_word[4 * group + i] >> v * VECTOR_BYTES);
      }
      fill_subsets(rows->subset[group], v, row);
      counts += (row[0] + row[1]) + (row[2] + row[3]);
    }
    add_counts(rows->is_first, job->table->lanes[0] + v * VECTOR_BYTES,
               TILE_WIDTH, counts, each);
  }
  if (rows->is_first) {
    count_lines(rows, job->table, first, end, true, each);
  } else {
    count_lines(rows, job->table, first, end, false, each);
  }
}

TARGET static void sum_half_tile(batch *rows, screen_table *table, size_t first,
                                 size_t end, int plane, size_t first_lane) {
  for (size_t v = 0; v < ENTRY_VECTORS; v++) {
    const size_t lane = first_lane + v * SHORTS_A_VECTOR;
    vector_u16 sums = {0};
    for (size_t group = 0; group < rows->groups; group++) {
      vector_u16 row[4];
      UNROLLED
      for (size_t i = 0; i < 4; i++) {
        row[i] = (vector_u16)where_16(rows->lane_word[4 * group + i] >> lane,
                                      rows->value[plane][4 * group + i]);
      }
      fill_subsets(rows->subset[group], v, row);
      sums += (row[0] + row[1]) + (row[2] + row[3]);
    }
    add_to(false, table->lanes[plane] + lane, sums);
  }
  for (size_t line = first; line < end; line += LINES_AT_ONCE) {
    vector_u16 sums[LINES_AT_ONCE][ENTRY_VECTORS];
    sum_lines(rows, line, sums);
    UNROLLED
    for (size_t i = 0; i < 8; i++) {
      const size_t v = i % ENTRY_VECTORS;
      add_to(false,
             table->pairs[line + i / ENTRY_VECTORS][plane] + first_lane +
                 v * SHORTS_A_VECTOR,
             sums[i / ENTRY_VECTORS][v]);
    }
  }
}

// For a plane in which rows differ. It comes after count_batch().
TARGET static void sum_batch(batch *rows, screen_table *table, size_t first,
                             size_t end, int plane) {
  sum_half_tile(rows, table, first, end, plane, 0);
  sum_half_tile(rows, table, first, end, plane, TILE_WIDTH / 2);
  for (size_t line = first / SHORTS_A_VECTOR * SHORTS_A_VECTOR; line < end;
       line += SHORTS_A_VECTOR) {
    const uint64_t *word = rows->line_word[line / 64];
    vector_u16 sums = {0};
    for (size_t i = 0; i < 4 * rows->groups; i++) {
      sums += (vector_u16)where_16(word[i] >> line % 64, rows->value[plane][i]);
    }
    add_to(false, table->lines[plane] + line, sums);
  }
}

TARGET static void screen_add(const screen_rows *job) {
  batch *rows = job->scratch;
  const int base = screen_base(job->block);
  const size_t first =
      (size_t)(job->block.first_b - base) / LINES_AT_ONCE * LINES_AT_ONCE;
  const size_t end = (size_t)(job->block.end_b - base);
  rows->is_first = job->is_first;
  for (size_t done = 0; done < job->count || rows->is_first;) {
    const size_t left = job->count - done;
    const size_t count = left < BATCH_ROWS ? left : BATCH_ROWS;
    load_batch(rows, job, done, count);
    count_batch(rows, job, first, end);
    for (int plane = 0; plane < PLANES; plane++) {
      size_t total = rows->is_first ? 0 : job->table->total[plane];
      total += count * job->each[plane];
      if (job->values[plane] != NULL) {
        sum_batch(rows, job->table, first, end, plane);
        for (size_t i = 0; i < count; i++) {
          total += (size_t)rows->value[plane][i];
        }
      }
      job->table->total[plane] = (uint16_t)total;
    }
    rows->is_first = false;
    done += count;
  }
}
