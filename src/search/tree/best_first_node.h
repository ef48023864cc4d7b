// A node of the thesis's search (Drake 2006, sections 3.1 and 5.2): a label
// with some digits set, and the rows that can still count for it.
//
// Rows that agree on the free digits are treated alike by every function in the
// region, so they merge into one signed value, and conflicting ones cancel. For
// AND and OR, rows that a set digit decides leave for one running sum. No
// coefficient in the region can exceed the sum of the absolute values.
#ifndef BOOLSPEC_SEARCH_BEST_FIRST_NODE_H
#define BOOLSPEC_SEARCH_BEST_FIRST_NODE_H

#include "groups.h"

typedef struct {
  group *groups;
  size_t count;
  double decided;
} node_rows;

// Scratch for setting digits. Its index is of the rows being split.
typedef struct {
  group_index index;
  size_t inputs;
  double *change[2]; // by digit, for each child
  double *true_sum;
  double *true_size;
} splitter;

// The free digit that leaves one child with the lowest bound; of several, the
// first.
size_t choose_digit(const splitter *with, basis_kind basis, node_rows rows);

// The rows after setting a digit. `out` has room for the parent's groups.
node_rows set_digit(const splitter *with, basis_kind basis, node_rows rows,
                    size_t digit, bool is_one, group *out);

// Exact when no digit is free.
double rows_bound(node_rows rows, bool is_leaf);

#endif
