#include "sparse.h"

#include <string.h>

#include "base/bits.h"
#include "sparse_fit.h"

enum {
  MOVES_A_ROUND = 6,
  MOST_ROUNDS = 100,
  MOST_PASSES = 8,
  MOST_SWEEPS = 200
};

// Allocates until the first failure, after which `*has_memory` is false.
static void *take(arena *memory, bool *has_memory, size_t count, size_t size) {
  void *block = *has_memory ? arena_alloc(memory, count, size) : NULL;
  *has_memory = block != NULL;
  return block;
}

static bool allocate(sparse_fit *fit) {
  arena *memory = fit->data->memory;
  const size_t terms = (size_t)fit->most_terms;
  const size_t candidates = (size_t)fit->most_candidates;
  const size_t padded = 64 * fit->words;
  const size_t set_bytes = fit->words * sizeof(uint64_t);
  bool ok = true;
  fit->sums = take(memory, &ok, (size_t)fit->problem.sums, sizeof(sparse_sum));
  for (int i = 0; ok && i < fit->problem.sums; i++) {
    sparse_sum *sum = fit->sums + i;
    sum->count = 1;
    sum->terms = take(memory, &ok, terms, sizeof(term));
    sum->coefficient = take(memory, &ok, terms, sizeof(double));
    sum->link = take(memory, &ok, padded, sizeof(double));
    sum->candidates = take(memory, &ok, candidates, sizeof(term));
  }
  fit->offset = take(memory, &ok, padded, sizeof(double));
  fit->term_rows = take(memory, &ok, terms, set_bytes);
  fit->patterns =
      take(memory, &ok, padded, fit->pattern_words * sizeof(uint64_t));
  fit->inverse = take(memory, &ok, terms * terms, sizeof(double));
  fit->gradient = take(memory, &ok, terms, sizeof(double));
  fit->term_weight = take(memory, &ok, terms, sizeof(double));
  fit->step = take(memory, &ok, terms, sizeof(double));
  fit->row_weight = take(memory, &ok, padded, sizeof(double));
  fit->row_gradient = take(memory, &ok, padded, sizeof(double));
  fit->row_curvature = take(memory, &ok, padded, sizeof(double));
  fit->all_rows = take(memory, &ok, 1, set_bytes);
  fit->active = take(memory, &ok, 1, set_bytes);
  fit->active_list = take(memory, &ok, padded, sizeof(int32_t));
  fit->curvature = take(memory, &ok, padded, sizeof(int32_t));
  fit->moves = take(memory, &ok, candidates, sizeof(move));
  fit->tile_rows = take(memory, &ok, TILE_WIDTH, set_bytes);
  fit->spare_rows = take(memory, &ok, 1, set_bytes);
  fit->cross = take(memory, &ok, terms * TILE_WIDTH, sizeof(int32_t));
  fit->singles = take(memory, &ok, 64 * fit->pattern_words, sizeof(int32_t));
  fit->tile = take(memory, &ok, TILE_SCRATCH_BYTES, 1);
  fit->by_term = take(memory, &ok, 2 * terms * TILE_WIDTH, sizeof(double));
  fit->seen = take(memory, &ok, fit->seen_mask + 1, sizeof(uint64_t));
  fit->saved.terms = take(memory, &ok, terms, sizeof(term));
  fit->saved.coefficient = take(memory, &ok, terms, sizeof(double));
  for (int i = 0; i < 2; i++) {
    fit->by_row[i] = take(memory, &ok, padded, sizeof(double));
    fit->by_slot[i] =
        take(memory, &ok, (size_t)fit->data->conditions.count, sizeof(slopes));
  }
  return ok;
}

static void take_weights(sparse_fit *fit) {
  const double *weight = fit->problem.weight;
  double total = 0;
  for (size_t row = 0; row < fit->rows; row++) {
    total += weight[row];
  }
  int exponent = 0;
  (void)frexp(total, &exponent);
  fit->quantum = ldexp(1, exponent - 46);
  bits_fill(fit->all_rows, fit->rows);
  for (size_t row = 0; row < fit->rows; row++) {
    fit->row_weight[row] =
        round_whole(weight[row] / fit->quantum) * fit->quantum;
    fit->total_weight += fit->row_weight[row];
    if (fit->row_weight[row] > 0) {
      bits_set(fit->active, row);
      fit->active_list[fit->active_count++] = (int32_t)row;
    }
  }
}

sparse_fit *sparse_new(const search_data *data, const sparse_problem *problem,
                       meter_listener listener) {
  sparse_fit *fit = arena_alloc(data->memory, 1, sizeof *fit);
  if (fit == NULL) {
    return NULL;
  }
  // Besides the rules there is the intercept, and one on trial for a swap.
  const int terms = (problem->max_rules + 2 + 7) / 8 * 8;
  *fit =
      (sparse_fit){.data = data,
                   .problem = *problem,
                   .clock = meter_start(
                       (meter_limits){INFINITY, INFINITY, INFINITY}, listener),
                   .rows = data->conditions.rows,
                   .words = data->conditions.words,
                   .most_terms = terms,
                   .most_candidates = 128 + (int)problem->given_count +
                                      SEARCHED_RULES * problem->max_order +
                                      terms * (5 * problem->max_order + 12),
                   .pattern_words = bits_words((size_t)terms) + 1,
                   .seen_mask = 255,
                   .bins = data->layout};
  while (fit->seen_mask < 2 * (size_t)(terms + fit->most_candidates)) {
    fit->seen_mask = 2 * fit->seen_mask + 1;
  }
  const bool has_bins = data->has_layout && data->layout.kind == LAYOUT_BINS;
  if (!allocate(fit) ||
      !(has_bins ||
        count_layout_init(&fit->bins, &data->conditions, data->kernels,
                          LAYOUT_BINS, data->memory, &fit->clock))) {
    return NULL;
  }
  take_weights(fit);
  return fit;
}

