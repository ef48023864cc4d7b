// With the intercept at its best, the loss of coefficients c is
// var(y) - 2 c'b + c'Cc, where C holds the covariances of the rules and b
// theirs with y. Along the downhill direction g = b - Cc it is a parabola that
// is lowest at a step of g'g / g'Cg. Taking that step never raises the loss, so
// there is no rate to tune and the descent cannot diverge.
#include "descent.h"

#include <string.h>

#include "base/bits.h"

// Below these, a gradient or a curvature is only rounding error.
static const double LEAST_SQUARED_GRADIENT = 1e-24;
static const double LEAST_CURVATURE = 1e-13;

static size_t triangle(size_t row) {
  return row * (row + 1) / 2;
}

// Without a processor flag, the builtin would be a call for every word.
static uint64_t count_ones(uint64_t word) {
  const uint64_t fours = UINT64_C(0x3333333333333333);
  word -= (word >> 1) & UINT64_C(0x5555555555555555);
  word = (word & fours) + ((word >> 2) & fours);
  word = (word + (word >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
  return (word * UINT64_C(0x0101010101010101)) >> 56;
}

// For each pair of rules, the share of the rows where both are true.
static void count_pairs(const descent_data *data, double *share) {
  const size_t words = bits_words(data->rows);
  for (size_t i = 0; i < data->rules; i++) {
    data->poll();
    const uint64_t *first = data->bits + i * words;
    for (size_t j = 0; j <= i; j++) {
      const uint64_t *second = data->bits + j * words;
      uint64_t both = 0;
      for (size_t word = 0; word < words; word++) {
        both += count_ones(first[word] & second[word]);
      }
      share[triangle(i) + j] = (double)both / (double)data->rows;
    }
  }
}

// The weight of every subset of the eight rows from `first` on.
static void weigh_subsets(const descent_data *data, size_t first,
                          double *table) {
  table[0] = 0;
  for (size_t subset = 1; subset < 256; subset++) {
    const size_t row = first + bits_lowest(subset);
    table[subset] = table[subset & (subset - 1)] +
                    (row < data->rows ? data->weights[row] : 0);
  }
}

static double weigh_half(const double *tables, uint32_t rows) {
  return (tables[rows & 255U] + tables[256 + ((rows >> 8) & 255U)]) +
         (tables[512 + ((rows >> 16) & 255U)] + tables[768 + (rows >> 24)]);
}

// Like count_pairs(), 64 rows at a time. `slice` has room for a word a rule.
static void weigh_pairs(const descent_data *data, uint64_t *slice,
                        double *share) {
  const size_t words = bits_words(data->rows);
  double tables[8 * 256];
  for (size_t word = 0; word < words; word++) {
    data->poll();
    for (size_t byte = 0; byte < 8; byte++) {
      weigh_subsets(data, 64 * word + 8 * byte, tables + 256 * byte);
    }
    for (size_t i = 0; i < data->rules; i++) {
      slice[i] = data->bits[i * words + word];
      double *row = share + triangle(i);
      for (size_t j = 0; j <= i; j++) {
        const uint64_t both = slice[i] & slice[j];
        row[j] += weigh_half(tables, (uint32_t)both) +
                  weigh_half(tables + 1024, (uint32_t)(both >> 32));
      }
    }
  }
}

static double row_weight(const descent_data *data, size_t row) {
  return data->weights != NULL ? data->weights[row] : 1 / (double)data->rows;
}

// `term` has room for a number a row.
static void covary_with_y(descent *fit, const descent_data *data,
                          double *term) {
  const size_t words = bits_words(data->rows);
  for (size_t row = 0; row < data->rows; row++) {
    fit->mean_y += row_weight(data, row) * data->y[row];
  }
  for (size_t row = 0; row < data->rows; row++) {
    term[row] = row_weight(data, row) * (data->y[row] - fit->mean_y);
  }
  for (size_t i = 0; i < data->rules; i++) {
    data->poll();
    double sum = 0;
    for (size_t word = 0; word < words; word++) {
      uint64_t left = data->bits[i * words + word];
      for (; left != 0; left &= left - 1) {
        sum += term[64 * word + bits_lowest(left)];
      }
    }
    fit->with_y[i] = sum;
  }
}

bool descent_init(descent *fit, const descent_data *data, arena *memory) {
  const size_t rules = data->rules;
  double *vectors = arena_alloc(memory, 5 * rules, sizeof *vectors);
  double *pairs = arena_alloc(memory, triangle(rules), sizeof *pairs);
  double *term = arena_alloc(memory, 64 * bits_words(data->rows), sizeof *term);
  uint64_t *slice = arena_alloc(memory, rules, sizeof *slice);
  if (vectors == NULL || pairs == NULL || term == NULL || slice == NULL) {
    return false;
  }
  *fit = (descent){.poll = data->poll,
                   .covariance = pairs,
                   .mean = vectors,
                   .with_y = vectors + rules,
                   .coefficient = vectors + 2 * rules,
                   .downhill = vectors + 3 * rules,
                   .change = vectors + 4 * rules};
  covary_with_y(fit, data, term);
  if (data->weights == NULL) {
    count_pairs(data, pairs);
  } else {
    weigh_pairs(data, slice, pairs);
  }
  for (size_t i = 0; i < rules; i++) {
    double *row = pairs + triangle(i);
    fit->mean[i] = row[i];
    for (size_t j = 0; j <= i; j++) {
      row[j] -= fit->mean[i] * fit->mean[j];
    }
  }
  return true;
}

void descent_restart(descent *fit, size_t size) {
  fit->size = size;
  memset(fit->coefficient, 0, size * sizeof *fit->coefficient);
  memcpy(fit->downhill, fit->with_y, size * sizeof *fit->downhill);
}

static double dot(const double *a, const double *b, size_t count) {
  double sum = 0;
  for (size_t i = 0; i < count; i++) {
    sum += a[i] * b[i];
  }
  return sum;
}

// `product` = C `x`. Two sums let the additions overlap.
static void multiply(const double *restrict covariance, size_t size,
                     const double *restrict x, double *restrict product) {
  for (size_t i = 0; i < size; i++) {
    const double *row = covariance + triangle(i);
    double even = row[i] * x[i];
    double odd = 0;
    size_t j = 0;
    for (; j + 1 < i; j += 2) {
      even += row[j] * x[j];
      odd += row[j + 1] * x[j + 1];
      product[j] += row[j] * x[i];
      product[j + 1] += row[j + 1] * x[i];
    }
    if (j < i) {
      even += row[j] * x[j];
      product[j] += row[j] * x[i];
    }
    product[i] = even + odd;
  }
}

void descent_advance(descent *fit, int steps) {
  const size_t size = fit->size;
  for (int step = 0; step < steps; step++) {
    fit->poll();
    const double slope = dot(fit->downhill, fit->downhill, size);
    if (slope <= LEAST_SQUARED_GRADIENT) {
      return;
    }
    multiply(fit->covariance, size, fit->downhill, fit->change);
    const double curvature = dot(fit->downhill, fit->change, size);
    if (curvature <= LEAST_CURVATURE * slope) {
      return;
    }
    const double length = slope / curvature;
    for (size_t i = 0; i < size; i++) {
      fit->coefficient[i] += length * fit->downhill[i];
      fit->downhill[i] -= length * fit->change[i];
    }
  }
}

double descent_intercept(const descent *fit) {
  return fit->mean_y - dot(fit->coefficient, fit->mean, fit->size);
}
