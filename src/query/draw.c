#include "query/draw.h"

#include "base/bits.h"

static uint64_t random_word(uint64_t *seed) {
  *seed += UINT64_C(0x9e3779b97f4a7c15);
  return bits_mix(*seed);
}

// Compares 64 uniform numbers with p, one binary digit at a time. Each digit
// settles half of those that are still level with it.
void draw_set(uint64_t *seed, double p, size_t words, uint64_t *set) {
  for (size_t word = 0; word < words; word++) {
    uint64_t below = 0;
    uint64_t level = UINT64_MAX;
    double rest = p;
    while (rest > 0 && level != 0) {
      const uint64_t settled = level & random_word(seed);
      rest *= 2;
      if (rest >= 1) {
        below |= settled;
        rest -= 1;
      }
      level &= ~settled;
    }
    set[word] = below;
  }
}

void draw_coset(uint32_t code, int shifted, size_t words, uint64_t *set) {
  uint64_t first = 0;
  for (uint32_t u = 0; u < 64; u++) {
    first |= (uint64_t)(__builtin_parity(code & u) != shifted) << u;
  }
  for (size_t word = 0; word < words; word++) {
    set[word] = __builtin_parityll(code & (64 * word)) ? ~first : first;
  }
}
