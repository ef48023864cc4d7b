// Marks the lines of a block that may hold a good rule, in 16-bit lanes. See
// search/count/screen.c for why the others cannot.
//
// The cells, parts and parity are those of body_sieve.h. A quick pass looks at
// only the leads of the parts, and a second at their weights too, where that
// was not enough. Sums wrap around, and come out right in the end.

enum { MOST_SCREEN_CELLS = 4, LINE_VECTORS = TILE_WIDTH / SHORTS_A_VECTOR };

// The sums over one slot, for each cell and for the parity's part in them.
typedef struct {
  vector_u16 lanes[MOST_SCREEN_CELLS + 1][PLANES][LINE_VECTORS];
  // A cell has two sides: where the line's slot holds, and where it does not.
  uint16_t side[MOST_SCREEN_CELLS][2][PLANES][SCREEN_HEIGHT];
  uint16_t odd[PLANES][SCREEN_HEIGHT];
  // Both parts of a side fall short when the lead of one, plus `shift`, is at
  // most `limit`. Each is there twice, since 32 bits are quicker to spread.
  uint32_t shift[MOST_SCREEN_CELLS][2][SCREEN_HEIGHT];
  uint32_t limit[MOST_SCREEN_CELLS][2][SCREEN_HEIGHT];
  uint16_t is_large[2 * MOST_SCREEN_CELLS][64]; // for the lines of one word
} margins;

typedef struct {
  vector_u16 total;
  vector_u16 error;
  vector_u16 slope;
  vector_16 floor;
} wide_test;

// From the sums over the tables' rows to those over the cells'.
TARGET static INLINED void to_cells(vector_u16 *sums, int cells) {
  if (cells == 4) {
    sums[0] -= sums[2];
    sums[2] -= sums[3];
    sums[1] -= sums[3];
    sums[0] -= sums[1];
  } else {
    sums[0] -= sums[1];
  }
}

TARGET static INLINED vector_u16 odd_cells(const vector_u16 *sums, int cells) {
  if (cells == 2) {
    return sums[1];
  }
  return sums[1] + sums[2];
}

TARGET static INLINED vector_u16 even_less_odd(const vector_u16 *sums,
                                               int cells) {
  if (cells == 2) {
    return sums[0] - sums[1];
  }
  return sums[0] + sums[3] - odd_cells(sums, cells);
}

// `at` counts vectors from the start of a table.
TARGET static INLINED void read_cells(const screen_table *const *tables,
                                      int cells, size_t at, vector_u16 *sums) {
  UNROLLED
  for (int i = 0; i < cells; i++) {
    sums[i] = ((const vector_u16 *)tables[i])[at];
  }
  to_cells(sums, cells);
}

TARGET static INLINED void read_pairs(const screen_table *const *tables,
                                      int cells, size_t line, size_t plane,
                                      size_t v, vector_u16 *sums) {
  read_cells(tables, cells, (line * PLANES + plane) * LINE_VECTORS + v, sums);
}

TARGET static INLINED void store_twice(uint32_t *out, vector_u16 values) {
  *(vector_u32 *)out = low_twice(values);
  *(vector_u32 *)(out + FLOATS_A_VECTOR) = high_twice(values);
}

// Both x and lead - x are within `safe` of 0 when x is in a range, which is
// shifted to start at the lowest number. Returns the lines where it is empty.
TARGET static INLINED uint64_t set_range(margins *out, int cell, int side,
                                         size_t line, int16_t safe) {
  const vector_16 lead = *(vector_16 *)(out->side[cell][side][LEAD] + line);
  const vector_16 size = abs_16(lead);
  const vector_u16 shift =
      (uint16_t)(safe + INT16_MIN) - (vector_u16)max_16(lead, (vector_16){0});
  store_twice(out->shift[cell][side] + line, shift);
  store_twice(out->limit[cell][side] + line,
              (uint16_t)(2 * safe + INT16_MIN) - (vector_u16)size);
  return above_16(size >> 1, (int16_t)(safe - 1));
}

