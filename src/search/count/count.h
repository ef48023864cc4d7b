// Scores every rule of one low order by counting, with no pruning.
//
// The first order - 2 slots of a set are its prefix, and split the rows into
// cells. For each cell, the sums over all pairs of later slots give by
// subtraction every pattern of negations, the ORs and the XOR.
#ifndef BOOLSPEC_SEARCH_COUNT_COUNT_H
#define BOOLSPEC_SEARCH_COUNT_COUNT_H

#include "counter.h"

bool counter_init(counter *count, search *run);
double count_work(const search *run, int order);
// Order 2 comes first. False when stopped.
bool count_order(counter *count, search *run, int order);

#endif
