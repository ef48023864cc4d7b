// Makes queries, as one set of `words` words for each input in turn.
#ifndef BOOLSPEC_DRAW_H
#define BOOLSPEC_DRAW_H

#include <stddef.h>
#include <stdint.h>

// Independent members, each with chance `p`. It advances `seed`.
void draw_set(uint64_t *seed, double p, size_t words, uint64_t *set);

// Member u is the parity of `code & u`, or its opposite if `shifted`.
void draw_coset(uint32_t code, int shifted, size_t words, uint64_t *set);

#endif
