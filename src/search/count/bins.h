// Sums over pairs of slots, row by row. A row is in at most one bin of a chain,
// so one pass serves all the thresholds of a column: running sums along the
// chains then turn sums over bins into sums over slots.
#ifndef BOOLSPEC_SEARCH_COUNT_BINS_H
#define BOOLSPEC_SEARCH_COUNT_BINS_H

#include "search/layout.h"

// Does for a layout of bins what the tile kernel does for one of tiles. Without
// `job->singles`, it takes the singles from `known_singles`.
void add_bins(const count_layout *layout, const tile_job *job,
              const int32_t *known_singles);

#endif
