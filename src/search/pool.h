// The best rules so far, and the cutoff that a new rule must reach.
//
// Without redundant rules, a rule is listed unless a better listed one has its
// columns or its split. One new rule can so push out two, and the list can end
// up shorter than when the cutoff was set. The pool therefore keeps unlisted
// rules too, and pool_is_complete() tells whether the cutoff proved safe. It
// always is when the pool is asked for twice the rules wanted: each rule of any
// list blocks at most two of another.
#ifndef BOOLSPEC_SEARCH_POOL_H
#define BOOLSPEC_SEARCH_POOL_H

#include "ranking.h"

typedef struct sighting sighting;

typedef struct {
  arena *memory;
  const condition_set *conditions;
  size_t wanted;
  bool redundant;
  standing cutoff;
  candidate *entry;
  size_t count;
  size_t settled; // the first entries, which are in order
  size_t capacity;
  size_t listed;
  int32_t *literal;
  size_t literal_count;
  size_t literal_capacity;
  sighting *seen; // from the last settling, if a set of columns was full
  size_t seen_mask;
} pool;

pool pool_new(const condition_set *conditions, size_t wanted, bool redundant,
              arena *memory);

// Empties the pool and gives it a cutoff.
void pool_reset(pool *best, standing cutoff);

static inline rule pool_rule(const pool *best, const candidate *entry) {
  return candidate_rule(entry, best->literal);
}

// These three are false without memory. A rule may be added more than once.
bool pool_add(pool *best, const evaluator *with, rule r, standing place,
              tally rows);
bool pool_merge(pool *best, const evaluator *with, const pool *other);
// Sorts, marks the listed rules, raises the cutoff and drops what is below it.
bool pool_settle(pool *best, const evaluator *with);

// Whether so many better rules have the columns of `r` that it could never be
// listed. This is all that limits a search with fewer sets of columns than
// rules wanted. The literals are in the order of their columns.
bool pool_outranks_columns(const pool *best, rule r, double strength);

// Whether the first `top` listed rules of a settled pool are those that would
// be listed had nothing been cut off.
bool pool_is_complete(const pool *best, size_t top);

#endif
