#include "groups.h"

#include <string.h>

// Most look-ups find nothing, and do so fastest in a nearly empty table. A
// large one is kept fuller, for the cache.
static size_t table_size(size_t count) {
  const size_t wanted =
      count < 4096 ? 16 * count : 2 * count + 14 * (size_t)4096;
  size_t size = 16;
  while (size < wanted) {
    size *= 2;
  }
  return size;
}

static void clear_table(group_index *index, size_t count) {
  const size_t size = table_size(count);
  index->mask = size - 1;
  memset(index->table, 0xff, size * sizeof *index->table);
}

void index_groups(group_index *index, const group *groups, size_t count,
                  const uint64_t *free) {
  index->groups = groups;
  index->free = free;
  clear_table(index, count);
  for (size_t i = 0; i < count; i++) {
    size_t at = (size_t)groups[i].key & index->mask;
    while (index->table[at] >= 0) {
      at = (at + 1) & index->mask;
    }
    index->table[at] = (int32_t)i;
  }
}

static uint64_t key_of(const group_index *index, const uint64_t *pattern) {
  uint64_t key = 0;
  for (size_t w = 0; w < index->words; w++) {
    for (uint64_t word = pattern[w]; word != 0; word &= word - 1) {
      key ^= index->input_key[64 * w + bits_lowest(word)];
    }
  }
  return key;
}

// The number of the row's group, which is made if it is new.
static int32_t group_of(group_index *index, group *groups, size_t *count,
                        int32_t row) {
  const uint64_t *pattern = pattern_of(index, row);
  const uint64_t key = key_of(index, pattern);
  size_t at = (size_t)key & index->mask;
  for (; index->table[at] >= 0; at = (at + 1) & index->mask) {
    const group *other = groups + index->table[at];
    if (other->key == key && memcmp(pattern, pattern_of(index, other->row),
                                    index->words * sizeof *pattern) == 0) {
      return index->table[at];
    }
  }
  groups[*count] = (group){key, 0, row};
  index->table[at] = (int32_t)(*count)++;
  return index->table[at];
}

bool group_rows(group_index *index, search *run, group **groups, tally **sums,
                size_t *count) {
  const condition_set *conditions = &run->data->conditions;
  const size_t inputs = (size_t)conditions->count;
  const outcome *y = &run->y;
  arena *memory = run->data->memory;
  *index = (group_index){.words = bits_words(inputs)};
  index->patterns = row_patterns(conditions, NULL, memory, run->spent);
  index->input_key = arena_alloc(memory, inputs, sizeof *index->input_key);
  index->table = arena_alloc(memory, table_size(y->rows), sizeof *index->table);
  *groups = arena_alloc(memory, y->rows, sizeof **groups);
  *sums = arena_alloc(memory, y->rows, sizeof **sums);
  if (!index->patterns || !index->input_key || !index->table || !*groups ||
      !*sums) {
    return false;
  }
  for (size_t i = 0; i < inputs; i++) {
    index->input_key[i] = bits_mix(bits_mix(i + 1));
  }
  clear_table(index, y->rows);
  *count = 0;
  for (size_t row = 0; row < y->rows; row++) {
    if (row % 16384 == 16383 && !meter_tick(run->spent)) {
      return false;
    }
    if (y->weight[row] > 0) {
      tally *sum = *sums + group_of(index, *groups, count, (int32_t)row);
      sum->weight += y->weight[row];
      sum->signal += y->signal[row];
    }
  }
  return true;
}
