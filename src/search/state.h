// What the parts of one running search share.
#ifndef BOOLSPEC_SEARCH_STATE_H
#define BOOLSPEC_SEARCH_STATE_H

#include "pool.h"
#include "request.h"

typedef struct search search;
typedef struct task_stack task_stack;
typedef struct task_output task_output;

// One thread's part in a search. Nothing else is written while threads run.
typedef struct {
  const search *run;
  int number;
  evaluator rows;
  int32_t *draft;  // room for a rule's literals, for whoever offers it
  int32_t *sorted; // and for offer.c
  pool *best;
  task_stack *leftovers;
  double nodes;
  double work;
  double most_nodes;
  double most_work;
  bool out_of_memory;
  char apart[64]; // from the next worker's cache line
} worker;

struct search {
  const search_data *data;
  const search_request *request;
  outcome y;
  covariates covariates;
  scorer score;
  pool best;
  meter *spent;
  worker *workers;
  task_output *outputs;
  int finished_order; // every rule up to this order has been seen
  int counted_order;  // and every one that a shard owns in counting
  double open_bound;  // of what a stop left unexamined
  double work_left;
  double work_at_start;
};

// Whether a rule of at least this order and at most this strength can still
// enter the worker's pool.
static inline bool may_enter(const worker *self, double strength, int order) {
  return order <= self->run->request->max_order &&
         !stands_below(standing_of_order(strength, order), self->best->cutoff);
}

static inline bool searches_conjunctions(const search_request *request) {
  return request->basis[BASIS_AND] || request->basis[BASIS_OR];
}

// Whether tabled verdicts are searched at this order or a higher one.
static inline bool has_verdicts_from(const search_request *request, int order) {
  const verdict_list *verdicts = &request->verdicts;
  return verdicts->count > 0 && verdicts->order[verdicts->count - 1] >= order;
}

// Order 2 makes the table that the later ones need, so with those every shard
// counts all of it.
static inline bool counts_in_shards(const search_request *request, int order) {
  return is_shard(request->part) && (order > 2 || request->max_order == 2);
}

// The first worker, set to add to the search's own pool. For work on the main
// thread, between rounds.
static inline worker *main_worker(search *run) {
  run->workers->best = &run->best;
  return run->workers;
}

// Records that rules up to this strength may have been missed.
static inline void leave_open(search *run, double bound) {
  run->open_bound = bound > run->open_bound ? bound : run->open_bound;
}

// Moves what a worker spent to the meter. False if it ran out of memory.
static inline bool charge_meter(search *run, worker *self) {
  run->spent->nodes += self->nodes;
  run->spent->work += self->work;
  self->nodes = 0;
  self->work = 0;
  if (self->out_of_memory) {
    leave_open(run, run->score.ceiling);
    return meter_stop(run->spent, STOP_MEMORY);
  }
  return true;
}

#endif
