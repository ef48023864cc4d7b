#include "parity_tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "search/offer.h"

// A leaf is taken whole when its bound is this many times the cutoff, or when
// it is this small.
static const double DENSE_RATIO = 1.5;
enum { SMALL_LEAF_INPUTS = 3 };
// Every shard walks the tree down to a depth between these.
enum { LEAST_SHARD_DEPTH = 2, MOST_SHARD_DEPTH = 16 };

typedef struct {
  double bound;
  double spread; // that no parity under it is below
  int depth;
  int order;
  bool has_input; // that of the level above it
  bool is_merged; // its values are in place
} parity_node;

// A node as a task.
typedef struct {
  parity_node node;
  uint64_t label[];
} parity_task;

struct parity_scratch {
  void *values[CHANNELS];
  char *bounds[CHANNELS]; // of both children at each depth
  void *spectrum[CHANNELS];
  uint64_t *label; // bits below the current node are left as they fall
  parity_node *pending;
};

static bool init_scratch(const parity_tree *tree, parity_scratch *scratch,
                         arena *memory) {
  const parity_plan *plan = &tree->plan;
  const size_t depths = (size_t)plan->levels + 1;
  const size_t bytes = tree->root.value_bytes;
  const int leaf =
      plan->levels < MOST_LEAF_INPUTS ? plan->levels : MOST_LEAF_INPUTS;
  for (int i = 0; i < tree->root.channels; i++) {
    scratch->values[i] = arena_alloc(memory, plan->values, bytes);
    scratch->bounds[i] = arena_alloc(memory, 2 * depths, bytes);
    scratch->spectrum[i] = arena_alloc(memory, 8 + ((size_t)1 << leaf), bytes);
    if (!scratch->values[i] || !scratch->bounds[i] || !scratch->spectrum[i]) {
      return false;
    }
    memcpy(scratch->values[i], tree->root.first_values[i],
           plan->first_values * bytes);
    memcpy(scratch->bounds[i], tree->root.root_bound[i], bytes);
  }
  scratch->label = arena_alloc(memory, plan->words + 8, sizeof(uint64_t));
  if (scratch->label != NULL) {
    scratch->pending = arena_alloc(memory, depths + 1, sizeof(parity_node));
  }
  return scratch->pending != NULL;
}

// The largest size that a coefficient can have, from its rounded one. The 2 is
// for the products in the leads.
static double true_size(const parity_tree *tree, const scorer *score, int i,
                        int32_t rounded) {
  return rounded * tree->root.channel[i].unit + tree->root.channel[i].error +
         (score->kind == SCORE_AGREEMENT ? 0 : 2);
}

// A parity's weight coefficient is the difference between its two sides.
static double least_spread(const parity_tree *tree, const scorer *score,
                           int32_t weight) {
  if (tree->root.channels == 1) {
    return 0;
  }
  const double total = score->total.weight;
  const double difference = true_size(tree, score, WEIGHT, weight);
  return (total - difference) * (total + difference) / 4;
}

// A parity's lead coefficient is twice its lead.
static double bound_of(const parity_tree *tree, const scorer *score,
                       int32_t lead, double spread) {
  return strength_bound(score, true_size(tree, score, LEAD, lead) / 2, spread);
}

static void set_input(const parity_plan *plan, uint64_t *label, int level,
                      bool has_input) {
  const size_t input = (size_t)plan->input[plan->lane_inputs + level];
  const uint64_t bit = UINT64_C(1) << (input % 64);
  label[input / 64] = (label[input / 64] & ~bit) | (has_input ? bit : 0);
}

static double level_work(const parity_tree *tree, int level) {
  const double merges = (double)tree->plan.merges[level].count;
  return tree->root.channels *
         (15 + merges *
                   (double)(tree->root.lanes->lane_bytes + tree->plan.words) /
                   2);
}

