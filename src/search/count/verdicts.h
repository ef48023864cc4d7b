// Scores the tabled verdicts of a block's sets of slots. The sums of a set's
// parts give, for each pattern of negations, the sums of the rows where 0, 1,
// ... of its literals are true. A verdict's rows are some of those.
#ifndef BOOLSPEC_SEARCH_COUNT_VERDICTS_H
#define BOOLSPEC_SEARCH_COUNT_VERDICTS_H

#include "counter.h"

// About what they add to the work of counting one order.
double verdict_work(const search *run, int order);

// For the partial score, each pass of covariates has scratch of its own for
// each thread, after the outcome's.
size_t scratch_count(const search *run);
void sum_verdict_covariates(const counter *count, worker *self,
                            const count_place *at);

// Offers the rules of line `b`, once the block is summed.
void score_verdicts(const counter *count, worker *self, const count_place *at,
                    int b);

#endif
