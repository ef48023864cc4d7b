// The list of candidates, and those that the exact search gives.

#include <string.h>

#include "base/bits.h"
#include "sparse_fit.h"

// The searches of one order may use this much work, and beyond it half as much
// as the rest of the fitting. A costly one so runs only every few penalties.
static const double FREE_SEARCH_WORK = 1e6;
enum { STAGES_BETWEEN_SEARCHES = 4 };

static uint64_t hash_of(const term *t) {
  uint64_t hash = t->basis;
  for (int i = 0; i < t->order; i++) {
    hash = hash * 0x9e3779b97f4a7c15 + (uint64_t)t->literal[i] + 1;
  }
  return bits_mix(hash) | 1;
}

// False if it was known. A clash of hashes would only lose a candidate.
static bool mark_seen(const sparse_fit *fit, const term *t) {
  const uint64_t hash = hash_of(t);
  size_t at = (size_t)(hash >> 1) & fit->seen_mask;
  for (; fit->seen[at] != 0; at = (at + 1) & fit->seen_mask) {
    if (fit->seen[at] == hash) {
      return false;
    }
  }
  fit->seen[at] = hash;
  return true;
}

void start_proposals(sparse_fit *fit) {
  const sparse_sum *sum = fit->sum;
  memset(fit->seen, 0, (fit->seen_mask + 1) * sizeof *fit->seen);
  for (int j = 0; j < sum->count; j++) {
    mark_seen(fit, sum->terms + j);
  }
  for (int j = 0; j < sum->candidate_count; j++) {
    mark_seen(fit, sum->candidates + j);
  }
}

// A rule and its opposite are one term: the intercept makes up the difference.
// False for a rule that repeats a condition.
static bool normalise(term *t) {
  const bool drops_negations = t->basis == BASIS_XOR || t->order == 1;
  for (int i = 0; i < t->order; i++) {
    int32_t literal = t->literal[i] ^ (t->basis == BASIS_OR);
    literal &= drops_negations ? ~1 : ~0;
    int to = i;
    for (; to > 0 && t->literal[to - 1] > literal; to--) {
      t->literal[to] = t->literal[to - 1];
    }
    t->literal[to] = literal;
  }
  t->basis = t->basis == BASIS_XOR && t->order > 1 ? BASIS_XOR : BASIS_AND;
  for (int i = 1; i < t->order; i++) {
    if (literal_condition(t->literal[i]) ==
        literal_condition(t->literal[i - 1])) {
      return false;
    }
  }
  return true;
}

term term_of(rule r) {
  term t = {.basis = r.basis, .order = r.order};
  memcpy(t.literal, r.literal, (size_t)r.order * sizeof *t.literal);
  normalise(&t);
  return t;
}

void propose(sparse_fit *fit, term t) {
  sparse_sum *sum = fit->sum;
  const bool *basis = fit->problem.basis;
  const bool is_allowed =
      t.order == 1 ||
      (t.basis == BASIS_XOR ? basis[BASIS_XOR]
                            : basis[BASIS_AND] || basis[BASIS_OR]);
  if (t.order > 0 && is_allowed &&
      sum->candidate_count < fit->most_candidates && normalise(&t) &&
      mark_seen(fit, &t)) {
    sum->candidates[sum->candidate_count++] = t;
  }
}

void propose_given(sparse_fit *fit) {
  for (size_t i = 0; i < fit->problem.given_count; i++) {
    propose(fit, term_of(fit->problem.given[i]));
  }
}

// With these, a rule's correlation ranks it by its gain with the other terms
// fixed. What is added to the curvature does what gain_of()'s damping does.
static void fill_residuals(const sparse_fit *fit) {
  double *residual = fit->by_row[0];
  double *weight = fit->by_row[1];
  for (size_t row = 0; row < fit->rows; row++) {
    const double gradient = fit->row_gradient[row];
    weight[row] = fit->row_curvature[row] +
                  (fit->problem.is_logistic ? 0.1 * fabs(gradient) : 0);
    residual[row] = weight[row] > 0 ? gradient / weight[row] : 0;
  }
}

// Each order has a search of its own, or the longest rules would fill the list.
static bool search_order(sparse_fit *fit, int order) {
  meter_limits *limits = &fit->problem.search_limits;
  search_request request = {.top = SEARCHED_RULES,
                            .min_order = order,
                            .max_order = order,
                            .score = SCORE_CORRELATION,
                            .negations = true};
  memcpy(request.basis, fit->problem.basis, sizeof request.basis);
  fill_residuals(fit);
  meter spent = meter_start(*limits, fit->clock.listener);
  search_result result;
  if (!search_run(fit->data, &request, fit->by_row[0], fit->by_row[1], &spent,
                  &result)) {
    return false;
  }
  for (size_t i = 0; i < result.count; i++) {
    fit->sum->searched[order][i] = term_of(result.found[i].rule);
  }
  if (!result.exact) {
    fit->stop = (sparse_stop){spent.stop, order};
  }
  search_release(fit->data, &result);
  limits->nodes -= spent.nodes;
  limits->seconds -= meter_seconds(&spent);
  fit->search_work[order] += spent.work + 100 * (double)fit->rows + 5e4;
  return true;
}

bool propose_searched(sparse_fit *fit, bool is_first_round) {
  const double allowed = FREE_SEARCH_WORK + fit->clock.work / 2;
  for (int order = 2; order <= fit->problem.max_order; order++) {
    // High orders wait until the plainest effects are out of the residuals.
    const int stage = fit->stage - (order > 2);
    const bool is_due = is_first_round && stage % STAGES_BETWEEN_SEARCHES == 0;
    // What stopped one search would stop the next, and those of higher orders.
    const bool is_too_costly =
        fit->stop.reason != STOP_NONE && order >= fit->stop.order;
    if (stage >= 0 && !is_too_costly &&
        (is_due || fit->search_work[order] < allowed) &&
        !search_order(fit, order)) {
      return false;
    }
    for (int i = 0; i < SEARCHED_RULES; i++) {
      propose(fit, fit->sum->searched[order][i]);
    }
  }
  return true;
}
