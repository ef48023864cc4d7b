#include "calls.h"

void calls_gather(const uint8_t *calls, const int *people, size_t count,
                  uint8_t *packed) {
  for (size_t first = 0; first < count; first += 4) {
    unsigned byte = 0;
    for (size_t i = 0; i < 4 && first + i < count; i++) {
      byte |= calls_get(calls, (size_t)people[first + i]) << (2 * i);
    }
    packed[first / 4] = (uint8_t)byte;
  }
}

bool calls_from_bytes(const uint8_t *bytes, size_t count, uint8_t *packed) {
  static const unsigned call[] = {CALL_MISSING, CALL_NONE, CALL_ONE, CALL_TWO};
  unsigned seen = 0;
  for (size_t first = 0; first < count; first += 4) {
    unsigned byte = 0;
    for (size_t i = 0; i < 4 && first + i < count; i++) {
      seen |= bytes[first + i];
      byte |= call[bytes[first + i] & 3U] << (2 * i);
    }
    packed[first / 4] = (uint8_t)byte;
  }
  return seen <= 3;
}

// Moves bit 2 i to bit i, and drops the odd ones.
static uint64_t even_bits(uint64_t word) {
  word &= UINT64_C(0x5555555555555555);
  word = (word | word >> 1) & UINT64_C(0x3333333333333333);
  word = (word | word >> 2) & UINT64_C(0x0f0f0f0f0f0f0f0f);
  word = (word | word >> 4) & UINT64_C(0x00ff00ff00ff00ff);
  word = (word | word >> 8) & UINT64_C(0x0000ffff0000ffff);
  return (word | word >> 16) & UINT64_C(0xffffffff);
}

uint64_t calls_among(const uint8_t calls[16], const bool wanted[CALL_KINDS]) {
  uint64_t bits = 0;
  for (size_t half = 0; half < 2; half++) {
    // Written out, so that the compiler makes it one load.
    const uint8_t *b = calls + 8 * half;
    const uint64_t low = (uint64_t)b[0] | (uint64_t)b[1] << 8 |
                         (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
                         (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 |
                         (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
    const uint64_t high = low >> 1;
    const uint64_t matches = (wanted[CALL_TWO] ? ~high & ~low : 0) |
                             (wanted[CALL_MISSING] ? ~high & low : 0) |
                             (wanted[CALL_ONE] ? high & ~low : 0) |
                             (wanted[CALL_NONE] ? high & low : 0);
    bits |= even_bits(matches) << (32 * half);
  }
  return bits;
}
