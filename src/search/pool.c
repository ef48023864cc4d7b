#include "pool.h"

#include <string.h>

#include "base/bits.h"

// Every strength is above it.
static const standing NO_CUTOFF = {-1, 0};

pool pool_new(const condition_set *conditions, size_t wanted, bool redundant,
              arena *memory) {
  const pool best = {.memory = memory,
                     .conditions = conditions,
                     .wanted = wanted,
                     .redundant = redundant,
                     .cutoff = NO_CUTOFF};
  return best;
}

void pool_reset(pool *best, standing cutoff) {
  best->cutoff = cutoff;
  best->count = 0;
  best->settled = 0;
  best->listed = 0;
  best->literal_count = 0;
}

// The second half of the entries is room for sorting.
static bool grow_entries(pool *best) {
  const size_t capacity = 2 * best->capacity + 32;
  candidate *entry =
      arena_grow(best->memory, best->entry, 2 * capacity, sizeof *entry);
  if (entry == NULL) {
    return false;
  }
  best->entry = entry;
  best->capacity = capacity;
  return true;
}

// Moves the literals that are still in use to a block with room for `more`.
static bool renew_literals(pool *best, size_t more) {
  size_t needed = more;
  for (size_t i = 0; i < best->count; i++) {
    needed += best->entry[i].order;
  }
  const size_t capacity = 3 * needed + 256;
  int32_t *literal = capacity < UINT32_MAX
                         ? arena_alloc(best->memory, capacity, sizeof *literal)
                         : NULL;
  if (literal == NULL) {
    return false;
  }
  uint32_t used = 0;
  for (size_t i = 0; i < best->count; i++) {
    candidate *entry = best->entry + i;
    memcpy(literal + used, best->literal + entry->first_literal,
           entry->order * sizeof *literal);
    entry->first_literal = used;
    used += entry->order;
  }
  arena_free(best->memory, best->literal);
  best->literal = literal;
  best->literal_count = used;
  best->literal_capacity = capacity;
  return true;
}

bool pool_add(pool *best, const evaluator *with, rule r, standing place,
              tally rows) {
  const size_t order = (size_t)r.order;
  if ((best->count == best->capacity && !grow_entries(best)) ||
      (best->literal_count + order >= best->literal_capacity &&
       !renew_literals(best, order))) {
    return false;
  }
  best->entry[best->count++] =
      (candidate){.place = place,
                  .rows = rows,
                  .first_literal = (uint32_t)best->literal_count,
                  .order = (uint32_t)order,
                  .basis = r.basis};
  for (size_t i = 0; i < order; i++) {
    best->literal[best->literal_count++] = r.literal[i];
  }
  // Settling costs as much as the pool is long, so new rules wait for it.
  const bool is_due = best->count >= best->wanted &&
                      best->count - best->settled > best->settled / 2 + 4;
  return !is_due || pool_settle(best, with);
}

bool pool_merge(pool *best, const evaluator *with, const pool *other) {
  if (stands_below(best->cutoff, other->cutoff)) {
    best->cutoff = other->cutoff;
  }
  for (size_t i = 0; i < other->count; i++) {
    const candidate *entry = other->entry + i;
    if (!stands_below(entry->place, best->cutoff) &&
        !pool_add(best, with, pool_rule(other, entry), entry->place,
                  entry->rows)) {
      return false;
    }
  }
  return true;
}

static void list_all(pool *best) {
  if (best->count >= best->wanted) {
    best->count = best->wanted;
    best->cutoff = best->entry[best->count - 1].place;
  }
  for (size_t i = 0; i < best->count; i++) {
    best->entry[i].listed = true;
  }
  best->listed = best->count;
}

// What the walk down the ranking knows of one set of columns or one split. Both
// are known by a 64-bit hash, and a split by its strength as well.
struct sighting {
  uint64_t hash;
  double last_strength;
  uint32_t strengths; // different ones, so far
  bool is_listed;
};

// Set in every hash in a table, so that 0 marks a free place.
static const uint64_t IN_USE = UINT64_C(1) << 63;

static size_t place_of(const sighting *table, size_t mask, uint64_t hash) {
  size_t at = (size_t)hash & mask;
  while (table[at].hash != (hash | IN_USE) && table[at].hash != 0) {
    at = (at + 1) & mask;
  }
  return at;
}

static sighting *sighting_of(sighting *table, size_t mask, uint64_t hash) {
  sighting *found = table + place_of(table, mask, hash);
  found->hash = hash | IN_USE;
  return found;
}

bool pool_outranks_columns(const pool *best, rule r, double strength) {
  if (best->seen == NULL) {
    return false;
  }
  const sighting *columns =
      best->seen + place_of(best->seen, best->seen_mask,
                            rule_columns_hash(best->conditions, r));
  return columns->strengths >= best->wanted &&
         strength < columns->last_strength;
}

static uint64_t split_of(const pool *best, const evaluator *with,
                         candidate *entry) {
  if (entry->split == 0) {
    uint64_t strength = 0;
    memcpy(&strength, &entry->place.strength, sizeof strength);
    entry->split =
        bits_mix(rule_split_hash(with, pool_rule(best, entry)) ^ strength);
  }
  return entry->split;
}

static bool list_distinct(pool *best, const evaluator *with) {
  size_t size = 16;
  while (size < 3 * best->count) {
    size *= 2;
  }
  sighting *table = arena_alloc(best->memory, size, sizeof *table);
  if (table == NULL) {
    return false;
  }
  size_t kept = 0;
  bool has_full_columns = false;
  best->listed = 0;
  for (size_t i = 0; i < best->count; i++) {
    candidate entry = best->entry[i];
    if (stands_below(entry.place, best->cutoff)) {
      break;
    }
    sighting *columns = sighting_of(
        table, size - 1,
        rule_columns_hash(best->conditions, pool_rule(best, &entry)));
    if (columns->last_strength != entry.place.strength) {
      // Its turn would come only after a full list had blocked the better ones.
      if (columns->strengths == best->wanted) {
        continue;
      }
      has_full_columns |= ++columns->strengths == best->wanted;
      columns->last_strength = entry.place.strength;
    }
    entry.listed = false;
    if (!columns->is_listed) {
      sighting *split =
          sighting_of(table, size - 1, split_of(best, with, &entry));
      entry.listed = !split->is_listed;
      columns->is_listed = !split->is_listed;
      split->is_listed = true;
    }
    best->entry[kept++] = entry;
    if (entry.listed && ++best->listed == best->wanted) {
      best->cutoff = entry.place;
    }
  }
  best->count = kept;
  arena_free(best->memory, best->seen);
  best->seen = has_full_columns ? table : NULL;
  best->seen_mask = size - 1;
  arena_free(best->memory, has_full_columns ? NULL : table);
  return true;
}

bool pool_settle(pool *best, const evaluator *with) {
  if (best->count == 0) {
    return true;
  }
  const tie_breaker ties = {best->conditions->column, best->literal};
  best->count = rank_entries(&ties, best->entry, best->settled, best->count,
                             best->entry + best->capacity);
  while (best->count > 0 &&
         stands_below(best->entry[best->count - 1].place, best->cutoff)) {
    best->count--;
  }
  bool has_memory = true;
  if (best->redundant) {
    list_all(best);
  } else {
    has_memory = list_distinct(best, with);
  }
  best->settled = best->count;
  return has_memory;
}

bool pool_is_complete(const pool *best, size_t top) {
  return best->listed >= top || best->cutoff.strength < 0;
}
