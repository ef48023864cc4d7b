// The columns of a linear model: numbers, or a bit set where all are 0 or 1.
#ifndef BOOLSPEC_FIT_DESIGN_H
#define BOOLSPEC_FIT_DESIGN_H

#include <stddef.h>
#include <stdint.h>

// One of the two is NULL.
typedef struct {
  const double *dense;
  const uint64_t *bits;
} design_column;

double dot(const double *a, const double *b, size_t count);

// out += factor * in
void add_multiple(double *out, const double *in, double factor, size_t count);

double design_dot(design_column x, const double *other, size_t rows);

// out += factor * x
void design_add(double *out, design_column x, double factor, size_t rows);

// out = x * weight, row by row.
void design_weigh(double *out, design_column x, const double *weight,
                  size_t rows);

#endif
