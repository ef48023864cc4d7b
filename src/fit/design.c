#include "design.h"

#include <string.h>

#include "base/bits.h"

// Of a fixed width, so that every processor adds in the same order.
typedef double pair __attribute__((vector_size(16), aligned(8), may_alias));

double dot(const double *a, const double *b, size_t count) {
  const pair *x = (const pair *)a;
  const pair *y = (const pair *)b;
  pair part[4] = {{0, 0}, {0, 0}, {0, 0}, {0, 0}};
  for (size_t i = 0; i + 4 <= count / 2; i += 4) {
    part[0] += x[i] * y[i];
    part[1] += x[i + 1] * y[i + 1];
    part[2] += x[i + 2] * y[i + 2];
    part[3] += x[i + 3] * y[i + 3];
  }
  const pair both = part[0] + part[1] + (part[2] + part[3]);
  double sum = both[0] + both[1];
  for (size_t i = count - count % 8; i < count; i++) {
    sum += a[i] * b[i];
  }
  return sum;
}

void add_multiple(double *out, const double *in, double factor, size_t count) {
  for (size_t i = 0; i < count / 2; i++) {
    ((pair *)out)[i] += factor * ((const pair *)in)[i];
  }
  if (count % 2 != 0) {
    out[count - 1] += factor * in[count - 1];
  }
}

// For two bits of a set: 1 where they are set.
static const pair AS_NUMBERS[4] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};

double design_dot(design_column x, const double *other, size_t rows) {
  if (x.dense != NULL) {
    return dot(x.dense, other, rows);
  }
  const pair *y = (const pair *)other;
  pair part[4] = {{0, 0}, {0, 0}, {0, 0}, {0, 0}};
  for (size_t word = 0; word < rows / 64; word++) {
    size_t i = 32 * word;
    for (uint64_t left = x.bits[word]; left != 0; left >>= 8, i += 4) {
      part[0] += AS_NUMBERS[left & 3] * y[i];
      part[1] += AS_NUMBERS[left >> 2 & 3] * y[i + 1];
      part[2] += AS_NUMBERS[left >> 4 & 3] * y[i + 2];
      part[3] += AS_NUMBERS[left >> 6 & 3] * y[i + 3];
    }
  }
  const pair both = part[0] + part[1] + (part[2] + part[3]);
  double sum = both[0] + both[1];
  for (size_t row = rows - rows % 64; row < rows; row++) {
    sum += bits_get(x.bits, row) * other[row];
  }
  return sum;
}

void design_add(double *out, design_column x, double factor, size_t rows) {
  if (x.dense != NULL) {
    add_multiple(out, x.dense, factor, rows);
    return;
  }
  for (size_t word = 0; word < bits_words(rows); word++) {
    for (uint64_t left = x.bits[word]; left != 0; left &= left - 1) {
      out[64 * word + bits_lowest(left)] += factor;
    }
  }
}

void design_weigh(double *out, design_column x, const double *weight,
                  size_t rows) {
  if (x.dense != NULL) {
    for (size_t row = 0; row < rows; row++) {
      out[row] = x.dense[row] * weight[row];
    }
    return;
  }
  memset(out, 0, rows * sizeof *out);
  for (size_t word = 0; word < bits_words(rows); word++) {
    for (uint64_t left = x.bits[word]; left != 0; left &= left - 1) {
      const size_t row = 64 * word + bits_lowest(left);
      out[row] = weight[row];
    }
  }
}
