// Work is done in rounds of small tasks. A task depends only on itself and on
// the cutoff at the start of its round, and returns what it did not finish as
// new tasks. Rounds are sized by the work counted so far, so a search takes the
// same steps, and stops at the same place, on any number of threads.
#ifndef BOOLSPEC_SEARCH_ROUNDS_H
#define BOOLSPEC_SEARCH_ROUNDS_H

#include "state.h"

typedef struct {
  double bound; // no rule of the task is stronger
  int order;    // or shorter
  size_t first_word;
  size_t words;
} task;

struct task_stack {
  task *tasks;
  size_t count;
  size_t capacity;
  uint64_t *details;
  size_t detail_capacity;
};

// Adds a task, and returns the room for its details; NULL without memory.
void *task_push(task_stack *stack, double bound, int order, size_t bytes,
                arena *memory);

// A part of the search: its open tasks and how to run one.
typedef struct {
  task_stack open;
  void (*run)(const void *plan, worker *self, const void *details);
  const void *plan;
  double work;
} stage;

typedef struct {
  size_t tasks;
  double work;  // for each task
  double nodes; // for each task; at least 1
} round_size;

static inline bool has_spent_share(const worker *self) {
  return self->work >= self->most_work || self->nodes >= self->most_nodes ||
         self->out_of_memory;
}

// False without memory.
bool rounds_init(search *run);

round_size next_round_size(const search *run);

// Runs the newest tasks. False when the search has been stopped.
bool run_round(search *run, stage *part, round_size size);

// Drops the newest tasks that can no longer give a rule. True if any are left.
bool has_open_tasks(search *run, stage *part);

// Records the bounds of the tasks that a stop left.
void leave_tasks_open(search *run, const stage *part);

#endif
