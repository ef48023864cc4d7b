// Runs the query learners' loops on exactly sized blocks, so that the
// sanitizers see any access past an end, and checks that they recover a planted
// sum of terms.
#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/bits.h"
#include "base/machine.h"
#include "kernel/kernels.h"
#include "query/buckets.h"
#include "query/draw.h"
#include "query/prefix.h"
#include "query/refit.h"

enum { INPUTS = 65, TERMS = 2 };

static const int first_inputs[] = {1, 2, 65};
static const int second_inputs[] = {3};
static const term planted[TERMS] = {{first_inputs, 3}, {second_inputs, 1}};

static void never_interrupt(void) {
}

static void answer(const term_rows *rows, double *y) {
  double coefficient[TERMS] = {0.75, -0.25};
  const term_sum sum = {planted, coefficient, TERMS};
  term_totals(rows, &sum, y, never_interrupt);
}

static void check_buckets(size_t words, bool boost) {
  const size_t size = 64 * words;
  uint64_t *bits = calloc(INPUTS * words, sizeof *bits);
  double *answers = calloc((INPUTS + 1) * size, sizeof *answers);
  double p[INPUTS];
  int code[INPUTS];
  int shifted[INPUTS];
  int all[INPUTS];
  for (int i = 0; i < INPUTS; i++) {
    p[i] = 0.5;
    code[i] = (int)(bits_mix((uint64_t)i + 1) % size);
    shifted[i] = i % 2;
    all[i] = i + 1;
  }
  const term_rows rows = {bits, p, INPUTS, words};
  for (size_t block = 0; block <= INPUTS; block++) {
    for (size_t i = 0; i < INPUTS; i++) {
      draw_coset((uint32_t)code[i], shifted[i] ^ (i + 1 == block), words,
                 bits + i * words);
    }
    answer(&rows, answers + block * size);
  }
  double known = -0.25;
  const bucket_probe probe = {.size = size,
                              .code = code,
                              .shifted = shifted,
                              .flipped = {all, INPUTS},
                              .answers = answers,
                              .model = {planted + 1, &known, 1},
                              .boost = boost,
                              .kernels = &kernels_for(LEVEL_PORTABLE)->walsh,
                              .poll = never_interrupt};
  arena memory = arena_new(SIZE_MAX);
  bucket_findings found;
  assert(buckets_decode(&probe, &found, &memory));
  const size_t bucket = (size_t)(code[0] ^ code[1] ^ code[64]);
  assert(found.members[2 * bucket] == 3 && found.members[2 * bucket + 1] == 1);
  assert(boost || fabs(found.strength[bucket] - 0.75) < 1e-12);
  arena_free_all(&memory);
  memory = arena_new(0);
  assert(!buckets_decode(&probe, &found, &memory));
  free(bits);
  free(answers);
}

static void check_fit(size_t words, double chance) {
  uint64_t *bits = calloc(INPUTS * words, sizeof *bits);
  double *y = calloc(64 * words, sizeof *y);
  double p[INPUTS];
  uint64_t seed = 1;
  for (size_t i = 0; i < INPUTS; i++) {
    p[i] = chance;
    draw_set(&seed, chance, words, bits + i * words);
  }
  const term_rows rows = {bits, p, INPUTS, words};
  answer(&rows, y);
  arena memory = arena_new(SIZE_MAX);
  arena none = arena_new(0);

  const prefix_level level = {rows, y, words, INPUTS, never_interrupt};
  const term prefix = {first_inputs, 2};
  double weights[2];
  assert(prefix_weights(&level, &prefix, 1, weights, &memory));
  assert(fabs(weights[0]) < 0.1 && fabs(weights[1] - 0.5625) < 0.2);
  assert(!prefix_weights(&level, &prefix, 1, weights, &none));

  double coefficient[TERMS] = {0};
  term_sum sum = {planted, coefficient, TERMS};
  refit_data data = {rows, y, false, 0, never_interrupt};
  assert(refit_sum(&data, &sum, &none) < 0);
  assert(refit_sum(&data, &sum, &memory) < 1e-20);
  assert(fabs(coefficient[0] - 0.75) < 1e-9);
  if (chance == 0.5) {
    for (size_t row = 0; row < 64 * words; row++) {
      y[row] = y[row] > 0 ? 1 : -1;
    }
    data.boost = true;
    assert(refit_sum(&data, &sum, &memory) < 0.01);
  }
  arena_free_all(&memory);
  free(bits);
  free(y);
}

int main(void) {
  machine_init();
  for (size_t words = 1; words <= 64; words *= 8) {
    check_buckets(words, false);
    check_buckets(words, true);
  }
  check_fit(31, 0.5);
  check_fit(65, 0.3);
  return 0;
}
