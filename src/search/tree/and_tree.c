#include "and_tree.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "search/offer.h"

// A task that gets this far down hands the rest back.
enum { MOST_FRAMES = 12 };

typedef struct {
  double bound;
  int32_t literal;
} branch;

// A node on the current path. Its branches are sorted, weakest first, and are
// taken from `next` down.
typedef struct {
  int order;
  int next;
  int count;
  branch *branches;
  uint64_t *rows;
} frame;

// A frame as a task. Its literals follow the branches.
typedef struct {
  int order;
  int next;
  int count;
  branch branches[];
} and_task;

struct and_scratch {
  frame frames[MOST_FRAMES];
  uint64_t *child_rows;
};

static bool init_frame(frame *node, const search *run) {
  arena *memory = run->data->memory;
  if (node->branches == NULL) {
    node->rows = arena_alloc(memory, run->y.words, sizeof *node->rows);
    node->branches = arena_alloc(memory, (size_t)run->data->conditions.count,
                                 2 * sizeof *node->branches);
  }
  return node->rows != NULL && node->branches != NULL;
}

static bool init_scratch(and_scratch *scratch, const search *run) {
  if (scratch->child_rows == NULL) {
    scratch->child_rows =
        arena_alloc(run->data->memory, run->y.words, sizeof(uint64_t));
  }
  return scratch->child_rows != NULL && init_frame(scratch->frames, run);
}

static int compare_branches(const void *first, const void *second) {
  const branch *a = first;
  const branch *b = second;
  if (a->bound != b->bound) {
    return a->bound < b->bound ? -1 : 1;
  }
  return b->literal - a->literal;
}

// The lists come nearly sorted from the parent, so insertion suits short ones.
// It leaves ties as they came, though, and shards must agree on those.
static void sort_branches(branch *branches, int count, bool decides_owners) {
  if (count > 100 || decides_owners) {
    qsort(branches, (size_t)count, sizeof *branches, compare_branches);
    return;
  }
  for (int i = 1; i < count; i++) {
    const branch moving = branches[i];
    int to = i;
    for (; to > 0 && branches[to - 1].bound > moving.bound; to--) {
      branches[to] = branches[to - 1];
    }
    branches[to] = moving;
  }
}

// Offers the node's AND with one more literal, and adds that literal to its
// branches if a longer rule with it may be good. The path is in `self->draft`.
static void try_literal(const and_tree *tree, worker *self, frame *node,
                        tally node_sums, int32_t literal) {
  const search *run = self->run;
  const int order = node->order + 1;
  uint64_t *rows = tree->scratch[self->number].child_rows;
  narrow_rows(&self->rows, rows, node->rows, literal);
  const tally sums = outcome_tally(&run->y, run->data->kernels, rows);
  self->work += tally_work(&run->y);

  // Whatever has a literal that removes no row is redundant, and so is whatever
  // extends a rule without rows.
  const bool drops_redundant = !run->request->redundant;
  if (sums.weight < run->score.least_side ||
      (drops_redundant && sums.weight == node_sums.weight)) {
    return;
  }
  if (order > run->finished_order) {
    self->draft[node->order] = literal;
    offer(self, (rule){BASIS_AND, order, self->draft}, sums, false);
  }
  if (order == run->request->max_order ||
      (drops_redundant && sums.weight == 0)) {
    return;
  }
  const double bound = reach_of(&tree->reach, run, rows, sums);
  self->work += 15;
  if (may_enter(self, bound, order + 1)) {
    node->branches[node->count++] = (branch){bound, literal};
  }
}

static void finish_frame(const search *run, frame *node) {
  sort_branches(node->branches, node->count,
                is_shard(run->request->part) && node->order < 2);
  // The first branch to take is the last that has enough others after it.
  const int missing = run->request->min_order - node->order;
  node->next = node->count - (missing > 2 ? missing : 2);
}

static void expand(const and_tree *tree, worker *self, frame *parent,
                   frame *node) {
  const int taken = parent->next--;
  const int32_t literal = parent->branches[taken].literal;
  self->draft[parent->order] = literal;
  node->order = parent->order + 1;
  node->count = 0;
  narrow_rows(&self->rows, node->rows, parent->rows, literal);
  const tally sums =
      outcome_tally(&self->run->y, self->run->data->kernels, node->rows);
  for (int i = taken + 1; i < parent->count; i++) {
    if (parent->branches[i].literal != (literal ^ 1)) {
      try_literal(tree, self, node, sums, parent->branches[i].literal);
    }
  }
  finish_frame(self->run, node);
  self->nodes++;
  self->work += tally_work(&self->run->y);
}

