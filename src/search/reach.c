#include "reach.h"

#include <math.h>

#include "rounding.h"

// Squares and leverages are summed in this unit, rounded up.
static const double PARTIAL_UNIT = 0x1p-40;

static void fill_partial(reach_table *out, const covariates *from) {
  out->square_unit = fmax(from->ceiling * from->ceiling, 1) * PARTIAL_UNIT;
  for (size_t i = 0; i < from->y->rows; i++) {
    out->square[row_numerator(from, i) < 0][i] =
        ceil(row_square(from, i) / out->square_unit) + 1;
    out->lead[0][i] = ceil(row_leverage(from, i) / PARTIAL_UNIT);
  }
}

// The covariates span no more of a rule's variance than the share that its
// rows' leverages add up to.
static double partial_reach(const reach_table *table, const search *run,
                            const uint64_t *rows) {
  // Far more than the relative error of a room that is not taken for 0.
  const double margin = 0.01;
  const kernel_set *kernels = run->data->kernels;
  double sums[2];
  kernels->sum(rows, table->lead[0], table->lead[1], run->y.words, sums);
  const double unspanned = 1 - margin - sums[0] * PARTIAL_UNIT;
  if (unspanned <= 0) {
    return run->score.ceiling;
  }
  kernels->sum(rows, table->square[0], table->square[1], run->y.words, sums);
  const double squares = fmax(sums[0], sums[1]) * table->square_unit;
  return fmin(sqrt(squares / unspanned), run->score.ceiling);
}

bool reach_init(reach_table *out, const search *run) {
  const outcome *y = &run->y;
  *out = (reach_table){0};
  if (y->two_classes && run->score.covariates == NULL) {
    return true;
  }
  const size_t padded = 64 * y->words;
  double *all = arena_alloc(run->data->memory, padded, 4 * sizeof *all);
  if (all == NULL) {
    return false;
  }
  *out = (reach_table){{all, all + padded},
                       {all + 2 * padded, all + 3 * padded},
                       fmax(run->score.variance / y->total.weight, 1) / 1e15};
  if (run->score.covariates != NULL) {
    fill_partial(out, run->score.covariates);
    return true;
  }
  const bool is_exact = run->score.kind == SCORE_AGREEMENT;
  for (size_t i = 0; i < y->rows; i++) {
    if (y->weight[i] == 0) {
      continue;
    }
    const double lead = y->signal[i] - product(run->score.slope, y->weight[i]);
    const double size = ceil(fabs(lead)) + !is_exact;
    out->lead[lead < 0][i] = size;
    out->square[lead < 0][i] =
        ceil(size * size / y->weight[i] / out->square_unit) + 1;
  }
  return true;
}

static double larger(double a, double b) {
  return a > b ? a : b;
}

static double correlation_reach(const scorer *score, double weight, double lead,
                                double squares) {
  if (lead == 0) {
    return 0;
  }
  // Below this weight the lead shrinks faster than the root of the spread.
  const double lightest = lead * lead / squares * (1 - 1e-9);
  return strength_bound(
      score, lead, fmin(spread_of(score, lightest), spread_of(score, weight)));
}

reach_sums reach_sums_of(const reach_table *table, const search *run,
                         const uint64_t *rows, tally sums) {
  const kernel_set *kernels = run->data->kernels;
  const size_t words = run->y.words;
  reach_sums out = {.weight = sums.weight};
  if (run->y.two_classes) {
    out.lead[0] = (sums.weight + sums.signal) / 2;
    out.lead[1] = sums.weight - out.lead[0];
    return out;
  }
  kernels->sum(rows, table->lead[0], table->lead[1], words, out.lead);
  if (run->score.kind == SCORE_CORRELATION) {
    kernels->sum(rows, table->square[0], table->square[1], words, out.square);
  }
  return out;
}

double reach_from(const reach_table *table, const search *run,
                  reach_sums sums) {
  const scorer *score = &run->score;
  const double *lead = sums.lead;
  if (run->y.two_classes) {
    return larger(strength_of(score, (tally){lead[0], lead[0]}),
                  strength_of(score, (tally){lead[1], -lead[1]}));
  }
  if (score->kind != SCORE_CORRELATION) {
    return strength_bound(
        score, larger(lead[0] - score->offset, lead[1] + score->offset), 0);
  }
  return larger(correlation_reach(score, sums.weight, lead[0],
                                  sums.square[0] * table->square_unit),
                correlation_reach(score, sums.weight, lead[1],
                                  sums.square[1] * table->square_unit));
}

double reach_of(const reach_table *table, const search *run,
                const uint64_t *rows, tally sums) {
  return run->score.covariates != NULL
             ? partial_reach(table, run, rows)
             : reach_from(table, run, reach_sums_of(table, run, rows, sums));
}
