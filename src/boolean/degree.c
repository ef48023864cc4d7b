#include "boolean/degree.h"

#include <math.h>

typedef struct {
  const double *p;
  size_t inputs;
  size_t size;
  double *levels; // a table for each input
  void (*poll)(void);
} walk;

// Transforms the lowest input and moves it to the top, so that every step has
// the same stride.
static void step(const double *restrict from, double *restrict to, size_t half,
                 double p, bool in_set) {
  const double spread = sqrt(p * (1 - p));
  const double second = in_set ? 1 - p : p;
  for (size_t i = 0; i < half; i++) {
    const double low = from[2 * i];
    const double high = from[2 * i + 1];
    // Swapping the two results, as phi would, leaves the norm as it is.
    to[i] = low + second * (high - low);
    to[half + i] = spread * (low - high);
  }
}

static double largest_from(const walk *work, const double *values,
                           size_t input) {
  double largest = 0;
  if (input == work->inputs) {
    for (size_t i = 0; i < work->size; i++) {
      largest += fabs(values[i]);
    }
    return largest;
  }
  if (input + 4 == work->inputs) {
    work->poll();
  }
  const double p = work->p[input];
  double *next = work->levels + input * work->size;
  // At one half both choices are the same step.
  for (int choice = 0; choice < (p == 0.5 ? 1 : 2); choice++) {
    step(values, next, work->size / 2, p, choice == 1);
    largest = fmax(largest, largest_from(work, next, input + 1));
  }
  return largest;
}

double degree_largest_norm(const double *values, const double *p, size_t inputs,
                           arena *memory, void (*poll)(void)) {
  const size_t size = (size_t)1 << inputs;
  const walk work = {p, inputs, size,
                     arena_alloc(memory, (inputs + 1) * size, sizeof(double)),
                     poll};
  if (work.levels == NULL) {
    return -1;
  }
  const double largest = largest_from(&work, values, 0);
  arena_free(memory, work.levels);
  return largest;
}
