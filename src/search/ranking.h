// The order of candidates: by strength, then by order, basis, columns,
// conditions and negations. Tables count as one basis, and decide last.
#ifndef BOOLSPEC_SEARCH_RANKING_H
#define BOOLSPEC_SEARCH_RANKING_H

#include "rule.h"

// A place in the ranking. `tie` packs as much of the tie order as fits.
typedef struct {
  double strength;
  uint64_t tie;
} standing;

typedef struct {
  standing place;
  tally rows;
  uint64_t split; // 0 until it is needed
  uint32_t first_literal;
  uint32_t order : 23;
  uint32_t basis : 8;
  uint32_t listed : 1;
} candidate;

static inline bool stands_below(standing a, standing b) {
  return a.strength < b.strength || (a.strength == b.strength && a.tie > b.tie);
}

enum { TIE_ORDER_SHIFT = 52, TIE_MOST_ORDER = 4095 };

// The best place that a rule of this strength and at least this order can have.
static inline standing standing_of_order(double strength, int order) {
  const uint64_t capped =
      order < TIE_MOST_ORDER ? (uint64_t)order : TIE_MOST_ORDER;
  return (standing){strength, capped * (UINT64_C(1) << TIE_ORDER_SHIFT)};
}

// The literals of `r` are sorted.
standing standing_of(const condition_set *conditions, rule r, double strength);

static inline rule candidate_rule(const candidate *entry,
                                  const int32_t *literals) {
  return (rule){(basis_kind)entry->basis, (int)entry->order,
                literals + entry->first_literal};
}

// What decides between candidates that have the same place.
typedef struct {
  const int32_t *column; // of each condition
  const int32_t *literals;
} tie_breaker;

// Sorts entries, of which the first `sorted` are in order, and removes the
// repeated ones. Returns how many are left. `spare` has room for `count`.
size_t rank_entries(const tie_breaker *ties, candidate *entry, size_t sorted,
                    size_t count, candidate *spare);

#endif
