// Values rounded to fit in vector lanes. Sums of them only filter: the error is
// allowed for, and a rule that may be good is scored again on the exact values.
#ifndef BOOLSPEC_SEARCH_ROUNDING_H
#define BOOLSPEC_SEARCH_ROUNDING_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// For values within 2^62. Unlike round(), it is not a library call.
static inline double round_whole(double value) {
  return (double)(int64_t)(value + copysign(0.5, value));
}

// A product that the compiler cannot fuse with the addition after it, which
// only some processors would do.
static inline double product(double a, double b) {
  const volatile double rounded = a * b;
  return rounded;
}

// Which part of each value to take.
typedef enum { PART_ALL, PART_ABOVE_ZERO, PART_BELOW_ZERO } value_part;

typedef struct {
  int32_t *value;
  double unit;  // what 1 stands for
  double error; // the sum of the absolute errors
  int32_t largest;
} channel;

// Rounds so that the absolute values add up to at most `limit`, which is above
// `count`; without any error where it can. One part alone comes out as its
// size, and never as zero when it was not. `out->value` must have room.
void channel_round(channel *out, const double *values, size_t count,
                   value_part part, int32_t limit);

#endif
