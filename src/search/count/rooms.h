// The rooms of a block's rules, for the partial score. Nothing about a rule's
// size bounds its room from below, since the covariates may span it. So they
// are counted just as the outcome is, two columns in each pass.
#ifndef BOOLSPEC_SEARCH_COUNT_ROOMS_H
#define BOOLSPEC_SEARCH_COUNT_ROOMS_H

#include "counter.h"

bool count_rooms_init(counter *count, search *run);
// It leaves other rows listed than the outcome's.
void count_rooms(const counter *count, worker *self, const count_place *at);
room_lines block_rooms(const counter *count, const worker *self,
                       pair_block block);
double room_error(const counter *count, const scorer *score);

#endif
