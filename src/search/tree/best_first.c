#include "best_first.h"

#include <math.h>
#include <string.h>

#include "best_first_node.h"
#include "search/offer.h"

typedef struct {
  basis_kind basis;
  bool has_rows;
  node_rows rows;
  uint64_t label[]; // the free digits, then the digits that are 1
} region;

typedef struct {
  double bound;
  int32_t free_digits;
  int32_t ones;
  uint64_t number; // in the order made
  region *node;
} queue_entry;

typedef struct {
  search *run;
  arena *memory;
  splitter split;
  size_t words;
  node_rows root;
  group *spare[3];
  uint64_t *free; // while rows are recomputed
  queue_entry *queue;
  size_t count;
  size_t capacity;
  uint64_t made;
  uint64_t roots;
  search_trace *trace; // may be NULL
} frontier;

// The thesis's tie order: fewer free digits, then fewer 1s.
static bool goes_before(const queue_entry *a, const queue_entry *b) {
  if (a->bound != b->bound) {
    return a->bound > b->bound;
  }
  if (a->free_digits != b->free_digits) {
    return a->free_digits < b->free_digits;
  }
  return a->ones != b->ones ? a->ones < b->ones : a->number < b->number;
}

static void enqueue(frontier *f, queue_entry entry) {
  size_t at = f->count++;
  for (; at > 0 && goes_before(&entry, f->queue + (at - 1) / 2);
       at = (at - 1) / 2) {
    f->queue[at] = f->queue[(at - 1) / 2];
  }
  f->queue[at] = entry;
}

static queue_entry dequeue(frontier *f) {
  const queue_entry front = f->queue[0];
  const queue_entry last = f->queue[--f->count];
  size_t at = 0;
  for (size_t child = 1; child < f->count; child = 2 * at + 1) {
    child += child + 1 < f->count &&
             goes_before(f->queue + child + 1, f->queue + child);
    if (!goes_before(f->queue + child, &last)) {
      break;
    }
    f->queue[at] = f->queue[child];
    at = child;
  }
  f->queue[at] = last;
  return front;
}

static void drop_rows(const frontier *f, region *node) {
  if (node->has_rows) {
    arena_free(f->memory, node->rows.groups);
    node->has_rows = false;
  }
}

// Labels must be kept and rows need not, so rows make way.
static void *grow_or_evict(const frontier *f, void *block, size_t count,
                           size_t size) {
  void *larger = arena_grow(f->memory, block, count, size);
  if (larger != NULL) {
    return larger;
  }
  for (size_t i = 0; i < f->count; i++) {
    drop_rows(f, f->queue[i].node);
  }
  return arena_grow(f->memory, block, count, size);
}

// Queues a region with a copy of `label`, and with its rows while memory is
// plentiful (section 3.1.4). NULL without memory.
static region *add_region(frontier *f, basis_kind basis, const uint64_t *label,
                          node_rows rows, queue_entry entry) {
  if (f->count == f->capacity) {
    const size_t capacity = f->capacity + f->capacity / 2 + 64;
    queue_entry *queue = grow_or_evict(f, f->queue, capacity, sizeof *queue);
    if (queue == NULL) {
      return NULL;
    }
    f->queue = queue;
    f->capacity = capacity;
  }
  const size_t label_bytes = 2 * f->words * sizeof *label;
  region *node = grow_or_evict(f, NULL, 1, sizeof *node + label_bytes);
  if (node == NULL) {
    return NULL;
  }
  node->basis = basis;
  node->rows = rows;
  memcpy(node->label, label, label_bytes);
  if (entry.free_digits > 0 && arena_room(f->memory) > f->memory->limit / 4) {
    node->rows.groups = arena_alloc(f->memory, rows.count, sizeof(group));
    node->has_rows = node->rows.groups != NULL;
  }
  if (node->has_rows) {
    memcpy(node->rows.groups, rows.groups, rows.count * sizeof(group));
  }
  entry.number = f->made++;
  entry.node = node;
  enqueue(f, entry);
  return node;
}