// Merges the level under a node as the label says, and leaves the bounds of
// that child, then of the other, at the next depth.
static void split_level(const parity_tree *tree, parity_scratch *scratch,
                        int depth, bool is_second, int32_t peak[CHANNELS][2]) {
  const parity_label label = {scratch->label, tree->plan.words};
  for (int i = 0; i < tree->root.channels; i++) {
    char *bounds =
        scratch->bounds[i] + 2 * (size_t)depth * tree->root.value_bytes;
    tree->root.lanes->split(scratch->values[i], tree->plan.merges + depth,
                            label, bounds + is_second * tree->root.value_bytes,
                            bounds + 2 * tree->root.value_bytes, peak[i]);
  }
}

// Adds to the label, or takes back, the inputs of a position in a leaf.
static void flip_position(const parity_plan *plan, uint64_t *label, int depth,
                          size_t position) {
  const int32_t *leaf_input = plan->input + plan->lane_inputs + depth;
  for (uint64_t rest = position; rest != 0; rest &= rest - 1) {
    const size_t bit = bits_lowest(rest);
    const int32_t input =
        bit < LANE_INPUTS ? plan->input[bit] : leaf_input[bit - LANE_INPUTS];
    bits_flip(label, (size_t)input);
  }
}

// Literals read from the label come sorted, which spares offer() the work.
static void offer_parity(const parity_tree *tree, worker *self,
                         const parity_node *node, size_t position) {
  const parity_plan *plan = &tree->plan;
  uint64_t *label = tree->scratch[self->number].label;
  flip_position(plan, label, node->depth, position);
  int order = 0;
  for (size_t w = 0; w < plan->words; w++) {
    for (uint64_t word = label[w]; word != 0; word &= word - 1) {
      self->draft[order++] =
          literal_of((int)(64 * w + bits_lowest(word)), false);
    }
  }
  flip_position(plan, label, node->depth, position);
  offer_rule(self, (rule){BASIS_XOR, order, self->draft});
}

// A coefficient must be above this, in size, to be worth a look.
static int32_t leaf_limit(const parity_tree *tree, const worker *self,
                          const parity_node *node) {
  const scorer *score = &self->run->score;
  const double needed =
      2 * lead_needed(score, self->best->cutoff.strength, node->spread);
  const double limit = ceil((needed - true_size(tree, score, LEAD, 0)) /
                            tree->root.channel->unit) -
                       1;
  const double most = tree->root.lanes->lane_bytes == 2 ? INT16_MAX : INT32_MAX;
  return (int32_t)fmax(-1, fmin(limit, most));
}

static void search_leaf(const parity_tree *tree, worker *self,
                        const parity_node *node) {
  const parity_plan *plan = &tree->plan;
  const search *run = self->run;
  const parity_scratch *scratch = tree->scratch + self->number;
  const parity_label label = {scratch->label, plan->words};
  const leaf_list *leaf = plan->leaves + (plan->levels - node->depth);
  const size_t count = (size_t)LANE_COUNT << leaf->inputs;
  for (int level = node->depth; level < plan->levels; level++) {
    set_input(plan, scratch->label, level, false);
  }
  self->work += 30 + (double)(count * tree->root.lanes->lane_bytes) / 30;

  // With few inputs, some lanes only repeat others.
  const size_t end = plan->levels > 0 ? count : (size_t)1 << plan->lane_inputs;
  double cutoff = self->best->cutoff.strength;
  int32_t limit = leaf_limit(tree, self, node);
  if (!tree->root.lanes->transform(scratch->values[LEAD], leaf, label, limit,
                                   scratch->spectrum[LEAD])) {
    return;
  }
  size_t at =
      tree->root.lanes->next_above(scratch->spectrum[LEAD], 0, count, limit);
  if (at < end && tree->root.channels > 1) {
    tree->root.lanes->transform(scratch->values[WEIGHT], leaf, label, -1,
                                scratch->spectrum[WEIGHT]);
  }
  for (; at < end; at = tree->root.lanes->next_above(scratch->spectrum[LEAD],
                                                     at + 1, count, limit)) {
    const int order = node->order + __builtin_popcountll(at);
    const int32_t lead =
        abs(lane_value(&tree->root, scratch->spectrum[LEAD], at));
    const int32_t weight =
        tree->root.channels > 1
            ? abs(lane_value(&tree->root, scratch->spectrum[WEIGHT], at))
            : 0;
    const double spread = least_spread(tree, &run->score, weight);
    self->work += 15;
    if (order > run->finished_order &&
        may_enter(self, bound_of(tree, &run->score, lead, spread), order)) {
      offer_parity(tree, self, node, at);
    }
    if (self->best->cutoff.strength != cutoff) {
      cutoff = self->best->cutoff.strength;
      limit = leaf_limit(tree, self, node);
    }
  }
}

