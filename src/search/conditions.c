#include "conditions.h"

#include <string.h>

#include "base/bits.h"

row_set literal_rows(const condition_set *set, int32_t literal,
                     uint64_t *scratch) {
  const size_t condition = (size_t)literal_condition(literal);
  const uint64_t flip = literal_negated(literal) ? UINT64_MAX : 0;
  if (set->bits != NULL) {
    return (row_set){set->bits + condition * set->words, flip};
  }
  memset(scratch, 0, set->words * sizeof *scratch);
  const size_t end = (size_t)set->start[condition + 1];
  for (size_t i = (size_t)set->start[condition]; i < end; i++) {
    bits_set(scratch, (size_t)set->row[i]);
  }
  return (row_set){scratch, set->flipped[condition] ? ~flip : flip};
}

// Swaps ever smaller blocks across the diagonal.
static void transpose(uint64_t square[64]) {
  uint64_t mask = UINT32_MAX;
  for (int size = 32; size > 0; size /= 2, mask ^= mask << size) {
    for (int start = 0; start < 64; start += 2 * size) {
      for (int i = start; i < start + size; i++) {
        const uint64_t swapped = (square[i] >> size ^ square[i + size]) & mask;
        square[i] ^= swapped << size;
        square[i + size] ^= swapped;
      }
    }
  }
}

void fill_pattern_word(const row_set *source, size_t sources, size_t rows,
                       uint64_t *first_pattern, size_t pattern_words) {
  for (size_t word = 0; word < bits_words(rows); word++) {
    uint64_t square[64] = {0};
    for (size_t i = 0; i < sources; i++) {
      square[i] = source[i].bits[word] ^ source[i].flip;
    }
    transpose(square);
    for (size_t i = 0; i < 64 && 64 * word + i < rows; i++) {
      first_pattern[(64 * word + i) * pattern_words] = square[i];
    }
  }
}

uint64_t *row_patterns(const condition_set *set, const int32_t *literals,
                       arena *memory, meter *spent) {
  const size_t count = (size_t)set->count;
  const size_t scratch_words = set->bits == NULL ? set->words : 0;
  uint64_t *patterns =
      arena_alloc(memory, set->rows, bits_words(count) * sizeof *patterns);
  uint64_t *scratch = arena_alloc(memory, 64 * scratch_words, sizeof *scratch);
  if (patterns == NULL || scratch == NULL) {
    return NULL;
  }
  for (size_t first = 0; first < count; first += 64) {
    row_set source[64];
    size_t i = 0;
    for (; i < 64 && first + i < count; i++) {
      const int32_t literal = literals != NULL
                                  ? literals[first + i]
                                  : literal_of((int)(first + i), false);
      source[i] = literal_rows(set, literal, scratch + i * scratch_words);
    }
    fill_pattern_word(source, i, set->rows, patterns + first / 64,
                      bits_words(count));
    meter_tick(spent);
  }
  arena_free(memory, scratch);
  return patterns;
}
