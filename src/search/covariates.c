#include "covariates.h"

#include <math.h>

#include "rounding.h"

// With less room than this a rule is spanned: a room's error is near 1e-14.
static const double LEAST_ROOM = 1e-11;

static double in_steps(double score) {
  return round_whole(score / PARTIAL_STEP) * PARTIAL_STEP;
}

double row_numerator(const covariates *from, size_t row) {
  const outcome *y = from->y;
  return (y->signal[row] - product(from->slope, y->weight[row])) * from->factor;
}

double row_square(const covariates *from, size_t row) {
  const double term = row_numerator(from, row);
  return term * term / from->values[row] * COVARIATE_TOTAL;
}

double row_leverage(const covariates *from, size_t row) {
  double squares = 0;
  for (int j = 0; j < from->columns; j++) {
    const double value = fabs(covariate_column(from, j)[row]) + 1;
    squares += product(value, value);
  }
  return squares / from->values[row] / COVARIATE_TOTAL;
}

bool covariates_init(covariates *out, covariate_matrix given, const outcome *y,
                     arena *memory) {
  const size_t stride = 64 * y->words;
  *out = (covariates){.y = y,
                      .columns = given.columns + given.columns % 2,
                      .slope = y->total.signal / y->total.weight,
                      .factor = y->unit / y->total.weight};
  const size_t columns = (size_t)out->columns;
  out->values = arena_alloc(memory, stride, columns * sizeof(double));
  out->totals = arena_alloc(memory, columns, sizeof(double));
  if (out->values == NULL || out->totals == NULL) {
    return false;
  }
  for (size_t j = 0; j < (size_t)given.columns; j++) {
    double total = 0;
    for (size_t i = 0; i < y->rows; i++) {
      double value =
          round_whole(given.values[j * y->rows + i] * COVARIATE_TOTAL);
      value = j == 0 && value < 1 ? 1 : value;
      out->values[j * stride + i] = value;
      total += y->weight[i] > 0 ? value : 0;
    }
    out->totals[j] = total;
  }
  // By Cauchy and Schwarz. The cap only keeps the steps within 64 bits.
  double squares = 0;
  for (size_t i = 0; i < y->rows; i++) {
    squares += row_square(out, i);
  }
  out->ceiling = in_steps(fmin(sqrt(squares), 1e8));
  return true;
}

// Each sum is taken against that of the other rows, for the sake of symmetry.
static double room_of(const covariates *from, const kernel_set *kernels,
                      const uint64_t *rows) {
  double inside = 0;
  double outside = 0;
  double room = 0;
  for (int j = 0; j < from->columns; j += 2) {
    double sums[2];
    kernels->sum(rows, covariate_column(from, j), covariate_column(from, j + 1),
                 from->y->words, sums);
    if (j == 0) {
      inside = sums[0] / from->totals[0];
      outside = (from->totals[0] - sums[0]) / from->totals[0];
      room = product(inside, outside);
    }
    for (int i = j == 0; i < 2; i++) {
      const double rest = from->totals[j + i] - sums[i];
      const double spanned =
          (product(sums[i], outside) - product(rest, inside)) / COVARIATE_TOTAL;
      room -= product(spanned, spanned);
    }
  }
  return room;
}

double partial_score(const covariates *from, const kernel_set *kernels,
                     const uint64_t *rows, tally sums) {
  const tally total = from->y->total;
  const tally rest = tally_without(total, sums);
  const double cross =
      product(sums.signal, rest.weight) - product(rest.signal, sums.weight);
  const double room = cross == 0 ? 0 : room_of(from, kernels, rows);
  if (room < LEAST_ROOM) {
    return 0;
  }
  const double size = fabs(cross) / total.weight * from->factor / sqrt(room);
  const double strength = in_steps(fmin(size, from->ceiling));
  return strength > 0 ? copysign(strength, cross) : 0;
}
