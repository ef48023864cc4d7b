// The order in which blocks are counted. As a rule a prefix takes all its
// blocks in turn. Under the screen a block takes all its prefixes in turn, so
// that its tables stay in the cache and grow along a chain of thresholds.
#ifndef BOOLSPEC_SEARCH_COUNT_WALK_H
#define BOOLSPEC_SEARCH_COUNT_WALK_H

#include "counter.h"

// Gives the block that starts at `at` its ends.
void shape_block(const counter *count, count_place *at, double most_lines);

// These two skip the blocks of other shards, and are false when none is left.
bool first_own_block(const counter *count, count_place *at);
// Moves past a shaped block.
bool next_own_block(const counter *count, count_place *at);

#endif