static bool is_open(const worker *self, const frame *node) {
  return node->next >= 0 &&
         may_enter(self, node->branches[node->next].bound, node->order + 2);
}

// A subtree's first two literals decide its shard.
static bool owns_next(const worker *self, const frame *node) {
  const shard part = self->run->request->part;
  if (!is_shard(part) || node->order != 1) {
    return true;
  }
  const uint64_t first = (uint64_t)self->draft[0];
  const uint64_t second = (uint64_t)node->branches[node->next].literal;
  return shard_owns(part, bits_mix(first << 32 | second));
}

static void leave_as_task(worker *self, task_stack *stack, const frame *node) {
  if (!is_open(self, node)) {
    return;
  }
  const size_t branch_bytes = (size_t)node->count * sizeof(branch);
  const size_t path_bytes = (size_t)node->order * sizeof(int32_t);
  and_task *job = task_push(
      stack, node->branches[node->next].bound, node->order + 2,
      sizeof *job + branch_bytes + path_bytes, self->run->data->memory);
  if (job == NULL) {
    self->out_of_memory = true;
    return;
  }
  job->order = node->order;
  job->next = node->next;
  job->count = node->count;
  memcpy(job->branches, node->branches, branch_bytes);
  memcpy(job->branches + job->count, self->draft, path_bytes);
}

static void resume_task(worker *self, const and_task *job, frame *node) {
  node->order = job->order;
  node->next = job->next;
  node->count = job->count;
  memcpy(node->branches, job->branches, (size_t)job->count * sizeof(branch));
  memcpy(self->draft, job->branches + job->count,
         (size_t)job->order * sizeof(int32_t));
  const rule path = {BASIS_AND, job->order, self->draft};
  memcpy(node->rows, rule_rows(&self->rows, path),
         self->run->y.words * sizeof *node->rows);
}

static void run_and_task(const void *plan, worker *self, const void *details) {
  const and_tree *tree = plan;
  and_scratch *scratch = tree->scratch + self->number;
  if (!init_scratch(scratch, self->run)) {
    self->out_of_memory = true;
    return;
  }
  frame *frames = scratch->frames;
  resume_task(self, details, frames);
  int depth = 0;
  while (depth >= 0 && depth + 1 < MOST_FRAMES && !has_spent_share(self)) {
    if (!is_open(self, frames + depth)) {
      depth--;
    } else if (!owns_next(self, frames + depth)) {
      frames[depth].next--;
    } else if (init_frame(frames + depth + 1, self->run)) {
      expand(tree, self, frames + depth, frames + depth + 1);
      depth++;
    } else {
      self->out_of_memory = true;
    }
  }
  for (int i = 0; i <= depth; i++) {
    leave_as_task(self, self->leftovers, frames + i);
  }
}

static void open_root(const and_tree *tree, search *run, stage *part,
                      bool plain, bool negated) {
  worker *self = main_worker(run);
  frame *root = tree->scratch->frames;
  root->order = 0;
  root->count = 0;
  memcpy(root->rows, run->y.active, run->y.words * sizeof *root->rows);
  for (int c = 0; c < run->data->conditions.count; c++) {
    if (plain) {
      try_literal(tree, self, root, run->y.total, literal_of(c, false));
    }
    if (negated) {
      try_literal(tree, self, root, run->y.total, literal_of(c, true));
    }
    if (c % 16 == 15) {
      meter_tick(run->spent);
    }
  }
  finish_frame(run, root);
  leave_as_task(self, &part->open, root);
}

bool and_tree_start(and_tree *tree, search *run, stage *part) {
  const search_request *request = run->request;
  *part = (stage){.run = run_and_task, .plan = tree};
  tree->scratch = arena_alloc(run->data->memory, (size_t)run->data->threads,
                              sizeof *tree->scratch);
  if (tree->scratch == NULL || !init_scratch(tree->scratch, run) ||
      !reach_init(&tree->reach, run)) {
    return false;
  }
  if (request->negations) {
    open_root(tree, run, part, true, true);
  }
  if (!request->negations && request->basis[BASIS_AND]) {
    open_root(tree, run, part, true, false);
  }
  if (!request->negations && request->basis[BASIS_OR]) {
    open_root(tree, run, part, false, true);
  }
  return charge_meter(run, run->workers);
}
