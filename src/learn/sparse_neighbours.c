// Candidates near the model: the best single conditions, and each term with one
// condition dropped, moved to the next threshold, replaced or added. They cost
// one pass over a term's rows, far less than a search of that order.

#include <string.h>

#include "base/bits.h"
#include "sparse_fit.h"

enum { SINGLE_CANDIDATES = 40 };

// The slopes of each slot among some rows go to `by_slot`; returns their total.
static slopes scan(sparse_fit *fit, const uint64_t *rows,
                   const double *gradient, slopes *by_slot) {
  const count_layout *bins = &fit->bins;
  memset(by_slot, 0, (size_t)bins->slots * sizeof *by_slot);
  slopes total = {0, 0};
  size_t visited = 0;
  for (size_t w = 0; w < fit->words; w++) {
    for (uint64_t word = rows[w] & fit->active[w]; word; word &= word - 1) {
      const size_t row = 64 * w + bits_lowest(word);
      const slopes own = {gradient[row], fit->row_curvature[row]};
      const int32_t *end = bins->bin + bins->first_bin[row + 1];
      for (const int32_t *bin = bins->bin + bins->first_bin[row]; bin < end;
           bin++) {
        by_slot[*bin].gradient += own.gradient;
        by_slot[*bin].curvature += own.curvature;
      }
      total.gradient += own.gradient;
      total.curvature += own.curvature;
      visited++;
    }
  }
  for (int slot = 1; slot < bins->slots; slot++) {
    if (bins->chain_start[slot] != slot) {
      by_slot[slot].gradient += by_slot[slot - 1].gradient;
      by_slot[slot].curvature += by_slot[slot - 1].curvature;
    }
  }
  fit->clock.work +=
      (double)visited * (5 + bins->bins_a_row) + 5.0 * bins->slots;
  meter_tick(&fit->clock);
  return total;
}

static slopes slopes_without(slopes whole, slopes part) {
  return (slopes){whole.gradient - part.gradient,
                  whole.curvature - part.curvature};
}

// The gain of a term for `part`, in a model that has one for `whole`.
static double gain_within(const sparse_fit *fit, slopes part, slopes whole) {
  const double share = part.curvature / (whole.curvature + 1e-300);
  return gain_of(fit, part.gradient - share * whole.gradient,
                 fabs(part.curvature * (1 - share)));
}

static term extended(term t, int32_t literal) {
  t.literal[t.order++] = literal;
  return t;
}

static term shortened(term t, int position) {
  t.literal[position] = t.literal[--t.order];
  return t;
}

// The best slot of each chain competes, so that near-copies do not fill the
// list.
static void propose_singles(sparse_fit *fit, const slopes *by_slot,
                            slopes all) {
  const count_layout *bins = &fit->bins;
  double gain[SINGLE_CANDIDATES];
  int32_t literal[SINGLE_CANDIDATES];
  int count = 0;
  for (int slot = 0; slot < bins->slots;) {
    int best = slot;
    double best_gain = -1;
    for (const int start = slot;
         slot < bins->slots && bins->chain_start[slot] == start; slot++) {
      const double own = gain_within(fit, by_slot[slot], all);
      best = own > best_gain ? slot : best;
      best_gain = own > best_gain ? own : best_gain;
    }
    if (count == SINGLE_CANDIDATES && best_gain <= gain[count - 1]) {
      continue;
    }
    count += count < SINGLE_CANDIDATES;
    int to = count - 1;
    for (; to > 0 && gain[to - 1] < best_gain; to--) {
      gain[to] = gain[to - 1];
      literal[to] = literal[to - 1];
    }
    gain[to] = best_gain;
    literal[to] = bins->literal[best];
  }
  for (int i = 0; i < count; i++) {
    propose(fit, (term){BASIS_AND, 1, {literal[i]}});
  }
}

