// Random numbers for threads, from a seed that R's generator gave.
#ifndef BOOLSPEC_FIT_RANDOM_H
#define BOOLSPEC_FIT_RANDOM_H

#include "base/bits.h"

typedef struct {
  uint64_t count;
} random_stream;

// Streams of one seed and different numbers do not overlap.
static inline random_stream random_start(uint64_t seed, uint64_t number) {
  return (random_stream){bits_mix(seed) + (number << 48)};
}

// From 0 to `end` - 1, for an `end` below 2^32.
static inline size_t random_below(random_stream *stream, size_t end) {
  return (size_t)((bits_mix(++stream->count) >> 32) * end >> 32);
}

// From 0 to just below 1.
static inline double random_share(random_stream *stream) {
  return (double)(bits_mix(++stream->count) >> 11) * 0x1p-53;
}

#endif
