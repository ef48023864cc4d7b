// Branch and bound over ANDs, which stand for the opposite ORs too.
//
// A node is an AND with a list of branches, the literals that may extend it.
// Extending only removes rows, so reach.h bounds all that lies under a branch,
// and a literal whose bound fails leaves the list for the whole subtree. A
// branch combines only with the stronger ones after it, which gives the weakest
// the most subsets to prune (as in Webb's OPUS).
#ifndef BOOLSPEC_SEARCH_AND_TREE_H
#define BOOLSPEC_SEARCH_AND_TREE_H

#include "search/reach.h"
#include "search/rounds.h"

typedef struct and_scratch and_scratch;

typedef struct {
  reach_table reach;
  and_scratch *scratch; // by thread
} and_tree;

// Opens the root in `part`. False without memory.
bool and_tree_start(and_tree *tree, search *run, stage *part);

#endif
