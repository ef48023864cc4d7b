// Reads random bytes as genotype calls, in exactly sized blocks, and checks
// each answer against that of the same counts as whole numbers.
#undef NDEBUG
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "encode/tally.h"

static uint64_t draw(void) {
  static uint64_t state = 0;
  return bits_mix(++state);
}

static void never_interrupt(void) {
}

static void check_bits(const column *packed, const column *plain) {
  const size_t bytes = bits_words(plain->rows) * sizeof(uint64_t);
  uint64_t *found = malloc(bytes);
  uint64_t *wanted = malloc(bytes);
  for (int low = -1; low <= 5; low++) {
    for (int high = low - 1; high <= 5; high++) {
      column_between(packed, low / 2.0, high / 2.0, found);
      column_between(plain, low / 2.0, high / 2.0, wanted);
      assert(memcmp(found, wanted, bytes) == 0);
    }
  }
  free(found);
  free(wanted);
}

static void check_tally(const column *packed, const column *plain) {
  arena memory = arena_new(SIZE_MAX);
  double *weights = malloc(plain->rows * sizeof *weights);
  uint64_t *bits = calloc(2 * bits_words(plain->rows), sizeof *bits);
  column_tally found = {&memory, never_interrupt, weights, 0, bits};
  for (size_t row = 0; row < plain->rows; row++) {
    weights[row] = (double)(draw() % 99 + 1) / 7;
    found.total_weight += weights[row];
  }
  column_tally wanted = found;
  assert(tally_column(&found, packed) && tally_column(&wanted, plain));
  assert(found.count == wanted.count && found.hash == wanted.hash);
  assert(found.has_missing == wanted.has_missing);
  for (size_t i = 0; i < found.count; i++) {
    assert(found.items[i].value == wanted.items[i].value);
    assert(found.items[i].weight == wanted.items[i].weight);
  }
  free(weights);
  free(bits);
  arena_free_all(&memory);
}

static void check_packing(const column *x, const int *counts) {
  uint8_t *bytes = malloc(x->rows);
  uint8_t *found = malloc(calls_bytes(x->rows));
  uint8_t *wanted = malloc(calls_bytes(x->rows));
  for (size_t row = 0; row < x->rows; row++) {
    bytes[row] = counts[row] == MISSING_INT ? 0 : (uint8_t)(counts[row] + 1);
  }
  calls_gather(x->calls, x->people, x->rows, found);
  assert(calls_from_bytes(bytes, x->rows, wanted));
  assert(memcmp(found, wanted, calls_bytes(x->rows)) == 0);
  bytes[draw() % x->rows] = (uint8_t)(4 + draw() % 252);
  assert(!calls_from_bytes(bytes, x->rows, wanted));
  free(bytes);
  free(found);
  free(wanted);
}

static void check_calls(size_t everyone, bool are_chosen) {
  static const int count_of[] = {2, MISSING_INT, 1, 0};
  const size_t rows = are_chosen ? 1 + draw() % 300 : everyone;
  uint8_t *calls = malloc(calls_bytes(everyone));
  int *people = malloc(rows * sizeof *people);
  int *counts = malloc(rows * sizeof *counts);
  // Some variants lack a kind of call.
  const uint64_t always = draw() % 3 * 0x55;
  for (size_t byte = 0; byte < calls_bytes(everyone); byte++) {
    calls[byte] = (uint8_t)(draw() | always);
  }
  for (size_t row = 0; row < rows; row++) {
    people[row] = (int)(are_chosen ? draw() % everyone : row);
    counts[row] = count_of[calls[people[row] / 4] >> 2 * (people[row] % 4) & 3];
  }
  const column plain = {.ints = counts, .entries = rows, .rows = rows};
  column packed = {.calls = calls, .entries = rows, .rows = rows};
  if (are_chosen) {
    packed.people = people;
    check_packing(&packed, counts);
  }
  assert(column_equal(&packed, &plain));
  check_bits(&packed, &plain);
  check_tally(&packed, &plain);
  free(calls);
  free(people);
  free(counts);
}

int main(void) {
  for (size_t trial = 0; trial < 1500; trial++) {
    check_calls(1 + trial % 300, false);
    check_calls(1 + trial % 300, true);
  }
  return 0;
}
