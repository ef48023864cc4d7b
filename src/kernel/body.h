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
    {walsh_block, walsh_join},
    {2, add_tile_16, merge_16, split_16, transform_16, next_above_16},
    {4, add_tile_32, merge_32, split_32, transform_32, next_above_32}};
