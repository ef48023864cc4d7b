// The search for the rules most correlated with an outcome. Prepare the
// conditions once, then search them any number of times.
#ifndef BOOLSPEC_SEARCH_H
#define BOOLSPEC_SEARCH_H

#include "search/pool.h"
#include "search/request.h"

typedef struct {
  rule rule;
  double score;
  double gain;
  double support;
  double mean_true;
  double mean_false;
  int32_t weakest; // the literal whose loss costs least, if there is any
} found_rule;

typedef struct {
  found_rule *found; // best first
  size_t count;
  bool exact;
  int exact_order;
  double bound;     // no rule left unexamined is stronger
  double work_left; // to finish; infinite where that is not known
  // The bound of the open tasks alone; below 0 if there are none. For a shard
  // that is of its trees, and `exact_order` is of its counting.
  double open_bound;
  pool best;
} search_result;

// Readies `data`, whose fields down to `memory` are set, for orders up to
// `max_order`.
void search_prepare(search_data *data, int max_order, meter *spent);

// Leaves the table without rooms where they would not serve, or not fit.
void search_keep_rooms(const search_data *data, int max_order,
                       room_table *table);

// `y` and `weights` are as for outcome_init(). A search that meets a limit has
// a result that is not exact, and so has one whose floor leaves too few rules.
// False when memory is too short for any result.
bool search_run(const search_data *prepared, const search_request *asked,
                const double *y, const double *weights, meter *spent,
                search_result *result);

// Frees the result, and all that was allocated since its search began.
void search_release(const search_data *data, search_result *result);

#endif
