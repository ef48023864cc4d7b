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

static void scale_weights(outcome *out, const double *weights) {
  const double shrink = weights ? shrinking_factor(weights, out->rows) : 1;
  double total = 0;
  for (size_t i = 0; i < out->rows; i++) {
    out->weight[i] = weights ? weights[i] * shrink : 1;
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
static double value_near_mean(const outcome *out, const double *y,
                              double shrink) {
  double sum = 0;
  for (size_t i = 0; i < out->rows; i++) {
    sum += product(out->weight[i], y[i] * shrink);
  }
  const double mean = sum / out->total.weight;
  double nearest = INFINITY;
  for (size_t i = 0; i < out->rows; i++) {
    const double value = y[i] * shrink;
    if (out->weight[i] > 0 && fabs(value - mean) < fabs(nearest - mean)) {
      nearest = value;
    }
  }
  return nearest;
}

static void scale_quantity(outcome *out, const double *y, bool may_centre) {
  const double shrink = shrinking_factor(y, out->rows);
  const double centre = may_centre ? value_near_mean(out, y, shrink) : 0;
  double size = 0;
  for (size_t i = 0; i < out->rows; i++) {
    out->signal[i] = product(out->weight[i], y[i] * shrink - centre);
    size += fabs(out->signal[i]);
  }
  const int exponent = exponent_of(size);
  const double scale = ldexp(1, exponent < -900 ? 0 : TOTAL_BITS - exponent);
  for (size_t i = 0; i < out->rows; i++) {
    out->signal[i] = round_whole(out->signal[i] * scale);
  }
  out->centre = centre / shrink;
  out->unit = 1 / scale / shrink;
}

static bool has_two_classes(const outcome *out, const double *y) {
  for (size_t i = 0; i < out->rows; i++) {
    if (out->weight[i] > 0 && fabs(y[i]) != 1) {
      return false;
    }
  }
  return true;
}

bool outcome_init(outcome *out, const double *y, const double *weights,
                  size_t rows, bool may_centre, arena *memory) {
  const size_t words = bits_words(rows);
  *out = (outcome){.rows = rows, .words = words, .unit = 1};
  out->weight = arena_alloc(memory, 64 * words, 2 * sizeof(double));
  out->active = arena_alloc(memory, words, 3 * sizeof(uint64_t));
  if (out->weight == NULL || out->active == NULL) {
    return false;
  }
  out->signal = out->weight + 64 * words;
  out->positive = out->active + words;
  out->negative = out->positive + words;

  scale_weights(out, weights);
  out->two_classes = has_two_classes(out, y);
  out->countable = out->countable && out->two_classes;
  if (out->two_classes) {
    for (size_t i = 0; i < rows; i++) {
      out->signal[i] = out->weight[i] * y[i];
    }
  } else {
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
