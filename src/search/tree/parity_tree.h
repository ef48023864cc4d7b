// Branch and bound over XORs.
//
// A node fixes, for the first inputs of the plan, whether the parity has them.
// Rows that agree on the other inputs are then treated alike by every parity
// under it, up to a known sign, so they merge into one signed value, and no
// coefficient there can exceed the sum of the absolute values (Drake 2006,
// section 3.1). The same sum on the unsigned weights limits how uneven a split
// can be, which correlation needs. Where the bound is far from pruning, a dense
// Walsh transform finishes the last inputs.
#ifndef BOOLSPEC_SEARCH_PARITY_TREE_H
#define BOOLSPEC_SEARCH_PARITY_TREE_H

#include "parity_values.h"
#include "search/rounds.h"

typedef struct parity_scratch parity_scratch;

typedef struct {
  parity_plan plan;
  parity_values root;
  parity_scratch *scratch; // by thread
} parity_tree;

// Opens the root in `part`. False without memory or when stopped.
bool parity_tree_start(parity_tree *tree, search *run, stage *part);

// The work and the memory of a tree in which nothing prunes.
double parity_tree_most_work(const search *run);
double parity_tree_most_bytes(const search *run);

#endif
