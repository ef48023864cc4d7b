// The thesis's best-first search: always split the region with the highest
// bound, so that functions come out of the queue best first.
#ifndef BOOLSPEC_SEARCH_BEST_FIRST_H
#define BOOLSPEC_SEARCH_BEST_FIRST_H

#include "search/state.h"

// Fills the search's pool, and if it is stopped, its `open_bound`. It serves
// only agreement, without negations or limits on the order, with redundant
// rules and no tabled verdicts.
void search_best_first(search *run);

#endif
