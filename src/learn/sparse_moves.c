// Adding, dropping and swapping terms. Each move is first estimated on the
// quadratic model of the loss, with the other coefficients free to follow, and
// is kept only if refitting confirms it.

#include <string.h>

#include "sparse_fit.h"

// Between proposals, only this many of the best candidates are kept.
enum { KEPT_CANDIDATES = TILE_WIDTH, MOST_FAILURES = 4 };

// A move must be worth this share of a rule's cost, so that descent ends.
static double least_gain(const sparse_fit *fit) {
  return 0.02 * fit->penalty.cost;
}

// The candidates of one tile, each regressed on the terms: `by_term` gets the
// coefficients, and what is left over goes to `curvature` and `gradient`.
static void project_tile(sparse_fit *fit, double *curvature, double *gradient) {
  const int terms = fit->sum->count;
  cross_curvature(fit, terms, fit->pattern_words - 1);
  double *cross = fit->by_term + (size_t)fit->most_terms * TILE_WIDTH;
  for (int i = 0; i < terms * TILE_WIDTH; i++) {
    cross[i] = fit->cross[i] * fit->curvature_unit;
  }
  for (int c = 0; c < TILE_WIDTH; c++) {
    curvature[c] = cross[c]; // with the intercept
    gradient[c] = 0;
  }
  for (int i = 0; i < terms; i++) {
    double *line = fit->by_term + (size_t)i * TILE_WIDTH;
    memset(line, 0, TILE_WIDTH * sizeof *line);
    for (int j = 0; j < terms; j++) {
      add_multiple(line, cross + (size_t)j * TILE_WIDTH,
                   inverse_line(fit, i)[j], TILE_WIDTH);
    }
    for (int c = 0; c < TILE_WIDTH; c++) {
      curvature[c] -= line[c] * cross[i * TILE_WIDTH + c];
      gradient[c] -= line[c] * fit->gradient[i];
    }
  }
  fit->clock.work += 20.0 * terms * (terms + 10);
}

// Far out the logistic loss is flat, and climbs much faster on the way back
// than its curvature there says.
static double steepening(const sparse_fit *fit, double change) {
  const double square = change * change / 9;
  return fit->problem.is_logistic ? 1 + square * square : 1;
}

// Dropping a term costs its coefficient squared over twice its variance.
static move judge(const sparse_fit *fit, const term *candidate, int column,
                  double gradient, double curvature) {
  const sparse_sum *sum = fit->sum;
  const double gain = gain_of(fit, gradient, curvature);
  const double variance = 1 / (curvature + fit->penalty.ridge);
  const double coefficient = gradient == 0 ? 0 : 2 * gain / gradient;
  move best = {sum->count < fit->room ? 0 : -INFINITY, 0, coefficient};
  const double value = gain - cost_of(fit, candidate);
  // A rule that is worth adding needs no swap: dropping comes after.
  const bool needs_swap = best.value + value <= 2 * least_gain(fit);
  for (int j = 1; needs_swap && j < sum->count; j++) {
    const double shared = fit->by_term[j * TILE_WIDTH + column];
    const double left = sum->coefficient[j] - shared * coefficient;
    const double saving =
        cost_of(fit, sum->terms + j) -
        steepening(fit, left) * left * left /
            (2 * (inverse_line(fit, j)[j] + shared * shared * variance));
    if (saving > best.value) {
      best.value = saving;
      best.replaces = j;
    }
  }
  best.value += value;
  return best;
}

// The term that splits the rows as a candidate does, or 0. Sharing a
// coefficient with it would lower the ridge term and say nothing new.
static int twin_of(const sparse_fit *fit, const uint64_t *rows, double weight) {
  for (int j = 1; j < fit->sum->count; j++) {
    const double own = fit->term_weight[j];
    if (own != weight && own != fit->total_weight - weight) {
      continue;
    }
    const uint64_t *other = fit->term_rows + (size_t)j * fit->words;
    uint64_t differ = 0;
    uint64_t agree = 0;
    for (size_t w = 0; w < fit->words; w++) {
      differ |= (rows[w] ^ other[w]) & fit->active[w];
      agree |= ~(rows[w] ^ other[w]) & fit->active[w];
    }
    if (differ == 0 || agree == 0) {
      return j;
    }
  }
  return 0;
}

static move judge_column(const sparse_fit *fit, const term *candidate,
                         int column, double projected_gradient,
                         double curvature) {
  const uint64_t *rows = fit->tile_rows + (size_t)column * fit->words;
  double sums[2];
  fit->data->kernels->sum(rows, fit->row_gradient, fit->row_weight, fit->words,
                          sums);
  if (fmin(sums[1], fit->total_weight - sums[1]) < fit->problem.least_side) {
    return (move){-INFINITY, 0, 0};
  }
  const int twin = twin_of(fit, rows, sums[1]);
  if (twin > 0) {
    const double saving =
        cost_of(fit, fit->sum->terms + twin) - cost_of(fit, candidate);
    return (move){saving > 0 ? saving : -INFINITY, twin, 0};
  }
  return judge(fit, candidate, column, sums[0] + projected_gradient,
               fmax(curvature, 0));
}

static void judge_candidates(sparse_fit *fit) {
  const sparse_sum *sum = fit->sum;
  for (int first = 0; first < sum->candidate_count; first += TILE_WIDTH) {
    const int left = sum->candidate_count - first;
    const int count = left < TILE_WIDTH ? left : TILE_WIDTH;
    double curvature[TILE_WIDTH];
    double gradient[TILE_WIDTH];
    load_tile(fit, sum->candidates + first, count);
    project_tile(fit, curvature, gradient);
    for (int c = 0; c < count; c++) {
      fit->moves[first + c] = judge_column(fit, sum->candidates + first + c, c,
                                           gradient[c], curvature[c]);
    }
  }
}

