#include "reach.h"

#include <math.h>

#include "rounding.h"

bool reach_init(reach_table *out, const search *run) {
  const outcome *y = &run->y;
  *out = (reach_table){0};
  if (y->two_classes) {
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

double reach_of(const reach_table *table, const search *run,
                const uint64_t *rows, tally sums) {
  const scorer *score = &run->score;
  if (run->y.two_classes) {
    const double positive = (sums.weight + sums.signal) / 2;
    const double negative = sums.weight - positive;
    return larger(strength_of(score, (tally){positive, positive}),
                  strength_of(score, (tally){negative, -negative}));
  }
  const kernel_set *kernels = run->data->kernels;
  double lead[2];
  kernels->sum(rows, table->lead[0], table->lead[1], run->y.words, lead);
  if (score->kind != SCORE_CORRELATION) {
    return strength_bound(
        score, larger(lead[0] - score->offset, lead[1] + score->offset), 0);
  }
  double squares[2];
  kernels->sum(rows, table->square[0], table->square[1], run->y.words, squares);
  return larger(correlation_reach(score, sums.weight, lead[0],
                                  squares[0] * table->square_unit),
                correlation_reach(score, sums.weight, lead[1],
                                  squares[1] * table->square_unit));
}
