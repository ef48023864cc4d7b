// Bit sets: member i is bit i % 64 of word i / 64. Bits past the last member
// are always zero.
#ifndef BOOLSPEC_BITS_H
#define BOOLSPEC_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline size_t bits_words(size_t members) {
  return (members + 63) / 64;
}

static inline bool bits_get(const uint64_t *set, size_t member) {
  return (set[member / 64] >> (member % 64)) & 1U;
}

static inline void bits_set(uint64_t *set, size_t member) {
  set[member / 64] |= UINT64_C(1) << (member % 64);
}

static inline void bits_flip(uint64_t *set, size_t member) {
  set[member / 64] ^= UINT64_C(1) << (member % 64);
}

// The position of the lowest bit of a word that is not zero.
static inline size_t bits_lowest(uint64_t word) {
  return (size_t)__builtin_ctzll(word);
}

// The bits of a set's last word that stand for members.
static inline uint64_t bits_last_mask(size_t members) {
  return members % 64 == 0 ? UINT64_MAX : (UINT64_C(1) << (members % 64)) - 1;
}

// Makes the set of all members.
static inline void bits_fill(uint64_t *set, size_t members) {
  for (size_t word = 0; word < bits_words(members); word++) {
    set[word] =
        64 * (word + 1) < members ? UINT64_MAX : bits_last_mask(members);
  }
}

// Scrambles a word, for hashing.
static inline uint64_t bits_mix(uint64_t word) {
  word = (word ^ (word >> 32)) * UINT64_C(0x9e3779b97f4a7c15);
  word = (word ^ (word >> 29)) * UINT64_C(0xbf58476d1ce4e5b9);
  return word ^ (word >> 32);
}

#endif
