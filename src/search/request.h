// What a search is given: the prepared conditions, and what to look for.
#ifndef BOOLSPEC_SEARCH_REQUEST_H
#define BOOLSPEC_SEARCH_REQUEST_H

#include "layout.h"
#include "ranking.h"
#include "shard.h"
#include "trace.h"

typedef enum { ENGINE_DEPTH_FIRST, ENGINE_BEST_FIRST } engine_kind;

// The depth-first engine chooses among paths that give the same result. Tests
// force each choice; 0 leaves it to the engine.
typedef struct {
  enum { METHOD_ANY, METHOD_COUNTS, METHOD_TREES } method;
  layout_kind layout;
  bool no_pair_table;
  bool wide_lanes;
  bool no_leaves;
  bool tiny_tasks;
} search_paths;

typedef struct {
  condition_set conditions;
  const kernel_set *kernels;
  engine_kind engine;
  search_paths paths;
  int threads;
  arena *memory;
  count_layout layout;
  bool has_layout;
} search_data;

// The tabled verdicts to search (rule.h). Only counting serves them: no tree
// visits them, and no bound on ANDs or parities holds for them. None is
// constant, comes twice, or repeats a rule of the other bases that are
// searched.
typedef struct {
  int count;
  const int *order; // ascending
  const int *table;
  const int *shorter; // two for each: see best_shorter()
} verdict_list;

typedef struct {
  size_t top;
  bool basis[BASIS_COUNT];
  verdict_list verdicts;
  int min_order;
  int max_order; // at most the number of conditions
  score_kind score;
  covariate_matrix covariates; // they make a correlation partial
  room_table *kept_rooms;      // may be NULL
  double min_support;
  bool negations;
  bool redundant;
  // 1 or -1 lists only rules inside which the outcome is higher, or lower, than
  // outside. 0 lists both.
  int direction;
  // Rules that are likely to be good. They speed the search and do not change
  // its result.
  const rule *seeds;
  size_t seed_count;
  bool only_seeds; // no other rule is examined: for merging shards
  shard part;
  // NULL, or the cutoff to start from. Rules below it are not sought.
  const standing *floor;
  // If above 0, the search may end once its cutoff is above this strength.
  double enough;
  // NULL, or an empty one for the best-first engine to fill.
  search_trace *trace;
} search_request;

#endif
