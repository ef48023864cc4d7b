// Defines KERNEL_SET for the instruction set that TARGET names.

#include <string.h>

#include "base/bits.h"
#include "base/vector_short.h"

#include "body_bits.h"
#include "body_cells.h"
#include "body_partial.h"
#include "body_screen.h"
#include "body_screen_add.h"
#include "body_sieve.h"

#define PAIR_LOW(x, y) (x)
#define PAIR_HIGH(x, y) ((y) - (x))
#define NAMED(name) name##_mobius
#include "body_walsh.h"
#undef PAIR_HIGH

#define PAIR_HIGH(x, y) ((y) + (x))
#define NAMED(name) name##_zeta
#include "body_walsh.h"
#undef PAIR_LOW
#undef PAIR_HIGH

// Walsh's pairs, for doubles and for the lanes below.
#define PAIR_LOW(x, y) ((x) + (y))
#define PAIR_HIGH(x, y) ((x) - (y))
#define NAMED(name) name##_double
#include "body_walsh.h"

#define LANE int16_t
#define LANES vector_16
#define NAMED(name) name##_16
#include "body_lanes.h"

#define LANE int32_t
#define LANES vector_32
#define NAMED(name) name##_32
#include "body_lanes.h"

const kernel_set KERNEL_SET = {
    intersect,
    toggle,
    count_in_both,
    sum_both,
    subtract,
    sieve,
    narrow_rooms,
    sieve_partial,
    screen_add,
    screen_lines,
    add_runs,
    sieve_cells,
    {walsh_block_double, walsh_join_double},
    {walsh_block_mobius, walsh_join_mobius},
    {walsh_block_zeta, walsh_join_zeta},
    {2, add_tile_16, merge_16, split_16, transform_16, next_above_16},
    {4, add_tile_32, merge_32, split_32, transform_32, next_above_32}};