// Puts the best candidates first, best first, and forgets the others.
static void keep_best_candidates(sparse_fit *fit) {
  sparse_sum *sum = fit->sum;
  int kept = 0;
  for (int i = 0; i < sum->candidate_count; i++) {
    const move own = fit->moves[i];
    const term candidate = sum->candidates[i];
    if (own.value == -INFINITY ||
        (kept == KEPT_CANDIDATES && own.value <= fit->moves[kept - 1].value)) {
      continue;
    }
    kept += kept < KEPT_CANDIDATES;
    int to = kept - 1;
    for (; to > 0 && fit->moves[to - 1].value < own.value; to--) {
      fit->moves[to] = fit->moves[to - 1];
      sum->candidates[to] = sum->candidates[to - 1];
    }
    fit->moves[to] = own;
    sum->candidates[to] = candidate;
  }
  sum->candidate_count = kept;
}

static void save_terms(sparse_fit *fit) {
  const sparse_sum *sum = fit->sum;
  fit->saved.count = sum->count;
  fit->saved.objective = fit->objective;
  memcpy(fit->saved.terms, sum->terms, (size_t)sum->count * sizeof(term));
  memcpy(fit->saved.coefficient, sum->coefficient,
         (size_t)sum->count * sizeof(double));
}

// Refits the changed terms, and goes back to the saved ones unless that helped.
static bool keep_if_better(sparse_fit *fit) {
  sparse_sum *sum = fit->sum;
  load_terms(fit);
  refit(fit, least_gain(fit) / 2);
  if (fit->objective < fit->saved.objective - least_gain(fit)) {
    return true;
  }
  sum->count = fit->saved.count;
  memcpy(sum->terms, fit->saved.terms, (size_t)sum->count * sizeof(term));
  memcpy(sum->coefficient, fit->saved.coefficient,
         (size_t)sum->count * sizeof(double));
  load_terms(fit);
  refit(fit, least_gain(fit) / 2);
  return false;
}

static void remove_term(sparse_sum *sum, int number) {
  sum->count--;
  sum->terms[number] = sum->terms[sum->count];
  sum->coefficient[number] = sum->coefficient[sum->count];
}

static bool try_drop(sparse_fit *fit, int number) {
  sparse_sum *sum = fit->sum;
  save_terms(fit);
  const double *line = inverse_line(fit, number);
  const double change = sum->coefficient[number] / line[number];
  for (int j = 0; j < sum->count; j++) {
    sum->coefficient[j] -= change * line[j];
  }
  remove_term(sum, number);
  return keep_if_better(fit);
}

// The term that seems best to drop, of those worth less than `below`; or 0.
static int weakest_term(const sparse_fit *fit, double below, double *value) {
  const sparse_sum *sum = fit->sum;
  int weakest = 0;
  *value = least_gain(fit);
  for (int j = 1; j < sum->count; j++) {
    const double coefficient = sum->coefficient[j];
    const double own =
        cost_of(fit, sum->terms + j) -
        coefficient * coefficient / (2 * inverse_line(fit, j)[j]);
    if (own > *value && own < below) {
      *value = own;
      weakest = j;
    }
  }
  return weakest;
}

int drop_weak_terms(sparse_fit *fit) {
  int dropped = 0;
  double below = INFINITY;
  for (int failures = 0; failures < MOST_FAILURES;) {
    double value = 0;
    const int weakest = weakest_term(fit, below, &value);
    if (weakest == 0) {
      break;
    }
    if (try_drop(fit, weakest)) {
      dropped++;
      below = INFINITY;
    } else {
      failures++;
      below = value - least_gain(fit) / 100;
    }
  }
  return dropped;
}

// A replaced term becomes a candidate in the place of the new one.
static bool try_best_move(sparse_fit *fit) {
  sparse_sum *sum = fit->sum;
  const move best = fit->moves[0];
  const term added = sum->candidates[0];
  const term replaced = sum->terms[best.replaces];
  save_terms(fit);

  // Start from where the quadratic model has its minimum.
  double curvature[TILE_WIDTH];
  double gradient[TILE_WIDTH];
  load_tile(fit, &added, 1);
  project_tile(fit, curvature, gradient);
  const double variance = 1 / (fmax(curvature[0], 0) + fit->penalty.ridge);
  const double *line = inverse_line(fit, best.replaces);
  const double shared = fit->by_term[(size_t)best.replaces * TILE_WIDTH];
  const double change =
      best.replaces == 0
          ? 0
          : (sum->coefficient[best.replaces] - shared * best.coefficient) /
                (line[best.replaces] + shared * shared * variance);
  const double coefficient = best.coefficient + change * shared * variance;
  for (int j = 0; j < sum->count; j++) {
    sum->coefficient[j] -=
        coefficient * fit->by_term[(size_t)j * TILE_WIDTH] + change * line[j];
  }
  sum->terms[sum->count] = added;
  sum->coefficient[sum->count++] = coefficient;
  if (best.replaces > 0) {
    remove_term(sum, best.replaces);
  }

  const bool is_better = keep_if_better(fit);
  sum->candidates[0] = is_better && best.replaces > 0
                           ? replaced
                           : sum->candidates[--sum->candidate_count];
  return is_better;
}

int make_moves(sparse_fit *fit, int most) {
  int made = 0;
  for (int failures = 0; made < most && failures < MOST_FAILURES;) {
    judge_candidates(fit);
    keep_best_candidates(fit);
    if (fit->sum->candidate_count == 0 ||
        fit->moves->value <= 2 * least_gain(fit)) {
      break;
    }
    const bool is_better = try_best_move(fit);
    made += is_better;
    failures += !is_better;
  }
  return made;
}