static bool is_leaf(const parity_tree *tree, const worker *self,
                    const parity_node *node) {
  const int free_inputs = tree->plan.levels - node->depth;
  if (free_inputs > MOST_LEAF_INPUTS || self->run->data->paths.no_leaves) {
    return free_inputs == 0;
  }
  return free_inputs <= SMALL_LEAF_INPUTS ||
         node->bound > DENSE_RATIO * self->best->cutoff.strength;
}

// Adds the node's children to `pending`, the better one last. Returns how many.
static int expand(const parity_tree *tree, worker *self,
                  const parity_node *node, bool is_second,
                  parity_node *pending) {
  parity_scratch *scratch = tree->scratch + self->number;
  const search *run = self->run;
  int32_t peak[CHANNELS][2] = {{0}};
  set_input(&tree->plan, scratch->label, node->depth, false);
  split_level(tree, scratch, node->depth, is_second, peak);
  self->work += level_work(tree, node->depth);

  const int first = peak[LEAD][1] > peak[LEAD][0];
  const int more = tree->plan.levels - node->depth - 1 + LANE_INPUTS;
  int added = 0;
  for (int i = 0; i < 2; i++) {
    const int child = i == 0 ? !first : first;
    const double spread = least_spread(tree, &run->score, peak[WEIGHT][child]);
    const double bound = bound_of(tree, &run->score, peak[LEAD][child], spread);
    const int order = node->order + child;
    if (may_enter(self, bound, order) && order + more > run->finished_order) {
      pending[added++] =
          (parity_node){bound, spread, node->depth + 1, order, child, false};
    }
  }
  if (added > 0) {
    pending[added - 1].is_merged = !pending[added - 1].has_input;
  }
  return added;
}

static void leave_as_task(const parity_tree *tree, worker *self,
                          task_stack *stack, const parity_node *node,
                          const uint64_t *label) {
  const size_t label_bytes = tree->plan.words * sizeof *label;
  parity_task *job =
      task_push(stack, node->bound, node->order, sizeof *job + label_bytes,
                self->run->data->memory);
  if (job == NULL) {
    self->out_of_memory = true;
    return;
  }
  job->node = *node;
  memcpy(job->label, label, label_bytes);
  if (node->depth > 0) {
    set_input(&tree->plan, job->label, node->depth - 1, node->has_input);
  }
}

// Does the merges on the way down to a task's node.
static void resume_task(const parity_tree *tree, worker *self,
                        const parity_task *job) {
  parity_scratch *scratch = tree->scratch + self->number;
  memcpy(scratch->label, job->label, tree->plan.words * sizeof *job->label);
  double work = 0;
  for (int level = 0; level < job->node.depth; level++) {
    int32_t peak[CHANNELS][2];
    split_level(tree, scratch, level, false, peak);
    work += level_work(tree, level);
  }
  self->work += work;
  self->most_work += 4 * work;
}

static void enter(const parity_tree *tree, worker *self,
                  const parity_node *node) {
  const parity_scratch *scratch = tree->scratch + self->number;
  const parity_label label = {scratch->label, tree->plan.words};
  const int level = node->depth - 1;
  set_input(&tree->plan, scratch->label, level, node->has_input);
  if (!node->is_merged) {
    for (int i = 0; i < tree->root.channels; i++) {
      tree->root.lanes->merge(scratch->values[i], tree->plan.merges + level,
                              label);
    }
    self->work += level_work(tree, level) / 2;
  }
}

