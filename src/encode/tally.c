// Values are counted in a hash table and only the distinct ones are sorted, so
// the time is linear in the rows. Zero gets the weight that the other values
// leave, in dense columns too, so that both kinds round the same way.
#include "tally.h"

#include <string.h>

#include "base/bits.h"

enum { FIRST_SLOTS = 64, POLL_EVERY = 1 << 18 };

static uint64_t hash_value(double value) {
  uint64_t word = 0;
  memcpy(&word, &value, sizeof word);
  return bits_mix(word);
}

static uint64_t hash_at(size_t position, uint64_t word) {
  return bits_mix(word + (position + 1) * UINT64_C(0x9e3779b97f4a7c15));
}

static uint32_t *find_slot(const column_tally *values, double value) {
  const size_t mask = values->slot_count - 1;
  size_t slot = (size_t)hash_value(value) & mask;
  while (values->slots[slot] != 0 &&
         values->items[values->slots[slot] - 1].value != value) {
    slot = (slot + 1) & mask;
  }
  return values->slots + slot;
}

// There are as many items as slots, and at most half are in use: the other
// half is the sort's scratch space.
static bool resize(column_tally *values, size_t slot_count) {
  if (slot_count > values->capacity) {
    arena_free(values->memory, values->slots);
    values->slots = arena_alloc(values->memory, slot_count, sizeof(uint32_t));
    values->items = arena_grow(values->memory, values->items, slot_count,
                               sizeof(tally_item));
    if (values->slots == NULL || values->items == NULL) {
      return false;
    }
    values->capacity = slot_count;
  }
  values->slot_count = slot_count;
  memset(values->slots, 0, slot_count * sizeof(uint32_t));
  for (size_t i = 0; i < values->count; i++) {
    if ((i + 1) % POLL_EVERY == 0) {
      values->poll();
    }
    *find_slot(values, values->items[i].value) = (uint32_t)(i + 1);
  }
  return true;
}

static bool add_value(column_tally *values, double value, double weight) {
  uint32_t *slot = find_slot(values, value);
  if (*slot != 0) {
    values->items[*slot - 1].weight += weight;
    return true;
  }
  values->items[values->count++] = (tally_item){value, weight, value};
  values->is_whole &= value == floor(value);
  *slot = (uint32_t)values->count;
  return 2 * values->count < values->slot_count ||
         resize(values, 2 * values->slot_count);
}

// A merge sort rather than qsort(), which could not be interrupted.
static void sort_items(const column_tally *values, tally_item *items,
                       size_t count) {
  if (count < 2) {
    return;
  }
  const size_t half = count / 2;
  sort_items(values, items, half);
  sort_items(values, items + half, count - half);
  if (count >= POLL_EVERY) {
    values->poll();
  }
  tally_item *left = values->items + values->count;
  memcpy(left, items, half * sizeof *items);
  for (size_t i = 0, j = half, next = 0; i < half; next++) {
    const bool right = j < count && items[j].value < left[i].value;
    items[next] = right ? items[j++] : left[i++];
  }
}

static void set_flags(column_tally *values, bool has_zero, bool has_one,
                      uint64_t hash) {
  if (has_zero) {
    values->items[values->count++] = (tally_item){0, 0, 0};
  }
  if (has_one) {
    values->items[values->count++] = (tally_item){1, 0, 1};
  }
  values->hash = hash;
}

// These two return false, and change nothing, unless every value is 0 or 1.
static bool tally_dense_flags(column_tally *values, const column *x) {
  if (x->rows == 0 || (column_value(x, 0) != 0 && column_value(x, 0) != 1)) {
    return false;
  }
  const size_t words = bits_words(x->rows);
  uint64_t *zeros = values->bits;
  uint64_t *ones = values->bits + words;
  column_between(x, 0, 0, zeros);
  column_between(x, 1, 1, ones);
  uint64_t any_zero = 0;
  uint64_t any_one = 0;
  uint64_t hash = 0;
  for (size_t word = 0; word < words; word++) {
    const uint64_t all =
        word + 1 < words ? UINT64_MAX : bits_last_mask(x->rows);
    if ((zeros[word] | ones[word]) != all) {
      return false;
    }
    any_zero |= zeros[word];
    any_one |= ones[word];
    hash += hash_at(word, ones[word]);
  }
  set_flags(values, any_zero != 0, any_one != 0, hash);
  return true;
}

