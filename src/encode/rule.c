#include "rule.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

static const uint64_t *bits_of(const packed_conditions *packed, size_t index,
                               uint64_t *scratch) {
  const size_t words = bits_words(packed->rows);
  if (packed->start == NULL) {
    return packed->bits + index * words;
  }
  memset(scratch, packed->flipped[index] ? 0xff : 0, words * sizeof *scratch);
  const size_t end = (size_t)packed->start[index + 1];
  for (size_t i = (size_t)packed->start[index]; i < end; i++) {
    bits_flip(scratch, (size_t)packed->row[i]);
  }
  return scratch;
}

void rule_bits(const rule_view *rule, const packed_conditions *packed,
               uint64_t *bits, uint64_t *scratch) {
  const size_t words = bits_words(packed->rows);
  if (words == 0) {
    return;
  }
  const rule_basis basis = rule->basis;
  memset(bits, basis == RULE_AND ? 0xff : 0, words * sizeof *bits);
  for (size_t i = 0; i < rule->order; i++) {
    const int literal = rule->literals[i];
    const uint64_t *input = bits_of(packed, (size_t)abs(literal) - 1, scratch);
    const uint64_t negate = literal < 0 ? UINT64_MAX : 0;
    for (size_t word = 0; word < words; word++) {
      const uint64_t holds = input[word] ^ negate;
      if (basis == RULE_AND) {
        bits[word] &= holds;
      } else if (basis == RULE_OR) {
        bits[word] |= holds;
      } else {
        bits[word] ^= holds;
      }
    }
  }
  bits[words - 1] &= bits_last_mask(packed->rows);
}