// Proposes the best AND of `parent` with one more literal other than `known`.
// `by_slot` and `rows` are the parent's, and `whole` is a term of the model.
static void propose_best_child(sparse_fit *fit, term parent, int32_t known,
                               const slopes *by_slot, slopes rows,
                               slopes whole) {
  int32_t best = -1;
  double best_gain = 0;
  for (int slot = 0; slot < fit->bins.slots; slot++) {
    for (int negated = 0; negated < 2; negated++) {
      const int32_t literal = fit->bins.literal[slot] ^ negated;
      const double gain = gain_within(
          fit, negated ? slopes_without(rows, by_slot[slot]) : by_slot[slot],
          whole);
      if (gain > best_gain && literal != known) {
        best = literal;
        best_gain = gain;
      }
    }
  }
  if (best >= 0) {
    propose(fit, extended(parent, best));
    propose(fit, extended(parent, best ^ 1));
  }
}

static void propose_extensions(sparse_fit *fit, int number, slopes all) {
  term parent = fit->sum->terms[number];
  slopes *by_slot = fit->by_slot[1];
  const slopes rows = scan(fit, fit->term_rows + (size_t)number * fit->words,
                           fit->row_gradient, by_slot);
  propose_best_child(fit, parent, -1, by_slot, rows, rows);
  if (parent.order == 1) {
    const slopes others = slopes_without(all, rows);
    for (int slot = 0; slot < fit->bins.slots; slot++) {
      by_slot[slot] = slopes_without(fit->by_slot[0][slot], by_slot[slot]);
    }
    parent.literal[0] ^= 1;
    propose_best_child(fit, parent, -1, by_slot, others, others);
  }
}

// On the gradients that the model would have without the term.
static void propose_replacements(sparse_fit *fit, int number, slopes all) {
  const term own = fit->sum->terms[number];
  const double *line = inverse_line(fit, number);
  const double change = fit->sum->coefficient[number] / line[number];
  double *gradient = fit->by_row[0];
  sum_terms(fit, line, gradient);
  for (size_t row = 0; row < fit->rows; row++) {
    gradient[row] = fit->row_gradient[row] +
                    fit->row_curvature[row] * change * gradient[row];
  }
  for (int i = 0; i < own.order; i++) {
    const term parent = shortened(own, i);
    term_rows(fit, &parent, fit->tile_rows);
    const slopes rows = scan(fit, fit->tile_rows, gradient, fit->by_slot[1]);
    propose_best_child(fit, parent, own.literal[i], fit->by_slot[1], rows, all);
  }
}

static void propose_small_changes(sparse_fit *fit, term own) {
  const condition_set *set = &fit->data->conditions;
  for (int i = 0; i < own.order; i++) {
    const term parent = shortened(own, i);
    const int condition = literal_condition(own.literal[i]);
    propose(fit, parent);
    for (int next = condition - 1; next <= condition + 1; next += 2) {
      if (next >= 0 && next < set->count &&
          set->column[next] == set->column[condition]) {
        propose(fit,
                extended(parent,
                         literal_of(next, literal_negated(own.literal[i]))));
      }
    }
  }
}

// A short XOR may only stand in for one of the ANDs of its conditions.
static void propose_other_bases(sparse_fit *fit, term own) {
  term other = own;
  other.basis = own.basis == BASIS_XOR ? BASIS_AND : BASIS_XOR;
  const int patterns = own.basis == BASIS_XOR ? 1 << own.order : 1;
  for (int pattern = 0; own.order <= 3 && pattern < patterns; pattern++) {
    for (int i = 0; i < own.order; i++) {
      other.literal[i] = own.literal[i] ^ (pattern >> i & 1);
    }
    propose(fit, other);
  }
}

void propose_neighbours(sparse_fit *fit) {
  const slopes all = scan(fit, fit->active, fit->row_gradient, fit->by_slot[0]);
  propose_singles(fit, fit->by_slot[0], all);
  for (int number = 1; number < fit->sum->count; number++) {
    const term own = fit->sum->terms[number];
    propose_small_changes(fit, own);
    propose_other_bases(fit, own);
    if (own.basis == BASIS_AND && own.order < fit->problem.max_order) {
      propose_extensions(fit, number, all);
    }
    if (own.basis == BASIS_AND && own.order > 1) {
      propose_replacements(fit, number, all);
    }
  }
}
