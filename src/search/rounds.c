#include "rounds.h"

#include <math.h>
#include <string.h>

enum { MOST_TASKS = 64 };

// Below this much work a search keeps to one task a round, and so to one
// thread, and each rule found raises the cutoff at once.
static const double SMALL_SEARCH = 3e6;
static const double LEAST_TASK_WORK = 5e4;
static const double MOST_ROUND_WORK = 3.2e7;
// How long threads run before the main one looks for an interrupt.
static const double SLICE_SECONDS = 0.05;

struct task_output {
  pool best;
  task_stack leftovers;
  double nodes;
  double work;
  bool is_done;
  char apart[64]; // from the next task's cache line
};

void *task_push(task_stack *stack, double bound, int order, size_t bytes,
                arena *memory) {
  const task *last = stack->count > 0 ? stack->tasks + stack->count - 1 : NULL;
  const task added = {bound, order, last ? last->first_word + last->words : 0,
                      (bytes + 7) / 8};
  const size_t end = added.first_word + added.words;
  if (end > stack->detail_capacity) {
    uint64_t *details =
        arena_grow(memory, stack->details, 2 * end, sizeof *details);
    if (details == NULL) {
      return NULL;
    }
    stack->details = details;
    stack->detail_capacity = 2 * end;
  }
  if (stack->count == stack->capacity) {
    const size_t capacity = 2 * stack->capacity + 8;
    task *tasks = arena_grow(memory, stack->tasks, capacity, sizeof *tasks);
    if (tasks == NULL) {
      return NULL;
    }
    stack->tasks = tasks;
    stack->capacity = capacity;
  }
  stack->tasks[stack->count++] = added;
  return stack->details + added.first_word;
}

bool rounds_init(search *run) {
  const search_data *data = run->data;
  run->outputs = arena_alloc(data->memory, MOST_TASKS, sizeof *run->outputs);
  run->workers =
      arena_alloc(data->memory, (size_t)data->threads, sizeof *run->workers);
  if (run->outputs == NULL || run->workers == NULL) {
    return false;
  }
  const size_t most_order = (size_t)run->request->max_order + 1;
  for (int i = 0; i < data->threads; i++) {
    worker *self = run->workers + i;
    *self = (worker){.run = run, .number = i};
    self->draft = arena_alloc(data->memory, 2 * most_order, sizeof(int32_t));
    if (self->draft == NULL ||
        !evaluator_init(&self->rows, &data->conditions, data->kernels, &run->y,
                        data->memory)) {
      return false;
    }
    self->sorted = self->draft + most_order;
  }
  for (int i = 0; i < MOST_TASKS; i++) {
    run->outputs[i].best =
        pool_new(&data->conditions, 0, run->request->redundant, data->memory);
  }
  return true;
}

round_size next_round_size(const search *run) {
  const meter *spent = run->spent;
  const double done = spent->work - run->work_at_start;
  round_size size = {1, SMALL_SEARCH / 8, 0};
  if (run->data->paths.tiny_tasks) {
    size = (round_size){5, 300, 0};
  } else if (done >= SMALL_SEARCH) {
    const double work = fmin(done / 2, MOST_ROUND_WORK);
    size.tasks = (size_t)fmin(work / LEAST_TASK_WORK, MOST_TASKS);
    size.work = work / (double)size.tasks;
  }
  const double nodes_left = floor(spent->limits.nodes - spent->nodes);
  size.tasks = (size_t)fmax(1, fmin((double)size.tasks, nodes_left));
  size.nodes = fmax(1, floor(nodes_left / (double)size.tasks));
  return size;
}

typedef struct {
  search *run;
  const stage *part;
  round_size size;
  size_t next; // task to hand out, counted from the newest
} round_state;