TARGET static INLINED void find_margins(const screen_job *job, int cells,
                                        size_t first, size_t end,
                                        margins *out) {
  const size_t lanes = offsetof(screen_table, lanes) / VECTOR_BYTES;
  const size_t lines = offsetof(screen_table, lines) / VECTOR_BYTES;
  for (size_t plane = 0; plane < PLANES; plane++) {
    vector_u16 total[MOST_SCREEN_CELLS];
    vector_u16 sums[MOST_SCREEN_CELLS];
    UNROLLED
    for (int i = 0; i < cells; i++) {
      total[i] = (vector_u16){0} + job->tables[i]->total[plane];
    }
    to_cells(total, cells);
    for (size_t v = 0; v < LINE_VECTORS; v++) {
      read_cells(job->tables, cells, lanes + plane * LINE_VECTORS + v, sums);
      UNROLLED
      for (int i = 0; i < cells; i++) {
        out->lanes[i][plane][v] = sums[i];
      }
      out->lanes[cells][plane][v] = even_less_odd(sums, cells);
    }
    for (size_t line = first; line < end; line += SHORTS_A_VECTOR) {
      read_cells(job->tables, cells,
                 lines + (plane * SCREEN_HEIGHT + line) / SHORTS_A_VECTOR,
                 sums);
      UNROLLED
      for (int i = 0; i < cells; i++) {
        *(vector_u16 *)(out->side[i][0][plane] + line) = sums[i];
        *(vector_u16 *)(out->side[i][1][plane] + line) = total[i] - sums[i];
      }
      *(vector_u16 *)(out->odd[plane] + line) =
          odd_cells(total, cells) + even_less_odd(sums, cells);
    }
  }
}

// Negative in the lanes that fail.
TARGET static INLINED vector_16 excess(const wide_test *test, vector_u16 weight,
                                       vector_u16 lead) {
  const vector_u16 size = (vector_u16)abs_16((vector_16)lead) + test->error;
  const vector_u16 spread = high_product(weight, test->total - weight);
  const vector_16 needed = (vector_16)high_product(spread, test->slope);
  return (vector_16)high_product(size, size) - max_16(needed, test->floor);
}

TARGET static INLINED vector_16 parity_excess(const screen_table *const *tables,
                                              const wide_test *test,
                                              const margins *from, int cells,
                                              size_t line) {
  vector_16 most = (vector_16){0} - 1;
  UNROLLED
  for (size_t v = 0; v < LINE_VECTORS; v++) {
    vector_u16 odd[PLANES];
    UNROLLED
    for (size_t plane = 0; plane < PLANES; plane++) {
      vector_u16 both[MOST_SCREEN_CELLS];
      read_pairs(tables, cells, line, plane, v, both);
      odd[plane] = from->lanes[cells][plane][v] + from->odd[plane][line] -
                   (even_less_odd(both, cells) << 1);
    }
    most &= excess(test, odd[WEIGHT], odd[LEAD]);
  }
  return most;
}

// The part of a side where the lane's slot holds.
TARGET static INLINED vector_u16 part_of(int side, vector_u16 lane,
                                         vector_u16 both) {
  if (side == 0) {
    return both;
  }
  return lane - both;
}

// Notes the line for each side where a part has a large lead.
TARGET static INLINED void note_large_leads(const screen_table *const *tables,
                                            margins *from, int cells,
                                            size_t line) {
  vector_u16 both[LINE_VECTORS][MOST_SCREEN_CELLS];
  UNROLLED
  for (size_t v = 0; v < LINE_VECTORS; v++) {
    read_pairs(tables, cells, line, LEAD, v, both[v]);
  }
  UNROLLED
  for (int i = 0; i < 2 * cells; i++) {
    const int cell = i / 2;
    const vector_u32 zero = {0};
    const vector_u16 shift =
        (vector_u16)(zero + from->shift[cell][i % 2][line]);
    const vector_16 limit = (vector_16)(zero + from->limit[cell][i % 2][line]);
    vector_16 most = {0};
    UNROLLED
    for (size_t v = 0; v < LINE_VECTORS; v++) {
      const vector_16 lead =
          (vector_16)(shift + part_of(i % 2, from->lanes[cell][LEAD][v],
                                      both[v][cell]));
      if (v == 0) {
        most = lead;
      }
      most = max_16(most, lead);
    }
    from->is_large[i][line % 64] = any_above(most, limit);
  }
}

