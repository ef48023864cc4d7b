// Genotype calls as a .bed file packs them: four people a byte, low bits first.
#ifndef BOOLSPEC_CALLS_H
#define BOOLSPEC_CALLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How many copies of the first allele each pair of bits stands for.
enum { CALL_TWO, CALL_MISSING, CALL_ONE, CALL_NONE, CALL_KINDS };

static inline size_t calls_bytes(size_t people) {
  return (people + 3) / 4;
}

static inline unsigned calls_get(const uint8_t *calls, size_t person) {
  return (unsigned)calls[person / 4] >> (2 * (person % 4)) & 3U;
}

// Packs the calls of `count` people, who are counted from 0. The bits after the
// last one are zero.
void calls_gather(const uint8_t *calls, const int *people, size_t count,
                  uint8_t *packed);

// The same for a column of snpStats, which has a byte for each person: 0 if
// missing, and else 1 more than the count. Returns false if any is larger.
bool calls_from_bytes(const uint8_t *bytes, size_t count, uint8_t *packed);

// Of the 64 people in 16 bytes, those who have each kind of call.
void calls_sort(const uint8_t calls[16], uint64_t kinds[CALL_KINDS]);

#endif
