// The steps of a best-first search, kept for teaching. A step splits a label on
// one digit, so each label follows from the steps that lead to it.
#ifndef BOOLSPEC_SEARCH_TRACE_H
#define BOOLSPEC_SEARCH_TRACE_H

#include "rule.h"

typedef struct {
  // Twice the step that made this label, plus the value that it set. Below 0
  // for a root.
  int64_t origin;
  double bound;
  double child_bound[2];
  int32_t digit;
  basis_kind basis;
  bool is_found[2]; // the child is a whole label, and left the queue
} trace_step;

// Its memory is the search's, and goes with the result.
typedef struct {
  trace_step *steps;
  size_t count;
  size_t capacity;
} search_trace;

#endif
