// The order of candidates: by strength, then by order, basis, columns,
// conditions and negations.
#ifndef BOOLSPEC_SEARCH_RANKING_H
#define BOOLSPEC_SEARCH_RANKING_H

#include "pool.h"

// Sorts the pool's entries and removes the repeated ones. `spare` has room for
// as many.
void rank_entries(pool *best, candidate *spare);

#endif