static node_rows recompute_rows(frontier *f, const region *node) {
  node_rows rows = f->root;
  bits_fill(f->free, f->split.inputs);
  int turn = 0;
  for (size_t digit = 0; digit < f->split.inputs; digit++) {
    if (!bits_get(node->label, digit)) {
      index_groups(&f->split.index, rows.groups, rows.count, f->free);
      rows = set_digit(&f->split, node->basis, rows, digit,
                       bits_get(node->label + f->words, digit), f->spare[turn]);
      bits_flip(f->free, digit);
      turn = !turn;
    }
  }
  return rows;
}

static double strength_of_bound(const frontier *f, double bound) {
  return strength_bound(&f->run->score, bound / 2, 0);
}

// Each step makes two regions, so a region's number tells which step made it.
static int64_t origin_of(const frontier *f, queue_entry entry) {
  return (int64_t)entry.number - (int64_t)f->roots;
}

// Room in the trace for one more step. False without memory.
static bool reserve_step(const frontier *f) {
  search_trace *trace = f->trace;
  if (trace->count == trace->capacity) {
    const size_t capacity = trace->capacity + trace->capacity / 2 + 64;
    trace_step *steps = grow_or_evict(f, trace->steps, capacity, sizeof *steps);
    if (steps == NULL) {
      return false;
    }
    trace->steps = steps;
    trace->capacity = capacity;
  }
  return true;
}

static void record_step(const frontier *f, queue_entry entry, size_t digit,
                        const double *child_bound) {
  f->trace->steps[f->trace->count++] =
      (trace_step){.origin = origin_of(f, entry),
                   .bound = strength_of_bound(f, entry.bound),
                   .child_bound = {strength_of_bound(f, child_bound[0]),
                                   strength_of_bound(f, child_bound[1])},
                   .digit = (int32_t)digit,
                   .basis = entry.node->basis};
}

static void record_found(const frontier *f, queue_entry entry) {
  if (f->trace != NULL) {
    const int64_t origin = origin_of(f, entry);
    f->trace->steps[origin / 2].is_found[origin % 2] = true;
  }
}

// False without memory.
static bool expand(frontier *f, queue_entry entry) {
  if (f->trace != NULL && !reserve_step(f)) {
    return false;
  }
  region *node = entry.node;
  const node_rows rows = node->has_rows ? node->rows : recompute_rows(f, node);
  index_groups(&f->split.index, rows.groups, rows.count, node->label);
  const size_t digit = choose_digit(&f->split, node->basis, rows);
  queue_entry next = {.free_digits = entry.free_digits - 1, .ones = entry.ones};
  double child_bound[2];
  for (int is_one = 0; is_one < 2; is_one++, next.ones++) {
    const node_rows child_rows =
        set_digit(&f->split, node->basis, rows, digit, is_one, f->spare[2]);
    child_bound[is_one] = rows_bound(child_rows, next.free_digits == 0);
    next.bound = child_bound[is_one];
    region *child = add_region(f, node->basis, node->label, child_rows, next);
    if (child == NULL) {
      return false;
    }
    bits_flip(child->label, digit);
    if (is_one) {
      bits_set(child->label + f->words, digit);
    }
  }
  if (f->trace != NULL) {
    record_step(f, entry, digit, child_bound);
  }
  f->run->spent->nodes++;
  f->run->spent->work += 300 + (double)rows.count * (20 + next.free_digits);
  return true;
}

// Offers the region's function that has no more inputs than its label's 1s.
static void offer_label(const frontier *f, const region *node) {
  worker *self = main_worker(f->run);
  int order = 0;
  for (size_t digit = 0; digit < f->split.inputs; digit++) {
    if (bits_get(node->label + f->words, digit)) {
      self->draft[order++] = literal_of((int)digit, false);
    }
  }
  offer_rule(self, (rule){node->basis, order, self->draft});
}

