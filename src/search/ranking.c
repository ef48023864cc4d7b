#include "ranking.h"

#include <string.h>

enum { TIE_BASIS_SHIFT = TIE_ORDER_SHIFT - 2, SHORT_RUN = 8 };

static int basis_rank(rule r) {
  return is_tabled(r.basis) ? BASIS_COUNT : (int)r.basis;
}

standing standing_of(const condition_set *conditions, rule r, double strength) {
  standing place = standing_of_order(strength, r.order);
  if (r.order >= TIE_MOST_ORDER) {
    return place;
  }
  place.tie |= (uint64_t)basis_rank(r) << TIE_BASIS_SHIFT;
  const int32_t *column = conditions->column;
  const int width =
      64 - __builtin_clzll((uint64_t)column[conditions->count - 1]);
  int shift = TIE_BASIS_SHIFT - width;
  for (int i = 0; i < r.order && shift >= 0; i++, shift -= width) {
    place.tie |= (uint64_t)column[literal_condition(r.literal[i])] << shift;
  }
  return place;
}

// Negative when `a` comes first.
static int compare_rules(const int32_t *column, rule a, rule b) {
  if (a.order != b.order) {
    return a.order - b.order;
  }
  if (basis_rank(a) != basis_rank(b)) {
    return basis_rank(a) - basis_rank(b);
  }
  int by_condition = 0;
  int by_negation = 0;
  for (int i = 0; i < a.order; i++) {
    const int first = literal_condition(a.literal[i]);
    const int second = literal_condition(b.literal[i]);
    if (column[first] != column[second]) {
      return column[first] - column[second];
    }
    by_condition = by_condition != 0 ? by_condition : first - second;
    by_negation = by_negation != 0 ? by_negation : a.literal[i] - b.literal[i];
  }
  if (by_condition != 0) {
    return by_condition;
  }
  return by_negation != 0 ? by_negation : (int)a.basis - (int)b.basis;
}

static inline bool same_place(const candidate *a, const candidate *b) {
  return (a->place.tie == b->place.tie) &
         (a->place.strength == b->place.strength);
}

static int compare_tied(const tie_breaker *ties, const candidate *a,
                        const candidate *b) {
  return compare_rules(ties->column, candidate_rule(a, ties->literals),
                       candidate_rule(b, ties->literals));
}

static inline bool comes_before(const tie_breaker *ties, const candidate *a,
                                const candidate *b) {
  if (same_place(a, b)) {
    return compare_tied(ties, a, b) < 0;
  }
  // Without branches: which of two comes first cannot be predicted.
  return (a->place.strength > b->place.strength) |
         ((a->place.strength == b->place.strength) &
          (a->place.tie < b->place.tie));
}

// Merges the sorted runs before and from `middle`.
static void merge_runs(const tie_breaker *ties, candidate *entry, size_t middle,
                       size_t count, candidate *spare) {
  memcpy(spare, entry, middle * sizeof *entry);
  size_t left = 0;
  size_t right = middle;
  while (left < middle && right < count) {
    const bool from_right = comes_before(ties, entry + right, spare + left);
    entry[left + right - middle] = *(from_right ? entry + right : spare + left);
    right += from_right;
    left += !from_right;
  }
  memcpy(entry + left + right - middle, spare + left,
         (middle - left) * sizeof *entry);
}

static void sort_entries(const tie_breaker *ties, candidate *entry,
                         size_t count, candidate *spare) {
  for (size_t i = 1; i < count; i++) {
    const candidate moving = entry[i];
    size_t to = i;
    for (; to % SHORT_RUN > 0 && comes_before(ties, &moving, entry + to - 1);
         to--) {
      entry[to] = entry[to - 1];
    }
    entry[to] = moving;
  }
  for (size_t run = SHORT_RUN; run < count; run *= 2) {
    for (size_t start = 0; start + run < count; start += 2 * run) {
      const size_t length = count - start < 2 * run ? count - start : 2 * run;
      merge_runs(ties, entry + start, run, length, spare);
    }
  }
}

size_t rank_entries(const tie_breaker *ties, candidate *entry, size_t sorted,
                    size_t count, candidate *spare) {
  sort_entries(ties, entry + sorted, count - sorted, spare);
  merge_runs(ties, entry, sorted, count, spare);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (kept == 0 || !same_place(entry + i, entry + kept - 1) ||
        compare_tied(ties, entry + i, entry + kept - 1) != 0) {
      entry[kept++] = entry[i];
    }
  }
  return kept;
}