void sparse_start_with(sparse_fit *fit, int number, rule r) {
  sparse_sum *sum = fit->sums + number;
  if (sparse_size(fit) < fit->problem.max_rules) {
    sum->terms[sum->count++] = term_of(r);
  }
}

int sparse_size(const sparse_fit *fit) {
  int rules = 0;
  for (int i = 0; i < fit->problem.sums; i++) {
    rules += fit->sums[i].count - 1;
  }
  return rules;
}

// With the other classes fixed, one class is a logistic model with this offset.
static double offset_of(const sparse_fit *fit, const sparse_sum *sum,
                        size_t row) {
  const sparse_sum *end = fit->sums + fit->problem.sums;
  double largest = -INFINITY;
  for (const sparse_sum *other = fit->sums; other < end; other++) {
    largest =
        other != sum && other->link[row] > largest ? other->link[row] : largest;
  }
  double total = 0;
  for (const sparse_sum *other = fit->sums; other < end; other++) {
    total += other == sum ? 0 : exp(other->link[row] - largest);
  }
  return -largest - log(total);
}

// Takes up a sum, and refits it. Returns whether any coefficient moved.
static bool turn_to(sparse_fit *fit, int number, double tolerance) {
  fit->sum = fit->sums + number;
  fit->target = fit->problem.target + (size_t)number * fit->rows;
  for (size_t row = 0; fit->problem.sums > 1 && row < fit->rows; row++) {
    fit->offset[row] = offset_of(fit, fit->sum, row);
  }
  load_terms(fit);
  return refit(fit, tolerance);
}

static void sweep(sparse_fit *fit, double tolerance, int most_sweeps) {
  bool has_moved = true;
  for (int i = 0; i < most_sweeps && has_moved; i++) {
    has_moved = false;
    for (int number = 0; number < fit->problem.sums; number++) {
      has_moved |= turn_to(fit, number, tolerance);
    }
  }
}

// A round that makes hardly a move is the last: the next penalty looks again.
static bool improve_sum(sparse_fit *fit, bool is_first_pass) {
  int made = MOVES_A_ROUND;
  for (int round = 0; made > 1 && round < MOST_ROUNDS; round++) {
    start_proposals(fit);
    propose_given(fit);
    propose_neighbours(fit);
    if (fit->problem.given_count == 0 &&
        !propose_searched(fit, is_first_pass && round == 0)) {
      return false;
    }
    made = make_moves(fit, MOVES_A_ROUND);
    made += drop_weak_terms(fit);
  }
  return true;
}

bool sparse_descend(sparse_fit *fit, sparse_penalty penalty) {
  const int most = fit->problem.max_rules;
  const double tolerance = penalty.cost / 100;
  fit->penalty = penalty;
  // The sums share the free places equally, and go round again for any that
  // one of them left and another wants.
  bool wants_more = true;
  for (int pass = 0; wants_more && (pass == 0 || sparse_size(fit) < most) &&
                     pass < MOST_PASSES;
       pass++) {
    const int even = (most - sparse_size(fit)) / fit->problem.sums;
    const int share = even > 1 ? even : 1;
    wants_more = false;
    for (int number = 0; number < fit->problem.sums; number++) {
      turn_to(fit, number, tolerance);
      fit->room =
          fit->sum->count + (sparse_size(fit) + share <= most ? share : 0);
      if (!improve_sum(fit, pass == 0)) {
        return false;
      }
      wants_more |= fit->sum->count == fit->room;
    }
  }
  if (fit->problem.sums > 1) {
    sweep(fit, tolerance, 5);
  }
  fit->stage++;
  return true;
}

double sparse_cost(const sparse_fit *fit) {
  double cost = 0;
  for (int i = 0; i < fit->problem.sums; i++) {
    cost += sum_cost(fit, fit->sums + i);
  }
  return cost;
}

double sparse_loss(const sparse_fit *fit, const double *targets,
                   const double *weight) {
  const bool has_offsets = fit->problem.sums > 1;
  double loss = 0;
  for (int i = 0; i < fit->problem.sums; i++) {
    const sparse_sum *sum = fit->sums + i;
    for (size_t row = 0; row < fit->rows; row++) {
      // Of several classes, a row's loss is that of the class it is in.
      const double target = targets[(size_t)i * fit->rows + row];
      const double share = weight[row] * (has_offsets ? target : 1);
      if (share > 0) {
        const double offset = has_offsets ? offset_of(fit, sum, row) : 0;
        slopes unused;
        loss +=
            share * row_loss(fit->problem.is_logistic, sum->link[row] + offset,
                             has_offsets ? 1 : target, &unused);
      }
    }
  }
  return loss;
}

void sparse_polish(sparse_fit *fit) {
  sweep(fit, 1e-13 * fit->total_weight, MOST_SWEEPS);
}

const sparse_sum *sparse_sum_of(const sparse_fit *fit, int number) {
  return fit->sums + number;
}

sparse_stop sparse_stop_of(const sparse_fit *fit) {
  return fit->stop;
}
