#include "outcome.h"

#include <math.h>

#include "base/bits.h"
#include "rounding.h"

enum { TOTAL_BITS = 50 };

// The e with 2^(e - 1) <= value < 2^e, kept to where 2^-e is a double.
static int exponent_of(double value) {
  int exponent = 0;
  (void)frexp(value, &exponent);
  return exponent < -1000 ? -1000 : exponent;
}

// A power of two that brings every value to within 1, so that sums are finite.
static double shrinking_factor(const double *values, size_t count) {
  double largest = 0;
  for (size_t i = 0; i < count; i++) {
    largest = fabs(values[i]) > largest ? fabs(values[i]) : largest;
  }
  return ldexp(1, -exponent_of(largest));
}

// The least power of ten that makes all values whole, as far as doubles tell,
// or 0. With it 0.1 + 0.2 ties with 0.3, as whoever typed them would expect.
static double decimal_factor(const double *values, size_t count) {
  double factor = 1;
  for (size_t i = 0; i < count;) {
    const double scaled = product(values[i], factor);
    if (fabs(scaled) > 1e12 || factor > 1e9) {
      return 0;
    }
    if (fabs(scaled - round_whole(scaled)) <= 1e-15 * fabs(scaled)) {
      i++;
    } else {
      factor *= 10;
      i = 0;
    }
  }
  return factor;
}

// Copies the values, within 1 in size and exactly so if they are short
// decimals. Returns what they were multiplied by.
static double copy_scaled(double *out, const double *values, size_t count) {
  const double decimal = decimal_factor(values, count);
  for (size_t i = 0; i < count; i++) {
    out[i] = decimal > 0 ? round_whole(product(values[i], decimal)) : values[i];
  }
  const double shrink = shrinking_factor(out, count);
  for (size_t i = 0; i < count; i++) {
    out[i] *= shrink;
  }
  return decimal > 0 ? decimal * shrink : shrink;
}

static void scale_weights(outcome *out, const double *weights) {
  if (weights != NULL) {
    copy_scaled(out->weight, weights, out->rows);
  }
  double total = 0;
  for (size_t i = 0; i < out->rows; i++) {
    out->weight[i] = weights ? out->weight[i] : 1;
    total += out->weight[i];
  }
  const double scale = ldexp(1, TOTAL_BITS - exponent_of(total));
  double least = INFINITY;
  double most = 0;
  for (size_t i = 0; i < out->rows; i++) {
    if (weights && weights[i] == 0) {
      continue;
    }
    const double rounded = round_whole(out->weight[i] * scale);
    const double weight = rounded > 1 ? rounded : 1;
    bits_set(out->active, i);
    out->weight[i] = weight;
    out->total.weight += weight;
    least = weight < least ? weight : least;
    most = weight > most ? weight : most;
  }
  out->least_weight = least;
  out->countable = least == most;
}

// A value of the data, so that whole numbers stay whole when it is taken away.
static double value_near_mean(const outcome *out, const double *y) {
  double sum = 0;
  for (size_t i = 0; i < out->rows; i++) {
    sum += product(out->weight[i], y[i]);
  }
  const double mean = sum / out->total.weight;
  double nearest = INFINITY;
  for (size_t i = 0; i < out->rows; i++) {
    if (out->weight[i] > 0 && fabs(y[i] - mean) < fabs(nearest - mean)) {
      nearest = y[i];
    }
  }
  return nearest;
}

// A weight that all are multiples of, if they count at most 2^26 rows; else 0.
// Rounding each outcome for that weight makes counts equal to repeated rows.
static double counting_weight(const outcome *out) {
  uint64_t used_bits = 0;
  for (size_t i = 0; i < out->rows; i++) {
    used_bits |= (uint64_t)(int64_t)out->weight[i];
  }
  const double common = (double)(used_bits & (0 - used_bits));
  return out->total.weight <= ldexp(common, 26) ? common : 0;
}

static void scale_quantity(outcome *out, const double *y, bool may_centre) {
  double *value = out->signal;
  const double factor = copy_scaled(value, y, out->rows);
  const double centre = may_centre ? value_near_mean(out, value) : 0;
  double size = 0;
  for (size_t i = 0; i < out->rows; i++) {
    value[i] = out->weight[i] > 0 ? value[i] - centre : 0;
    size += product(out->weight[i], fabs(value[i]));
  }
  const int exponent = exponent_of(size);
  const double scale = ldexp(1, exponent < -900 ? 0 : TOTAL_BITS - exponent);
  const double one = counting_weight(out);
  for (size_t i = 0; i < out->rows; i++) {
    out->signal[i] =
        one > 0 ? out->weight[i] / one * round_whole(value[i] * scale * one)
                : round_whole(product(value[i] * scale, out->weight[i]));
  }
  out->centre = centre / factor;
  out->unit = 1 / scale / factor;
}

// Any two values are two classes to a score that does not depend on the centre.
static bool scale_classes(outcome *out, const double *y, bool may_centre) {
  double low = may_centre ? INFINITY : -1;
  double high = may_centre ? -INFINITY : 1;
  for (size_t i = 0; may_centre && i < out->rows; i++) {
    low = out->weight[i] > 0 && y[i] < low ? y[i] : low;
    high = out->weight[i] > 0 && y[i] > high ? y[i] : high;
  }
  bool has_others = false;
  for (size_t i = 0; i < out->rows; i++) {
    has_others |= (out->weight[i] > 0) & (y[i] != low) & (y[i] != high);
    out->signal[i] = out->weight[i] * (2 * (y[i] == high) - 1);
  }
  out->centre = high / 2 + low / 2;
  out->unit = high / 2 - low / 2;
  return !has_others;
}

bool outcome_init(outcome *out, const double *y, const double *weights,
                  size_t rows, bool may_centre, arena *memory) {
  const size_t words = bits_words(rows);
  *out = (outcome){.rows = rows, .words = words};
  out->weight = arena_alloc(memory, 64 * words, 2 * sizeof(double));
  out->active = arena_alloc(memory, words, 3 * sizeof(uint64_t));
  if (out->weight == NULL || out->active == NULL) {
    return false;
  }
  out->signal = out->weight + 64 * words;
  out->positive = out->active + words;
  out->negative = out->positive + words;

  scale_weights(out, weights);
  out->two_classes = scale_classes(out, y, may_centre);
  out->countable = out->countable && out->two_classes;
  if (!out->two_classes) {
    scale_quantity(out, y, may_centre);
  }
  for (size_t i = 0; i < rows; i++) {
    out->total.signal += out->signal[i];
    out->positive[i / 64] |= (uint64_t)(out->signal[i] > 0) << (i % 64);
    out->negative[i / 64] |= (uint64_t)(out->signal[i] < 0) << (i % 64);
  }
  return true;
}

tally outcome_tally(const outcome *y, const kernel_set *kernels,
                    const uint64_t *rows) {
  double sums[2];
  if (y->countable) {
    kernels->count(rows, y->positive, y->negative, y->words, sums);
    return (tally){(sums[0] + sums[1]) * y->least_weight,
                   (sums[0] - sums[1]) * y->least_weight};
  }
  kernels->sum(rows, y->weight, y->signal, y->words, sums);
  return (tally){sums[0], sums[1]};
}

double outcome_mean(const outcome *y, tally rows) {
  return rows.weight > 0 ? y->centre + rows.signal / rows.weight * y->unit
                         : NAN;
}
