// The basis of a product distribution is the tensor product of one pair of
// functions an input: 1, and (p - x) / sqrt(p (1 - p)). So its transform has
// the butterflies of Walsh's, with weights.
#include <math.h>
#include <string.h>

#include "walsh.h"

enum { BLOCK_INPUTS = 11, POLL_INPUTS = 20 };

// Written with the difference, so that an unused input gives exact zeros.
static void forward_stage(double *data, size_t length, size_t half, double p) {
  const double spread = sqrt(p * (1 - p));
  for (size_t start = 0; start < length; start += 2 * half) {
    for (double *x = data + start; x < data + start + half; x++) {
      const double difference = x[0] - x[half];
      x[0] = p <= 0.5 ? x[0] - p * difference : x[half] + (1 - p) * difference;
      x[half] = spread * difference;
    }
  }
}

static void inverse_stage(double *data, size_t length, size_t half, double p) {
  const double if_false = sqrt(p) / sqrt(1 - p);
  const double if_true = -1 / if_false;
  for (size_t start = 0; start < length; start += 2 * half) {
    for (double *x = data + start; x < data + start + half; x++) {
      const double slope = x[half];
      x[half] = x[0] + if_true * slope;
      x[0] += if_false * slope;
    }
  }
}

static void transform(const walsh_plan *plan, const double *in, double *out,
                      const double *p, int inputs, bool inverse) {
  const size_t length = (size_t)1 << inputs;
  int done = 0;
  if (inputs > BLOCK_INPUTS) {
    done = inputs - 1;
    transform(plan, in, out, p, done, inverse);
    transform(plan, in + length / 2, out + length / 2, p, done, inverse);
  } else {
    memmove(out, in, length * sizeof *out);
  }
  for (int i = done; i < inputs; i++) {
    (inverse ? inverse_stage : forward_stage)(out, length, (size_t)1 << i,
                                              p[i]);
  }
  if (inputs >= POLL_INPUTS && plan->poll != NULL) {
    plan->poll();
  }
}

void walsh_product(const walsh_plan *plan, const double *in, double *out,
                   const double *p, int inputs, bool inverse) {
  bool uniform = true;
  for (int i = 0; i < inputs; i++) {
    uniform &= p[i] == 0.5;
  }
  if (uniform) {
    walsh_scaled(plan, in, out, (size_t)1 << inputs,
                 inverse ? 1 : ldexp(1, -inputs));
  } else {
    transform(plan, in, out, p, inputs, inverse);
  }
}