static void free_region(const frontier *f, region *node) {
  drop_rows(f, node);
  arena_free(f->memory, node);
}

static bool make_root(frontier *f) {
  tally *sums = NULL;
  size_t count = 0;
  if (!group_rows(&f->split.index, f->run, &f->root.groups, &sums, &count)) {
    return false;
  }
  for (size_t i = 0; i < count; i++) {
    f->root.groups[f->root.count] = f->root.groups[i];
    f->root.groups[f->root.count].value = sums[i].signal;
    f->root.count += sums[i].signal != 0;
  }
  const size_t inputs = f->split.inputs;
  double *by_digit = arena_alloc(f->memory, inputs, 4 * sizeof *by_digit);
  group *spare = arena_alloc(f->memory, count, 3 * sizeof *spare);
  f->free = arena_alloc(f->memory, f->words, 2 * sizeof *f->free);
  if (by_digit == NULL || spare == NULL || f->free == NULL) {
    return false;
  }
  f->split.change[0] = by_digit;
  f->split.change[1] = by_digit + inputs;
  f->split.true_sum = by_digit + 2 * inputs;
  f->split.true_size = by_digit + 3 * inputs;
  for (size_t i = 0; i < 3; i++) {
    f->spare[i] = spare + i * count;
  }
  return true;
}

static bool queue_roots(frontier *f) {
  bits_fill(f->free, f->split.inputs);
  const queue_entry entry = {.bound = rows_bound(f->root, false),
                             .free_digits = (int32_t)f->split.inputs};
  for (int basis = 0; basis < BASIS_COUNT; basis++) {
    if (f->run->request->basis[basis] &&
        !add_region(f, (basis_kind)basis, f->free, f->root, entry)) {
      return false;
    }
  }
  f->roots = f->made;
  return true;
}

// True when it has the rules wanted, or all that there are.
static bool take_best(frontier *f) {
  search *run = f->run;
  const basis_kind first = first_basis(run->request);
  size_t found = 0;
  while (found < run->request->top && f->count > 0) {
    if (f->queue->free_digits > 0 && !meter_allows_more(run->spent)) {
      return false;
    }
    const queue_entry entry = dequeue(f);
    if (entry.free_digits == 0) {
      offer_label(f, entry.node);
      record_found(f, entry);
      found += entry.ones > 1 || entry.node->basis == first;
    } else if (!expand(f, entry)) {
      run->workers->out_of_memory = true;
    }
    free_region(f, entry.node);
    if (run->workers->out_of_memory) {
      leave_open(run, strength_of_bound(f, entry.bound));
      return meter_stop(run->spent, STOP_MEMORY);
    }
  }
  return true;
}

// A stopped search may have reached no leaf, so it offers what is at hand.
static void offer_after_stop(frontier *f) {
  search *run = f->run;
  if (f->count > 0) {
    leave_open(run, strength_of_bound(f, f->queue->bound));
  }
  const size_t offered = run->request->top + 1000;
  for (size_t i = 0; i < f->count; i++) {
    drop_rows(f, f->queue[i].node);
    if (i >= offered) {
      free_region(f, f->queue[i].node);
    }
  }
  run->workers->out_of_memory = false;
  for (size_t i = 0; i < f->count && i < offered; i++) {
    offer_label(f, f->queue[i].node);
  }
  offer_lowest_orders(run);
}

void search_best_first(search *run) {
  const size_t inputs = (size_t)run->data->conditions.count;
  frontier f = {.run = run,
                .memory = run->data->memory,
                .split = {.inputs = inputs},
                .words = bits_words(inputs),
                .trace = run->request->trace};
  if (!make_root(&f) || !queue_roots(&f)) {
    meter_stop(run->spent, STOP_MEMORY);
    leave_open(run, run->score.ceiling);
  } else if (take_best(&f)) {
    run->finished_order = run->request->max_order;
    return;
  }
  offer_after_stop(&f);
}
