// What a stopped count can still say about the rules that it did not reach.
//
// A rule of any basis has one value on all the rows where none of its slots
// holds. So it, or its equally strong opposite, lies within the union of its
// slots, whose sums are at most the order times the largest of any slot. An AND
// also lies within each of its literals. reach.h bounds every subset of such
// rows.
//
// A parity of dense conditions can be anywhere, so for those this is the
// ceiling.
#ifndef BOOLSPEC_SEARCH_COUNT_BOUND_H
#define BOOLSPEC_SEARCH_COUNT_BOUND_H

#include "search/state.h"

// No rule of the request is stronger.
double count_bound(search *run);

#endif
