// Runs the transforms and the recursive spectrum on exactly sized blocks, so
// that the sanitizers see any access past an end, and checks them against each
// other.
#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/bits.h"
#include "kernel/kernels.h"
#include "search/spectrum.h"

enum { INPUTS = 9 };

static void check_inverse(machine_level level, int inputs, double chance) {
  const walsh_plan plan = {&kernels_for(level)->walsh, 2, NULL};
  const size_t length = (size_t)1 << inputs;
  double p[32];
  for (int i = 0; i < inputs; i++) {
    p[i] = chance;
  }
  double *values = malloc(length * sizeof *values);
  double *result = malloc(length * sizeof *result);
  for (size_t i = 0; i < length; i++) {
    values[i] = (double)(bits_mix(i) % 7);
  }
  walsh_product(&plan, values, result, p, inputs, false);
  walsh_product(&plan, result, result, p, inputs, true);
  for (size_t i = 0; i < length; i++) {
    assert(fabs(result[i] - values[i]) < 1e-9);
  }
  const walsh_plan mobius = {&kernels_for(level)->mobius, 2, NULL};
  const walsh_plan zeta = {&kernels_for(level)->zeta, 2, NULL};
  walsh_scaled(&mobius, values, result, length, 1);
  walsh_scaled(&zeta, result, result, length, 1);
  for (size_t i = 0; i < length; i++) {
    assert(result[i] == values[i]);
  }
  free(values);
  free(result);
}

// Under any limit of memory it either fails or gives every large coefficient.
static bool check_recursive(size_t rows, size_t bytes) {
  const size_t words = bits_words(rows);
  uint64_t *bits = calloc(INPUTS * words, sizeof *bits);
  double *mass = calloc(rows, sizeof *mass);
  double expected[1 << INPUTS] = {0};
  double p[INPUTS];
  for (size_t row = 0; row < rows; row++) {
    const size_t cell = bits_mix(row + 1) % (1 << INPUTS);
    mass[row] = (double)(row % 5) - 3;
    expected[cell] += mass[row];
    for (size_t i = 0; i < INPUTS; i++) {
      p[i] = 0.5;
      bits[i * words + row / 64] |= (uint64_t)(cell >> i & 1) << row % 64;
    }
  }
  walsh_in_place(&kernels_for(LEVEL_PORTABLE)->walsh, expected, 1 << INPUTS);

  arena memory = arena_new(bytes);
  term_list terms = terms_new(INPUTS, 1 << INPUTS, &memory);
  const condition_set inputs = {
      .rows = rows, .words = words, .count = INPUTS, .bits = bits};
  const spectrum_job job = {&inputs, mass, p, 2.5, NULL, &terms};
  meter spent = meter_start(meter_no_limits(), (meter_listener){NULL, NULL});
  const bool finished = spectrum_recursive(&job, &memory, &spent);
  for (size_t i = 0; finished && i < terms.count; i++) {
    assert(terms.estimate[i] == expected[terms.sets[i]]);
    expected[terms.sets[i]] = 0;
  }
  for (size_t set = 0; finished && set < 1 << INPUTS; set++) {
    assert(fabs(expected[set]) <= job.threshold);
  }
  arena_free_all(&memory);
  free(bits);
  free(mass);
  return finished;
}

static void check_product(void) {
  arena memory = arena_new(SIZE_MAX);
  term_list terms = terms_new(129, 1000, &memory);
  term_factor factor[9];
  for (int i = 0; i < 9; i++) {
    factor[i] = (term_factor){16 * i, i != 4, 1};
  }
  uint64_t set[3] = {0};
  assert(terms_add_product(&terms, factor, 9, 1, set, NULL));
  assert(terms_add_product(&terms, factor, 9, 2, set, NULL));
  assert(terms.count == 256 && (set[0] | set[1] | set[2]) == 0);
  for (size_t i = 0; i < terms.count; i++) {
    assert(terms.estimate[i] == 3 && bits_get(terms.sets + 3 * i, 64));
  }
  arena_free_all(&memory);
}

int main(void) {
  machine_init();
  for (int inputs = 0; inputs <= 19; inputs++) {
    for (machine_level level = 0; level <= LEVEL_AVX512; level++) {
      check_inverse(level, inputs, 0.5);
    }
    check_inverse(LEVEL_PORTABLE, inputs % 14, 0.4);
  }
  check_inverse(LEVEL_AVX512, 22, 0.5);
  for (size_t rows = 1; rows < 300; rows += 63) {
    for (size_t bytes = 0; !check_recursive(rows, bytes); bytes += 500) {
      assert(bytes < 1000000);
    }
  }
  check_product();
  return 0;
}