// Nodes get their owners at one depth, which is above the leaves unless the
// tree is tiny. A leaf above it is searched by every shard.
static bool owns_node(const parity_tree *tree, const worker *self,
                      const parity_node *node) {
  const parity_plan *plan = &tree->plan;
  const shard part = self->run->request->part;
  if (!is_shard(part)) {
    return true;
  }
  int depth = plan->levels - MOST_LEAF_INPUTS;
  depth = depth > LEAST_SHARD_DEPTH ? depth : LEAST_SHARD_DEPTH;
  depth = depth < MOST_SHARD_DEPTH ? depth : MOST_SHARD_DEPTH;
  if (node->depth != depth) {
    return true;
  }
  const uint64_t *label = tree->scratch[self->number].label;
  uint64_t path = 1;
  for (int level = 0; level < depth; level++) {
    const size_t input = (size_t)plan->input[plan->lane_inputs + level];
    path = 2 * path + (label[input / 64] >> input % 64 & 1);
  }
  return shard_owns(part, bits_mix(path));
}

static void run_parity_task(const void *plan, worker *self,
                            const void *details) {
  const parity_tree *tree = plan;
  const parity_task *job = details;
  parity_scratch *scratch = tree->scratch + self->number;
  if (scratch->pending == NULL &&
      !init_scratch(tree, scratch, self->run->data->memory)) {
    self->out_of_memory = true;
    return;
  }
  resume_task(tree, self, job);
  parity_node *pending = scratch->pending;
  pending[0] = job->node;
  int count = 1;
  while (count > 0 && !has_spent_share(self)) {
    const parity_node node = pending[--count];
    if (!may_enter(self, node.bound, node.order)) {
      continue;
    }
    const bool is_start = node.depth == job->node.depth;
    if (!is_start) {
      enter(tree, self, &node);
    }
    if (!owns_node(tree, self, &node)) {
      continue;
    }
    self->nodes++;
    if (is_leaf(tree, self, &node)) {
      search_leaf(tree, self, &node);
    } else {
      count += expand(tree, self, &node, node.has_input && !is_start,
                      pending + count);
    }
  }
  for (int i = 0; i < count; i++) {
    leave_as_task(tree, self, self->leftovers, pending + i, scratch->label);
  }
}

bool parity_tree_start(parity_tree *tree, search *run, stage *part) {
  arena *memory = run->data->memory;
  *tree = (parity_tree){0};
  *part = (stage){.run = run_parity_task, .plan = tree};
  tree->scratch =
      arena_alloc(memory, (size_t)run->data->threads, sizeof *tree->scratch);
  if (tree->scratch == NULL || !parity_plan_init(&tree->plan, run) ||
      !parity_values_init(&tree->root, &tree->plan, run) ||
      !init_scratch(tree, tree->scratch, memory)) {
    return false;
  }
  const parity_node root = {.bound = run->score.ceiling};
  leave_as_task(tree, main_worker(run), &part->open, &root,
                tree->scratch->label);
  return charge_meter(run, run->workers);
}

double parity_tree_most_work(const search *run) {
  const double rows = (double)run->y.rows;
  const double each = run->y.rows > 2048 ? 0.3 : 0.12;
  return parity_plan_work(run) +
         ldexp(each + rows * 1e-6, run->data->conditions.count);
}

double parity_tree_most_bytes(const search *run) {
  const double inputs = run->data->conditions.count;
  const double rows = (double)run->y.rows;
  const double groups = fmin(rows, ldexp(1, (int)inputs - LANE_INPUTS));
  const double channels = run->score.kind == SCORE_CORRELATION ? 2 : 1;
  const double values = channels * (1 + 2 * run->data->threads) + 1;
  return rows * (100 + inputs / 4) + groups * values * LANE_COUNT * 4;
}
