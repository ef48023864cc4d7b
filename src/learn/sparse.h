// Fits a short sum of rules. It minimises
//
//   loss + sum over rules of (cost + ridge * coefficient^2 / 2)
//
// by local search: add, drop or swap one rule, refit every coefficient, and
// keep the move if the whole is lower. Candidates come from the exact search on
// the residuals and from the neighbours of the rules in the model.
#ifndef BOOLSPEC_LEARN_SPARSE_H
#define BOOLSPEC_LEARN_SPARSE_H

#include "search/search.h"

enum { MOST_TERM_ORDER = 6, SEARCHED_RULES = 16 };

// An AND (which stands for the opposite OR too) or an XOR; literals ascending.
typedef struct {
  basis_kind basis;
  int order;
  int32_t literal[MOST_TERM_ORDER];
} term;

typedef struct {
  double ridge;
  double cost;           // of every rule
  double condition_cost; // of each condition after the first
  double parity_cost;    // the same, in an XOR
} sparse_penalty;

// One sum of rules. With more than two classes, each has its own.
typedef struct {
  int count; // of terms; term 0 is the intercept
  term *terms;
  double *coefficient;
  double *link; // by row
  term *candidates;
  int candidate_count;
  // From the latest search of each order; of order 0 where there is none.
  term searched[MOST_TERM_ORDER + 1][SEARCHED_RULES];
} sparse_sum;

typedef struct {
  bool basis[BASIS_COUNT];
  int max_order;
  int max_rules;
  bool is_logistic; // else squared error
  int sums;
  // Column by column, one for each sum: the share of each row that is in its
  // class, or the quantity.
  const double *target;
  const double *weight; // a weight of 1 counts as one row
  double least_side;    // the weight that a rule has on each side
  // Rules to choose from in place of searching, if there are any.
  const rule *given;
  size_t given_count;
  meter_limits search_limits; // work is for each search, the others for all
} sparse_problem;

typedef struct sparse_fit sparse_fit;

// A fit with no rules yet, or NULL without memory. `data` is prepared.
sparse_fit *sparse_new(const search_data *data, const sparse_problem *problem,
                       meter_listener listener);

// Adds a rule to one of the sums, before the first descent.
void sparse_start_with(sparse_fit *fit, int number, rule r);

// Moves from the current rules to a minimum for this penalty. False without
// memory.
bool sparse_descend(sparse_fit *fit, sparse_penalty penalty);

// Gives the coefficients of the current rules in full precision.
void sparse_polish(sparse_fit *fit);

const sparse_sum *sparse_sum_of(const sparse_fit *fit, int number);

// The number of rules, over all sums.
int sparse_size(const sparse_fit *fit);

// What the rules of the current fit add to the objective.
double sparse_cost(const sparse_fit *fit);

// The loss of the current fit for any targets and weights on the same rows.
double sparse_loss(const sparse_fit *fit, const double *targets,
                   const double *weight);

// The lowest order whose search was stopped, and why; else STOP_NONE.
typedef struct {
  stop_reason reason;
  int order;
} sparse_stop;

sparse_stop sparse_stop_of(const sparse_fit *fit);

#endif