static void run_task(const round_state *round, size_t number) {
  search *run = round->run;
  const task_stack *open = &round->part->open;
  const task *job = open->tasks + open->count - 1 - number;
  task_output *output = run->outputs + number;
  worker *self = run->workers + machine_thread();
  self->best = round->size.tasks > 1 ? &output->best : &run->best;
  self->leftovers = &output->leftovers;
  self->most_nodes = round->size.nodes;
  self->most_work = round->size.work;
  if (may_enter(self, job->bound, job->order)) {
    round->part->run(round->part->plan, self, open->details + job->first_word);
  }
  output->nodes = self->nodes;
  output->work = self->work;
  output->is_done = !self->out_of_memory;
  self->nodes = 0;
  self->work = 0;
  self->out_of_memory = false;
}

static void run_tasks_until(round_state *round, double deadline) {
  do {
    size_t number = 0;
#ifdef _OPENMP
#pragma omp atomic capture
#endif
    number = round->next++;
    if (number >= round->size.tasks) {
      return;
    }
    run_task(round, number);
  } while (machine_seconds() < deadline);
}

static void run_slice(round_state *round) {
  const int threads = round->size.tasks > 1 ? round->run->data->threads : 1;
  if (threads == 1) {
    run_task(round, round->next++);
    return;
  }
  const double deadline = machine_seconds() + SLICE_SECONDS;
#ifdef _OPENMP
#pragma omp parallel num_threads(threads)
#endif
  run_tasks_until(round, deadline);
}

static bool push_all(task_stack *to, const task_stack *from, arena *memory) {
  for (size_t i = 0; i < from->count; i++) {
    const task *job = from->tasks + i;
    const size_t bytes = job->words * sizeof *from->details;
    void *details = task_push(to, job->bound, job->order, bytes, memory);
    if (details == NULL) {
      return false;
    }
    memcpy(details, from->details + job->first_word, bytes);
  }
  return true;
}

// Replaces the round's tasks by their leftovers, and takes their rules.
static void collect(search *run, stage *part, size_t tasks) {
  const evaluator *with = &run->workers->rows;
  double bound[MOST_TASKS];
  for (size_t i = 0; i < tasks; i++) {
    bound[i] = part->open.tasks[--part->open.count].bound;
  }
  for (size_t i = tasks; i-- > 0;) {
    const task_output *output = run->outputs + i;
    run->spent->nodes += output->nodes;
    run->spent->work += output->work;
    part->work += output->work;
    if (!pool_merge(&run->best, with, &output->best) || !output->is_done ||
        !push_all(&part->open, &output->leftovers, run->data->memory)) {
      // If the clock kept the task from running, that reason stands.
      meter_stop(run->spent, STOP_MEMORY);
      leave_open(run, bound[i]);
    }
  }
  const size_t waiting = run->best.count - run->best.settled;
  if (16 * waiting > run->best.settled && !pool_settle(&run->best, with)) {
    meter_stop(run->spent, STOP_MEMORY);
  }
}

bool run_round(search *run, stage *part, round_size size) {
  size.tasks = size.tasks < part->open.count ? size.tasks : part->open.count;
  for (size_t i = 0; i < size.tasks; i++) {
    task_output *output = run->outputs + i;
    pool_reset(&output->best, run->best.cutoff);
    output->best.wanted = run->best.wanted;
    output->leftovers.count = 0;
    output->nodes = 0;
    output->work = 0;
    output->is_done = false;
  }
  round_state round = {run, part, size, 0};
  do {
    run_slice(&round);
  } while (round.next < size.tasks && meter_tick(run->spent));
  collect(run, part, size.tasks);
  return run->spent->stop == STOP_NONE;
}

bool has_open_tasks(search *run, stage *part) {
  const worker *self = main_worker(run);
  for (; part->open.count > 0; part->open.count--) {
    const task *job = part->open.tasks + part->open.count - 1;
    if (may_enter(self, job->bound, job->order)) {
      return true;
    }
  }
  return false;
}

void leave_tasks_open(search *run, const stage *part) {
  for (size_t i = 0; i < part->open.count; i++) {
    leave_open(run, part->open.tasks[i].bound);
  }
}
