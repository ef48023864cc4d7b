#include "terms.h"

#include <math.h>
#include <string.h>

#include "base/bits.h"

enum { FIRST_CAPACITY = 64, POLL_DEPTH = 14 };

term_list terms_new(int inputs, size_t most, arena *memory) {
  return (term_list){
      .memory = memory, .words = (size_t)inputs / 64 + 1, .most = most};
}

// The slot that holds `set`, or the empty one where it belongs.
static size_t *find_slot(const term_list *terms, const uint64_t *set) {
  const size_t words = terms->words;
  uint64_t hash = 0;
  for (size_t word = 0; word < words; word++) {
    hash = bits_mix(hash + set[word] + 1);
  }
  for (;; hash++) {
    size_t *slot = terms->slot + (hash & (2 * terms->capacity - 1));
    if (*slot == 0 || memcmp(terms->sets + (*slot - 1) * words, set,
                             words * sizeof *set) == 0) {
      return slot;
    }
  }
}

static bool grow(term_list *terms) {
  arena *memory = terms->memory;
  const size_t count = terms->count > 0 ? 2 * terms->count : FIRST_CAPACITY;
  arena_free(memory, terms->slot);
  terms->slot = arena_alloc(memory, 2 * count, sizeof(size_t));
  terms->sets =
      arena_grow(memory, terms->sets, count, terms->words * sizeof(uint64_t));
  terms->estimate = arena_grow(memory, terms->estimate, count, sizeof(double));
  terms->size = arena_grow(memory, terms->size, count, sizeof(double));
  if (!terms->slot || !terms->sets || !terms->estimate || !terms->size) {
    return false;
  }
  terms->capacity = count;
  for (size_t i = 0; i < terms->count; i++) {
    *find_slot(terms, terms->sets + i * terms->words) = i + 1;
  }
  return true;
}

bool terms_add(term_list *terms, const uint64_t *set, double value) {
  size_t at = terms->count > 0 ? *find_slot(terms, set) : 0;
  if (at == 0) {
    if (terms->count == terms->most ||
        (terms->count == terms->capacity && !grow(terms))) {
      return false;
    }
    memcpy(terms->sets + terms->count * terms->words, set,
           terms->words * sizeof *set);
    at = ++terms->count;
    *find_slot(terms, set) = at;
  }
  terms->estimate[at - 1] += value;
  terms->size[at - 1] += fabs(value);
  return true;
}

// Only a factor with a constant branches, so the depth is the log of the terms.
bool terms_add_product(term_list *terms, const term_factor *factor,
                       size_t count, double weight, uint64_t *set,
                       void (*poll)(void)) {
  if (count >= POLL_DEPTH && poll != NULL) {
    poll();
  }
  bool fits = true;
  for (size_t i = 0; i < count; i++) {
    if (fits && factor[i].constant != 0) {
      fits = terms_add_product(terms, factor + i + 1, count - i - 1,
                               weight * factor[i].constant, set, poll);
    }
    weight *= factor[i].slope;
    bits_flip(set, (size_t)factor[i].input);
  }
  fits = fits && terms_add(terms, set, weight);
  for (size_t i = 0; i < count; i++) {
    bits_flip(set, (size_t)factor[i].input);
  }
  return fits;
}
