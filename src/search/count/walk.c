#include "walk.h"

#include <math.h>

#include "block.h"
#include "screen.h"

static int least(int a, int b) {
  return a < b ? a : b;
}

static int first_pair_slot(const counter *count, const count_place *at) {
  return count->order > 2 ? at->prefix[count->order - 3] + 1 : 0;
}

static int tile_start(int slot) {
  return slot / TILE_WIDTH * TILE_WIDTH;
}

void shape_block(const counter *count, count_place *at, double most_lines) {
  const count_layout *layout = count->layout;
  pair_block *block = &at->block;
  if (count->is_screened) {
    block->end_c = block->first_c + TILE_WIDTH;
    block->end_b = screen_end(layout, *block);
  } else if (layout->kind == LAYOUT_TILES) {
    block->end_c = block->first_c + TILE_WIDTH;
    block->end_b = tile_start(block->first_b) + TILE_HEIGHT;
  } else {
    block->first_c = tile_start(block->first_b + 1);
    block->end_c = layout->width;
    block->end_b =
        block->first_b + (int)(most_block_pairs(layout) /
                               (size_t)(block->end_c - block->first_c));
  }
  // A block has one owner, and at order 2 that goes by its first tile.
  if (is_shard(count->part) && count->order == 2) {
    block->end_b = least(block->end_b, block->first_c + TILE_WIDTH - 1);
  }
  block->end_b = least(block->end_b, least(block->end_c, layout->slots) - 1);
  if (block->end_b - block->first_b > most_lines) {
    block->end_b = block->first_b + (int)most_lines;
  }
}

static void start_prefix(const counter *count, count_place *at) {
  at->block.first_b = first_pair_slot(count, at);
  at->block.first_c = tile_start(at->block.first_b + 1);
}

static bool next_prefix(const counter *count, count_place *at) {
  const int length = count->order - 2;
  // A fixed start lets clang-tidy see that the index is in range.
  for (int i = MOST_PREFIX - 1; i >= 0; i--) {
    if (i < length && at->prefix[i] < count->layout->slots - count->order + i) {
      at->prefix[i]++;
      for (int later = i + 1; later < length; later++) {
        at->prefix[later] = at->prefix[later - 1] + 1;
      }
      start_prefix(count, at);
      return true;
    }
  }
  return false;
}

// The next prefix that has lines before `end`. At order 4 the second slot goes
// through all its places for each group of first slots.
static bool next_screened_prefix(const counter *count, int32_t *prefix,
                                 int end) {
  if (count->order == 3) {
    return ++prefix[0] + 1 < end;
  }
  const int group = prefix[0] / SCREEN_GROUP * SCREEN_GROUP;
  if (++prefix[0] < least(prefix[1], group + SCREEN_GROUP)) {
    return true;
  }
  prefix[0] = group;
  if (++prefix[1] + 1 >= end) {
    prefix[0] += SCREEN_GROUP;
    prefix[1] = prefix[0] + 1;
  }
  return prefix[1] + 1 < end;
}

static bool next_screened_block(const counter *count, count_place *at) {
  pair_block *block = &at->block;
  const int end = screen_end(count->layout, *block);
  if (block->end_b < end) {
    block->first_b = block->end_b;
    return true;
  }
  int base = screen_base(*block);
  if (!next_screened_prefix(count, at->prefix, end)) {
    const bool ends_tile = end == least(block->end_c, count->layout->slots) - 1;
    at->prefix[0] = 0;
    at->prefix[1] = 1;
    base = ends_tile ? 0 : end;
    block->first_c += ends_tile ? TILE_WIDTH : 0;
  }
  const int first = first_pair_slot(count, at);
  block->first_b = first > base ? first : base;
  return block->first_c < count->layout->slots;
}

// Moves past a shaped block. False after the last one.
static bool next_block(const counter *count, count_place *at) {
  if (count->is_screened) {
    return next_screened_block(count, at);
  }
  const int slots = count->layout->slots;
  pair_block *block = &at->block;
  if (block->end_b < least(block->end_c, slots) - 1) {
    block->first_b = block->end_b;
    return true;
  }
  if (block->end_c < slots) {
    block->first_b = first_pair_slot(count, at);
    block->first_c = block->end_c;
    return true;
  }
  return next_prefix(count, at);
}

static bool owns_block(const counter *count, const count_place *at) {
  if (count->is_screened) {
    // Neighbours share their tables, and so their owner.
    const int run = count->order == 3 ? 4 * SCREEN_GROUP : SCREEN_GROUP;
    const int key = at->prefix[0] / run + at->block.first_c / TILE_WIDTH;
    return shard_owns(count->part, (uint64_t)key);
  }
  int key = count->order == 2 ? at->block.first_c / TILE_WIDTH : 0;
  for (int i = 0; i < count->order - 2; i++) {
    key += at->prefix[i];
  }
  return shard_owns(count->part, (uint64_t)key);
}

// Moves past the blocks of other shards. False when no block is left.
static bool skip_to_own(const counter *count, count_place *at) {
  while (is_shard(count->part)) {
    shape_block(count, at, INFINITY);
    if (owns_block(count, at)) {
      break;
    }
    if (!next_block(count, at)) {
      return false;
    }
  }
  return true;
}

bool first_own_block(const counter *count, count_place *at) {
  *at = (count_place){{0, 1, 2, 3}, {0}};
  start_prefix(count, at);
  return skip_to_own(count, at);
}

bool next_own_block(const counter *count, count_place *at) {
  return next_block(count, at) && skip_to_own(count, at);
}