static bool tally_sparse_flags(column_tally *values, const column *x) {
  size_t ones = 0;
  uint64_t hash = 0;
  for (size_t entry = 0; entry < x->entries; entry++) {
    const double value = column_value(x, entry);
    if (value == 1) {
      ones++;
      hash += hash_at(column_row(x, entry), 0);
    } else if (value != 0) {
      return false;
    }
  }
  set_flags(values, ones != x->rows, ones != 0, hash);
  return true;
}

static bool tally_numbers(column_tally *values, const column *x) {
  size_t zeros = x->rows;
  double other_weight = 0;
  uint64_t hash = 0;
  for (size_t entry = 0; entry < x->entries; entry++) {
    if ((entry + 1) % POLL_EVERY == 0) {
      values->poll();
    }
    const double value = column_value(x, entry);
    if (value == 0) {
      continue;
    }
    const size_t row = column_row(x, entry);
    const double weight = tally_row_weight(values, row);
    zeros--;
    other_weight += weight;
    hash += hash_at(row, isnan(value) ? 0 : hash_value(value));
    if (isnan(value)) {
      values->has_missing = true;
    } else if (!add_value(values, value, weight)) {
      return false;
    }
  }
  const double zero_weight = fmax(values->total_weight - other_weight, 0);
  if (zeros > 0 && !add_value(values, 0, zero_weight)) {
    return false;
  }
  values->hash = hash;
  sort_items(values, values->items, values->count);
  values->count = gaps_close(values->items, values->count);
  return true;
}

// As tally_numbers(), but without its branches, which random calls would
// defeat.
static bool tally_calls(column_tally *values, const column *x) {
  const uint64_t hashes[CALL_KINDS] = {hash_value(2), 0, hash_value(1), 0};
  double weights[CALL_KINDS] = {0};
  double other_weight = 0;
  unsigned seen = 0;
  uint64_t hash = 0;
  for (size_t row = 0; row < x->rows; row++) {
    const unsigned call = column_call(x, row);
    const double weight = tally_row_weight(values, row);
    const uint64_t is_other = call != CALL_NONE;
    seen |= 1U << call;
    weights[call] += weight;
    other_weight += weight * (double)is_other;
    hash += hash_at(row, hashes[call]) * is_other;
  }
  weights[CALL_NONE] = fmax(values->total_weight - other_weight, 0);
  const unsigned ascending[] = {CALL_NONE, CALL_ONE, CALL_TWO};
  for (size_t i = 0; i < 3; i++) {
    if (seen >> ascending[i] & 1U) {
      values->items[values->count++] =
          (tally_item){(double)i, weights[ascending[i]], (double)i};
    }
  }
  values->has_missing = seen >> CALL_MISSING & 1U;
  values->hash = hash;
  return true;
}

bool tally_column(column_tally *values, const column *x) {
  values->count = 0;
  values->has_missing = false;
  values->is_whole = true;
  if (!resize(values, FIRST_SLOTS)) {
    return false;
  }
  const bool flags =
      x->sparse ? tally_sparse_flags(values, x) : tally_dense_flags(values, x);
  return flags ||
         (x->calls != NULL ? tally_calls(values, x) : tally_numbers(values, x));
}

size_t tally_find(const column_tally *values, double value) {
  size_t low = 0;
  size_t high = values->count - 1;
  while (low < high) {
    const size_t middle = low + (high - low) / 2;
    if (values->items[middle].value < value) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}
