#include "layout.h"

#include "base/bits.h"

typedef struct {
  const condition_set *conditions;
  const kernel_set *kernels;
  meter *spent;
  uint64_t *all;
  uint64_t *rows;
  uint64_t *previous;
  uint64_t *sparse;
} builder;

// Leaves the literal's rows in `rows`, and the last literal's in `previous`.
static void load_literal(builder *b, int32_t literal) {
  uint64_t *rows = b->previous;
  b->previous = b->rows;
  b->rows = rows;
  const row_set holds = literal_rows(b->conditions, literal, b->sparse);
  b->kernels->intersect(rows, b->all, holds.bits, holds.flip,
                        b->conditions->words);
}

static bool keeps_going(const builder *b, int slot) {
  return (slot % 64 != 0 && b->conditions->words < 4096) ||
         meter_tick(b->spent);
}

static void reverse_slots(count_layout *out, int first, int last) {
  for (; first < last; first++, last--) {
    const int32_t literal = out->literal[first];
    const double size = out->size[first];
    out->literal[first] = out->literal[last];
    out->size[first] = out->size[last];
    out->literal[last] = literal;
    out->size[last] = size;
  }
}

static bool find_chains(count_layout *out, builder *b) {
  const condition_set *set = b->conditions;
  int start = 0;
  int direction = 0; // of the chain so far: 1 if it grows, -1 if it shrinks
  for (int c = 0; c < set->count && keeps_going(b, c); c++) {
    double counts[2];
    out->literal[c] = literal_of(c, false);
    load_literal(b, out->literal[c]);
    b->kernels->count(b->rows, b->all, b->previous, set->words, counts);
    if (2 * counts[0] > (double)set->rows) {
      out->literal[c] ^= 1;
      b->kernels->toggle(b->rows, b->rows, b->all, set->words);
      b->kernels->count(b->rows, b->all, b->previous, set->words, counts);
    }
    out->size[c] = counts[0];

    const bool same_column = c > 0 && set->column[c] == set->column[c - 1];
    if (same_column && direction >= 0 && counts[1] == out->size[c - 1]) {
      direction = 1;
    } else if (same_column && direction <= 0 && counts[1] == counts[0]) {
      direction = -1;
    } else {
      reverse_slots(out, start, direction < 0 ? c - 1 : start);
      start = c;
      direction = 0;
    }
    out->chain_start[c] = start;
    out->has_chains = out->has_chains || start != c;
  }
  reverse_slots(out, start, direction < 0 ? set->count - 1 : start);
  return b->spent->stop == STOP_NONE;
}

// With `out->bin`, lists each bin in its rows; without, only counts it there.
static bool visit_bins(count_layout *out, builder *b, size_t *position) {
  for (int slot = 0; slot < out->slots && keeps_going(b, slot); slot++) {
    load_literal(b, out->literal[slot]);
    const uint64_t chained = out->chain_start[slot] != slot ? UINT64_MAX : 0;
    for (size_t w = 0; w < b->conditions->words; w++) {
      uint64_t word = b->rows[w] & ~(b->previous[w] & chained);
      for (; word != 0; word &= word - 1) {
        const size_t at = position[64 * w + bits_lowest(word)]++;
        if (out->bin != NULL) {
          out->bin[at] = slot;
        }
      }
    }
  }
  return b->spent->stop == STOP_NONE;
}

static bool list_bins(count_layout *out, builder *b, arena *memory) {
  const size_t rows = b->conditions->rows;
  out->first_bin = arena_alloc(memory, rows + 2, sizeof *out->first_bin);
  if (out->first_bin == NULL || !visit_bins(out, b, out->first_bin + 2)) {
    return false;
  }
  for (size_t i = 2; i < rows + 2; i++) {
    out->first_bin[i] += out->first_bin[i - 1];
  }
  // Filling moves each row's start to the next row's.
  out->bin = arena_alloc(memory, out->first_bin[rows + 1], sizeof *out->bin);
  return out->bin != NULL && visit_bins(out, b, out->first_bin + 1);
}

// Compares the work of counting all pairs, for each row. Bins also pay for the
// running sums along chains, however few the rows.
static layout_kind cheaper_kind(const count_layout *layout, size_t rows) {
  const double slots = layout->slots;
  const double bins = layout->bins_a_row;
  const double by_tiles = layout->width * (4 + 0.06 * slots) / TILE_WIDTH;
  const double by_bins =
      2 + bins * (10 + bins) / 8 +
      0.4 * layout->has_chains * slots * slots / (double)rows;
  return by_bins < by_tiles ? LAYOUT_BINS : LAYOUT_TILES;
}

static void measure_slots(count_layout *out, size_t rows) {
  for (int slot = 0; slot < out->slots; slot++) {
    out->mean_size += out->size[slot] / out->slots;
    if (slot + 1 == out->slots || out->chain_start[slot + 1] == slot + 1) {
      out->bins_a_row += out->size[slot] / (double)rows;
    }
  }
}

bool count_layout_init(count_layout *out, const condition_set *conditions,
                       const kernel_set *kernels, layout_kind kind,
                       arena *memory, meter *spent) {
  const size_t slots = (size_t)conditions->count;
  const size_t words = conditions->words;
  *out = (count_layout){.slots = conditions->count,
                        .width = (int)bits_words(slots) * TILE_WIDTH};
  out->literal = arena_alloc(memory, slots, sizeof *out->literal);
  out->chain_start = arena_alloc(memory, slots, sizeof *out->chain_start);
  out->size = arena_alloc(memory, slots, sizeof *out->size);
  uint64_t *sets = arena_alloc(memory, words, 4 * sizeof *sets);
  if (!out->literal || !out->chain_start || !out->size || !sets) {
    return false;
  }
  builder b = {conditions,   kernels,          spent,           sets,
               sets + words, sets + 2 * words, sets + 3 * words};
  bits_fill(b.all, conditions->rows);

  bool is_ready = find_chains(out, &b);
  if (is_ready) {
    measure_slots(out, conditions->rows);
    out->kind = kind == LAYOUT_ANY ? cheaper_kind(out, conditions->rows) : kind;
    if (out->kind == LAYOUT_BINS) {
      is_ready = list_bins(out, &b, memory);
    } else {
      out->patterns = row_patterns(conditions, out->literal, memory, spent);
      is_ready = out->patterns != NULL;
    }
  }
  arena_free(memory, sets);
  return is_ready;
}
