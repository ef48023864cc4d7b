// The sparse learner's tuned constants, for its C half; R/fit-constants.R has
// the others. Measure a change on both accuracy suites (docs/benchmarks.md).
#ifndef BOOLSPEC_FIT_CONSTANTS_H
#define BOOLSPEC_FIT_CONSTANTS_H

// Made-up rows: the real rows drawn for a partner, and the most columns on
// which they are compared.
enum { PARTNERS_DRAWN = 16, COLUMNS_COMPARED = 32 };

// The teacher goes on while a stage adds this share to what it has saved.
static const double LEAST_STAGE_GAIN = 1e-4;

// Trees: their depth, and the fewest rows that are split.
enum { TREE_DEPTH = 5, LEAST_SPLIT_ROWS = 6 };
// The share of its Newton step that a leaf takes, and of the rows that a tree
// sees. With many rows there is less noise to average, and the steps double.
static const double LEARNING_RATE = 0.08;
static const double TREE_ROW_SHARE = 0.6;
static const double MANY_ROWS = 20000;
// A leaf is shrunk as if it had this many more rows with no error.
static const double LEAF_PRIOR_ROWS = 5;

// Curves: the prior variances of a line in the values, a line in their ranks, a
// broad bend, a random walk, and a level or code.
static const double LINE_PRIOR = 0.5;
static const double RANK_PRIOR = 0.3;
static const double BEND_PRIOR = 0.5;
static const double WALK_PRIOR = 0.5;
static const double CODE_PRIOR = 2;
// The square of the share of the rows that a bend spans.
static const double BEND_SQUARED_WIDTH = 0.125;
// The share of its prior that a column keeps, however flat its curve.
static const double LEAST_PRIOR_SHARE = 0.1;
// The prior starts with this many times the weight of the data.
static const double FIRST_PRIOR = 4;

// What it costs to read a ramp, a further level in a set, and a further
// condition in a parity, beyond a plain condition and in rules.
static const double RAMP_COST = 0.1;
static const double LEVEL_COST = 0.03;
static const double PARITY_COST = 1;

// The student: the prospects of one factor and of several that a round
// scans, and the moves that may fail before it stops adding.
enum { SINGLE_PROSPECTS = 15, PRODUCT_PROSPECTS = 30, MOST_FAILURES = 8 };
// A guess at a column that the model uses is too low by about this factor.
static const double USED_COLUMN_FACTOR = 3;
// A round's price, as a share of its best prospect's worth.
static const double PRICE_SHARE = 0.5;
// A round adds two rules, and this share of those that there are.
static const double GROWTH_SHARE = 0.35;
// As shares of the price: what a prospect must be worth to be tried in place of
// another rule, and what a move must gain.
static const double LEAST_PROSPECT = 0.3;
static const double LEAST_MOVE = 0.03;
// The fewest rounds at the last price, unless nothing moves.
enum { LAST_ROUNDS = 3 };

#endif
