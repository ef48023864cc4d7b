// An engine fills the search's pool. If it is stopped, it leaves the bound of
// what it did not examine in `open_bound`.
#ifndef BOOLSPEC_SEARCH_ENGINES_H
#define BOOLSPEC_SEARCH_ENGINES_H

#include "state.h"

void search_depth_first(search *run);

// For agreement, without negations or limits on the order, with redundant
// rules and no tabled verdicts.
void search_best_first(search *run);

#endif
