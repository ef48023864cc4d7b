// A long vector is split in eight, each part is finished, and one pass joins
// them. So all but the last passes run in whichever cache holds a part.
#include "walsh.h"

enum {
  MOST_BLOCK = 1 << 12,     // fits the first cache
  LEAST_THREADED = 1 << 18, // less does not pay for waking a thread
  MOST_UNPOLLED = 1 << 21,
  JOIN_RUN = 1 << 12
};

static void transform_alone(const walsh_kernels *kernels, const double *in,
                            double *out, size_t length, double scale) {
  if (length <= MOST_BLOCK) {
    kernels->block(in, out, length, scale);
  } else {
    const size_t part = length / 8;
    for (size_t at = 0; at < length; at += part) {
      transform_alone(kernels, in + at, out + at, part, scale);
    }
    kernels->join(out, part, part);
  }
}

void walsh_scaled(const walsh_plan *plan, const double *in, double *out,
                  size_t length, double scale) {
  if (length < LEAST_THREADED) {
    transform_alone(plan->kernels, in, out, length, scale);
    return;
  }
  const size_t part = length / 8;
  if (length > MOST_UNPOLLED) {
    for (size_t at = 0; at < length; at += part) {
      walsh_scaled(plan, in + at, out + at, part, scale);
    }
  } else {
#ifdef _OPENMP
#pragma omp parallel for num_threads(plan->threads)
#endif
    for (size_t at = 0; at < length; at += part) {
      transform_alone(plan->kernels, in + at, out + at, part, scale);
    }
  }
#ifdef _OPENMP
#pragma omp parallel for num_threads(plan->threads)
#endif
  for (size_t at = 0; at < part; at += JOIN_RUN) {
    plan->kernels->join(out + at, part, JOIN_RUN);
  }
  if (plan->poll != NULL) {
    plan->poll();
  }
}

void walsh_in_place(const walsh_kernels *kernels, double *data, size_t length) {
  transform_alone(kernels, data, data, length, 1);
}
