// A quick bound on every rule of a line, at orders 3 and 4 of a short table.
// There the time would go into sieving, not into counting, and nearly every
// line falls short of the cutoff. Only the others are then summed and scored.
#ifndef BOOLSPEC_SEARCH_COUNT_SCREEN_H
#define BOOLSPEC_SEARCH_COUNT_SCREEN_H

#include "counter.h"

// At order 4 a thread keeps the tables of this many first slots.
enum { SCREEN_GROUP = 8 };

// It depends only on the data and the request, so shards agree on it.
bool has_screen(const search *run, int order);

// The screen needs tiles, and with it they beat bins. This turns the search's
// own copy of a layout into tiles where that pays. False without memory.
bool screen_arrange(search_data *data, const search *run);

// The end of the lines that share their tables with the block.
static inline int screen_end(const count_layout *layout, pair_block block) {
  const int slots = block.end_c < layout->slots ? block.end_c : layout->slots;
  const int end = screen_base(block) + SCREEN_HEIGHT;
  return end < slots - 1 ? end : slots - 1;
}

// NULL without memory.
screen *screen_new(const search *run);

// Sets a bit, counted from screen_base(), for each line of the block that may
// hold a rule that reaches the cutoff. False without memory.
bool screen_block(const counter *count, worker *self, const count_place *at,
                  uint64_t marked[SCREEN_HEIGHT / 64]);

#endif
