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

// Written out, so that the compiler makes it one load.
static inline uint64_t read_word(const uint8_t b[8]) {
  return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 |
         (uint64_t)b[3] << 24 | (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 |
         (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
}

// Exchanges the bits of `high` in `mask` with those of `low` a `step` above.
static inline void exchange(uint64_t *low, uint64_t *high, int step,
                            uint64_t mask) {
  const uint64_t differ = (*low >> step ^ *high) & mask;
  *high ^= differ;
  *low ^= differ << step;
}

void calls_sort(const uint8_t calls[16], uint64_t kinds[CALL_KINDS]) {
  uint64_t low = read_word(calls);
  uint64_t high = read_word(calls + 8);
  // Afterwards each has one of the two bits of every call.
  exchange(&low, &high, 32, UINT64_C(0x00000000ffffffff));
  exchange(&low, &high, 16, UINT64_C(0x0000ffff0000ffff));
  exchange(&low, &high, 8, UINT64_C(0x00ff00ff00ff00ff));
  exchange(&low, &high, 4, UINT64_C(0x0f0f0f0f0f0f0f0f));
  exchange(&low, &high, 2, UINT64_C(0x3333333333333333));
  exchange(&low, &high, 1, UINT64_C(0x5555555555555555));
  kinds[CALL_TWO] = ~high & ~low;
  kinds[CALL_MISSING] = ~high & low;
  kinds[CALL_ONE] = high & ~low;
  kinds[CALL_NONE] = high & low;
}
