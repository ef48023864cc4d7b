#include "rounding.h"

static double part_of(double value, value_part part) {
  if (part == PART_ALL) {
    return value;
  }
  const double size = part == PART_ABOVE_ZERO ? value : -value;
  return (size + fabs(size)) / 2;
}

static double choose_unit(const double *values, size_t count, value_part part,
                          int32_t limit) {
  double total = 0;
  uint64_t used_bits = 0;
  for (size_t i = 0; i < count; i++) {
    const double size = fabs(part_of(values[i], part));
    total += size;
    used_bits |= (uint64_t)(int64_t)size;
  }
  // The largest power of two that divides every value.
  const double common = (double)(used_bits & (0 - used_bits));
  if (common > 0 && total / common + (double)count <= limit) {
    return common;
  }
  // Rounding adds at most 1 to each value.
  return floor(total / (limit - (double)count)) + 1;
}

void channel_round(channel *out, const double *values, size_t count,
                   value_part part, int32_t limit) {
  const double unit = choose_unit(values, count, part, limit);
  const double scale = 1 / unit;
  double error = 0;
  double largest = 0;
  for (size_t i = 0; i < count; i++) {
    const double value = part_of(values[i], part);
    double rounded = round_whole(product(value, scale));
    rounded += (part != PART_ALL) & (value > 0) & (rounded == 0);
    out->value[i] = (int32_t)rounded;
    error += fabs(value - rounded * unit);
    largest = fabs(rounded) > largest ? fabs(rounded) : largest;
  }
  out->unit = unit;
  out->error = error;
  out->largest = (int32_t)largest;
}
