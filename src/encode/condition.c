#include "condition.h"

#include <string.h>

#include "base/bits.h"

static bool is_among(const condition *c, double value) {
  size_t low = 0;
  size_t high = c->code_count;
  while (low < high) {
    const size_t middle = low + (high - low) / 2;
    if (c->codes[middle] < value) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < c->code_count && c->codes[low] == value;
}

bool condition_holds(const condition *c, double value) {
  if (isnan(value)) {
    return c->if_missing;
  }
  switch (c->test) {
  case TEST_ABOVE:
    return value > c->threshold;
  case TEST_AT_MOST:
    return value <= c->threshold;
  default:
    return is_among(c, value) == (c->test == TEST_AMONG);
  }
}

// Each run of consecutive codes takes one fast pass over the column. Past this
// many codes outside one run, it is faster to look each row up.
enum { FEW_CODES = 32 };

static void among_bits(const condition *c, const column *x, uint64_t *bits,
                       uint64_t *scratch) {
  const size_t words = bits_words(x->rows);
  memset(bits, 0, words * sizeof *bits);
  for (size_t first = 0, last = 0; first < c->code_count; first = ++last) {
    while (last + 1 < c->code_count &&
           c->codes[last + 1] == c->codes[last] + 1.0) {
      last++;
    }
    if (c->code_count - last > FEW_CODES) {
      for (size_t row = 0; row < x->rows; row++) {
        if (is_among(c, column_value(x, row))) {
          bits_set(bits, row);
        }
      }
      return;
    }
    column_between(x, c->codes[first], c->codes[last], scratch);
    for (size_t word = 0; word < words; word++) {
      bits[word] |= scratch[word];
    }
  }
}

void condition_bits(const condition *c, const column *x, uint64_t *bits,
                    uint64_t *scratch) {
  if (c->test == TEST_ABOVE) {
    column_between(x, nextafter(c->threshold, INFINITY), INFINITY, bits);
  } else if (c->test == TEST_AT_MOST) {
    column_between(x, -INFINITY, c->threshold, bits);
  } else {
    among_bits(c, x, bits, scratch);
  }
  if (x->rows == 0 || (c->test != TEST_NOT_AMONG && !c->if_missing)) {
    return;
  }
  const size_t words = bits_words(x->rows);
  uint64_t *present = scratch;
  column_between(x, -INFINITY, INFINITY, present);
  for (size_t word = 0; word < words; word++) {
    if (c->test == TEST_NOT_AMONG) {
      bits[word] ^= present[word];
    }
    if (c->if_missing) {
      bits[word] |= ~present[word];
    }
  }
  bits[words - 1] &= bits_last_mask(x->rows);
}

size_t condition_rows(const condition *c, const column *x, int *rows) {
  const bool at_zero = condition_holds(c, 0);
  size_t count = 0;
  for (size_t entry = 0; entry < x->entries; entry++) {
    if (condition_holds(c, column_value(x, entry)) != at_zero) {
      if (rows != NULL) {
        rows[count] = (int)column_row(x, entry);
      }
      count++;
    }
  }
  return count;
}
