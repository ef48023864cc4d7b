// Runs programs and the degree on exactly sized blocks, so that the sanitizers
// see any access past an end.
#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/bits.h"
#include "boolean/degree.h"
#include "boolean/program.h"

static void never_interrupt(void) {
}

// if (a & !b) c != d else !a | d
static void check_program(size_t count) {
  const int kind[] = {GATE_AND, GATE_XOR, GATE_OR, GATE_IF};
  const int arity[] = {2, 2, 2, 3};
  int operand[] = {1, -2, 3, 4, -1, 4, 5, 6, 7};
  const program code = {4, 4, 9, kind, arity, operand};
  const size_t words = bits_words(count);
  uint64_t *bits = calloc(4 * words, sizeof *bits);
  uint64_t *result = calloc(words, sizeof *result);
  for (size_t input = 0; input < 4; input++) {
    program_grid(2 * input, count, bits + input * words);
  }
  arena memory = arena_new(SIZE_MAX);
  assert(program_is_sound(&code));
  assert(program_run(&code, bits, count, result, &memory, never_interrupt));
  for (size_t row = 0; row < 64 * words; row++) {
    const bool a = row & 1U, b = row & 4U, c = row & 16U, d = row & 64U;
    const bool expected = a && !b ? c != d : !a || d;
    assert(bits_get(result, row) == (row < count && expected));
  }
  arena none = arena_new(0);
  assert(!program_run(&code, bits, count, result, &none, never_interrupt));
  operand[0] = 5;
  assert(!program_is_sound(&code));
  arena_free_all(&memory);
  free(bits);
  free(result);
}

// n_true(a, b, !c, d) is 1 or 4
static void check_count_gate(void) {
  const int kind[] = {GATE_AND, GATE_COUNT};
  const int arity[] = {0, 9};
  const int operand[] = {1, 2, -3, 4, -5, 5, -5, -5, 5};
  const program code = {4, 2, 9, kind, arity, operand};
  uint64_t bits[4];
  uint64_t result = 0;
  for (size_t input = 0; input < 4; input++) {
    program_grid(input, 16, bits + input);
  }
  arena memory = arena_new(SIZE_MAX);
  assert(program_is_sound(&code));
  assert(program_run(&code, bits, 16, &result, &memory, never_interrupt));
  for (unsigned row = 0; row < 16; row++) {
    assert(bits_get(&result, row) == (__builtin_popcount(row ^ 4) % 3 == 1));
  }
  arena_free_all(&memory);
}

static void check_degree(void) {
  const double conjunction[] = {1, 1, 1, 1, 1, 1, 1, -1};
  const double p[] = {0.2, 0.3, 0.6};
  arena memory = arena_new(SIZE_MAX);
  const double largest =
      degree_largest_norm(conjunction, p, 3, &memory, never_interrupt);
  assert(fabs((largest + 1) / 2 - 1.842859059) < 1e-9);
  arena none = arena_new(0);
  assert(degree_largest_norm(conjunction, p, 3, &none, never_interrupt) < 0);
  arena_free_all(&memory);
}

int main(void) {
  const size_t counts[] = {1, 63, 64, 65, 1024, 1025, 5000};
  for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
    check_program(counts[i]);
  }
  check_count_gate();
  check_degree();
  return 0;
}
