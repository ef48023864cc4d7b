// From the sums of a block to offers. The sieve passes few sets of slots; for
// those, the sums of every part give each rule's strength and its shorter
// rules', exactly when nothing was rounded and else to within the error.
#ifndef BOOLSPEC_SEARCH_COUNT_SCORE_H
#define BOOLSPEC_SEARCH_COUNT_SCORE_H

#include "counter.h"

// Returns the line that it got to, within the worker's share.
int score_block(const counter *count, worker *self, const count_place *at);

#endif
