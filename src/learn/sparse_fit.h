// What the parts of the sparse learner share. They work on one sum at a time.
#ifndef BOOLSPEC_LEARN_SPARSE_FIT_H
#define BOOLSPEC_LEARN_SPARSE_FIT_H

#include "search/rounding.h"
#include "sparse.h"

// What a candidate is expected to bring.
typedef struct {
  double value; // the fall in the objective
  int replaces; // the term to drop for it; 0 for none
  double coefficient;
} move;

// A row's or a set's first and second derivative of the log-likelihood.
typedef struct {
  double gradient;
  double curvature;
} slopes;

struct sparse_fit {
  const search_data *data;
  sparse_problem problem;
  sparse_penalty penalty;
  meter clock; // counts the work outside the searches
  double search_work[MOST_TERM_ORDER + 1]; // at each order
  int stage; // how many penalties came before this one
  sparse_stop stop;
  size_t rows;
  size_t words;
  int most_terms;
  int most_candidates;
  sparse_sum *sums;
  count_layout bins;

  // The sum at hand.
  sparse_sum *sum;
  const double *target;
  double *offset; // by row: what the other classes add to the link
  int room;       // the most terms that it may have
  double objective;
  uint64_t *term_rows;
  uint64_t *patterns; // by row: its terms, and then one word of candidates
  size_t pattern_words;
  double *inverse; // of the Hessian; most_terms to a line
  double *gradient;
  double *step;
  double *term_weight;

  // By row. Gradients and weights are whole multiples of one small number, so
  // that every kernel sums them alike.
  double *row_weight;
  double *row_gradient;
  double *row_curvature;
  double quantum;
  uint64_t *all_rows;
  uint64_t *active; // the rows with weight
  int32_t *active_list;
  size_t active_count;
  double total_weight;
  int32_t *curvature; // rounded; by active row
  double curvature_unit;

  // Scratch.
  move *moves; // by candidate
  uint64_t *tile_rows;
  uint64_t *spare_rows;
  int32_t *cross;
  int32_t *singles;
  void *tile;
  double *by_row[2];
  double *by_term; // most_terms lines of TILE_WIDTH
  slopes *by_slot[2];
  uint64_t *seen;
  size_t seen_mask;
  struct {
    int count;
    term *terms;
    double *coefficient;
    double objective;
  } saved; // from before a move
};

static inline double *inverse_line(const sparse_fit *fit, int number) {
  return fit->inverse + (size_t)number * (size_t)fit->most_terms;
}

// out += factor * in, for a multiple of 8 numbers.
static inline void add_multiple(double *restrict out, const double *restrict in,
                                double factor, size_t count) {
  for (size_t first = 0; first < count; first += 8) {
    for (size_t i = first; i < first + 8; i++) {
      out[i] += factor * in[i];
    }
  }
}

static inline rule rule_of(const term *t) {
  return (rule){t->basis, t->order, t->literal};
}

static inline double cost_of(const sparse_fit *fit, const term *t) {
  const double each = t->basis == BASIS_XOR ? fit->penalty.parity_cost
                                            : fit->penalty.condition_cost;
  return fit->penalty.cost + each * (t->order - 1);
}

// What a rule with these slopes is expected to take off the loss. The logistic
// loss flattens out, which the quadratic estimate is damped for.
static inline double gain_of(const sparse_fit *fit, double gradient,
                             double curvature) {
  const double damping = fit->problem.is_logistic ? 0.15 * fabs(gradient) : 0;
  return gradient * gradient / (2 * (curvature + fit->penalty.ridge + damping));
}

// sparse_design.c
void term_rows(const sparse_fit *fit, const term *t, uint64_t *out);
void load_terms(sparse_fit *fit);
void load_tile(sparse_fit *fit, const term *terms, int count);
void sum_terms(const sparse_fit *fit, const double *coefficient, double *out);
// Leaves in `cross` the curvature of each term below `end` with each column of
// one word of the patterns, and in `singles` that of each of those columns.
void cross_curvature(sparse_fit *fit, int end, size_t word);

// sparse_newton.c: fits the coefficients until a step would gain less than
// `tolerance`, and leaves the objective, the slopes and the inverse current.
// False if no step was needed.
bool refit(sparse_fit *fit, double tolerance);

double sum_cost(const sparse_fit *fit, const sparse_sum *sum);
double row_loss(bool is_logistic, double link, double target, slopes *out);

// sparse_moves.c
// Returns how many it dropped.
int drop_weak_terms(sparse_fit *fit);
// Makes the best moves among the candidates, at most `most`. Returns how many.
int make_moves(sparse_fit *fit, int most);

// sparse_candidates.c
void start_proposals(sparse_fit *fit);
// Takes the literals in any order, and ignores what is there already.
void propose(sparse_fit *fit, term t);
// Searches where that is due. False without memory.
bool propose_searched(sparse_fit *fit, bool is_first_round);
void propose_given(sparse_fit *fit);
term term_of(rule r);

// sparse_neighbours.c
void propose_neighbours(sparse_fit *fit);

#endif
