// Gaps between a column's values that must not be cut, and gaps that must. Gap
// i lies between items i and i + 1, which are in ascending order.
#ifndef BOOLSPEC_GAPS_H
#define BOOLSPEC_GAPS_H

#include <stddef.h>

typedef struct {
  double value;
  double weight;
  double lowest; // Less than `value` where some differ from it by rounding.
} tally_item;

enum { MOST_MARKED_GAPS = 8 };

// Makes one item of values that differ only by rounding, and returns how many
// items are left.
size_t gaps_close(tally_item *items, size_t count);

// Writes at most `most` gaps, in no order, that set apart the values that are
// far from the rest or much commoner. Returns their number.
size_t gaps_marked(const tally_item *items, size_t count, size_t most,
                   size_t *gaps);

#endif