TARGET static INLINED bool side_passes(const screen_table *const *tables,
                                       const wide_test *test,
                                       const margins *from, int cells,
                                       size_t line, int cell, int side) {
  vector_16 most = (vector_16){0} - 1;
  UNROLLED
  for (size_t v = 0; v < LINE_VECTORS; v++) {
    vector_u16 part[PLANES];
    UNROLLED
    for (size_t plane = 0; plane < PLANES; plane++) {
      vector_u16 both[MOST_SCREEN_CELLS];
      read_pairs(tables, cells, line, plane, v, both);
      part[plane] = part_of(side, from->lanes[cell][plane][v], both[cell]);
    }
    most &= excess(test, part[WEIGHT], part[LEAD]) &
            excess(test, from->side[cell][side][WEIGHT][line] - part[WEIGHT],
                   from->side[cell][side][LEAD][line] - part[LEAD]);
  }
  return any_above(most, (vector_16){0} - 1);
}

TARGET static INLINED uint64_t as_bits(const uint16_t flags[64]) {
  uint64_t bits = 0;
  UNROLLED
  for (size_t i = 0; i < 64; i += SHORTS_A_VECTOR) {
    bits |= above_16(*(const vector_16 *)(flags + i), 0) << i;
  }
  return bits;
}

// The lines of one word, counted from the table's first.
TARGET static INLINED uint64_t screen_word(const screen_job *job, margins *from,
                                           int cells, size_t first,
                                           size_t end) {
  const vector_u16 zero = {0};
  const wide_test test = {zero + job->test.total, zero + job->test.error,
                          zero + job->test.slope,
                          (vector_16)(zero + job->test.floor)};
  const screen_table *const tables[MOST_SCREEN_CELLS] = {
      job->tables[0], job->tables[1], job->tables[2], job->tables[3]};
  uint64_t marked = 0;
  for (size_t line = first; job->parities && line < end; line++) {
    const vector_16 most = parity_excess(tables, &test, from, cells, line);
    marked |= (uint64_t)any_above(most, (vector_16){0} - 1) << line % 64;
  }
  if (!job->conjunctions) {
    return marked;
  }
  uint64_t left[2 * MOST_SCREEN_CELLS] = {0};
  for (size_t line = first / SHORTS_A_VECTOR * SHORTS_A_VECTOR; line < end;
       line += SHORTS_A_VECTOR) {
    UNROLLED
    for (int i = 0; i < 2 * cells; i++) {
      left[i] |= set_range(from, i / 2, i % 2, line, job->test.safe)
                 << line % 64;
    }
  }
  for (size_t line = first; line < end; line++) {
    note_large_leads(tables, from, cells, line);
  }
  UNROLLED
  for (int i = 0; i < 2 * cells; i++) {
    uint64_t lines = left[i] | as_bits(from->is_large[i]);
    lines &= UINT64_MAX << first % 64 & bits_last_mask(end);
    for (; lines != 0; lines &= lines - 1) {
      const size_t line = first / 64 * 64 + bits_lowest(lines);
      marked |=
          (uint64_t)side_passes(tables, &test, from, cells, line, i / 2, i % 2)
          << line % 64;
    }
  }
  return marked;
}

TARGET static INLINED void screen_cells(const screen_job *job, int cells) {
  const size_t first = (size_t)(job->block.first_b - screen_base(job->block));
  const size_t end = (size_t)(job->block.end_b - screen_base(job->block));
  find_margins(job, cells, first / SHORTS_A_VECTOR * SHORTS_A_VECTOR, end,
               job->scratch);
  for (size_t start = 0; start < SCREEN_HEIGHT; start += 64) {
    const size_t from = first > start ? first : start;
    const size_t to = end < start + 64 ? end : start + 64;
    job->marked[start / 64] =
        from < to ? screen_word(job, job->scratch, cells, from, to) : 0;
  }
}

TARGET static void screen_lines(const screen_job *job) {
  if (job->tables[2] != NULL) {
    screen_cells(job, 4);
  } else {
    screen_cells(job, 2);
  }
}
