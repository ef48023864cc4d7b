// A quick look at high orders before the exact search gets there: the best few
// rules of each order are extended by every literal. What it finds raises the
// cutoff, and is what a stopped search has to show.
#ifndef BOOLSPEC_SEARCH_BEAM_H
#define BOOLSPEC_SEARCH_BEAM_H

#include "search/state.h"

double beam_work(const search *run);

// False when stopped.
bool run_beam(search *run);

#endif
