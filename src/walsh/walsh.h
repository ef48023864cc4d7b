// The Walsh transform of doubles, unnormalised and in natural order, and its
// counterpart for a product distribution.
#ifndef BOOLSPEC_WALSH_H
#define BOOLSPEC_WALSH_H

#include <stdbool.h>
#include <stddef.h>

// The inner loops: each kernel_set has them as `walsh`. With its `mobius` or
// `zeta`, walsh_scaled() gives the Moebius transform or its inverse.
typedef struct {
  // Transforms scale * in.
  void (*block)(const double *in, double *out, size_t length, double scale);
  // The last three stages, on the first `count` values of eight parts that lie
  // `step` apart. Both are multiples of 8.
  void (*join)(double *data, size_t step, size_t count);
} walsh_kernels;

typedef struct {
  const walsh_kernels *kernels;
  int threads;
  void (*poll)(void); // may be NULL; it need not return
} walsh_plan;

// Transforms scale * in. `length` is a power of two, and `out` may be `in`.
void walsh_scaled(const walsh_plan *plan, const double *in, double *out,
                  size_t length, double scale);

// In place, on the calling thread.
void walsh_in_place(const walsh_kernels *kernels, double *data, size_t length);

// Turns a truth table into its coefficients, or back, where input i is true
// with chance p[i]. `out` may be `in`.
void walsh_product(const walsh_plan *plan, const double *in, double *out,
                   const double *p, int inputs, bool inverse);

#endif
