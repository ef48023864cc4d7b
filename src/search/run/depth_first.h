// The engine that serves every request.
#ifndef BOOLSPEC_SEARCH_DEPTH_FIRST_H
#define BOOLSPEC_SEARCH_DEPTH_FIRST_H

#include "search/state.h"

// Fills the search's pool. If it is stopped, it leaves the bound of what it did
// not examine in `open_bound`.
void search_depth_first(search *run);

#endif
