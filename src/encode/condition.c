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

static bool is_missing(const condition *c, double value) {
  bool missing = isnan(value);
  for (size_t i = 0; i < c->special_count; i++) {
    missing |= value == c->special[i];
  }
  return missing;
}

static inline double grade(const condition *c, double value) {
  if (is_missing(c, value)) {
    return c->test == TEST_LINEAR ? (double)NAN : (double)c->if_missing;
  }
  const double share = (value - c->threshold) / (c->to - c->threshold);
  if (c->test == TEST_LINEAR) {
    return share;
  }
  const double above_zero = share > 0 ? share : 0;
  return above_zero < 1 ? above_zero : 1;
}

void condition_multiply(const condition *c, const column *x, double *values) {
  const double at_zero = grade(c, 0);
  size_t row = 0;
  for (size_t entry = 0; entry < x->entries; entry++) {
    for (; row < column_row(x, entry); row++) {
      values[row] *= at_zero;
    }
    values[row++] *= grade(c, column_value(x, entry));
  }
  for (; row < x->rows; row++) {
    values[row] *= at_zero;
  }
}

bool condition_holds(const condition *c, double value) {
  if (condition_is_graded(c)) {
    return true;
  }
  if (is_missing(c, value)) {
    return c->if_missing;
  }
  switch (c->test) {
  case TEST_ABOVE:
    return value > c->threshold;
  case TEST_AT_MOST:
    return value <= c->threshold;
  case TEST_AT_LEAST:
    return value >= c->threshold;
  case TEST_BELOW:
    return value < c->threshold;
  case TEST_EQUAL:
    return value == c->threshold;
  case TEST_UNEQUAL:
    return value != c->threshold;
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

static void answer_special(const condition *c, const column *x, uint64_t *bits,
                           uint64_t *scratch) {
  for (size_t i = 0; i < c->special_count; i++) {
    column_between(x, c->special[i], c->special[i], scratch);
    for (size_t word = 0; word < bits_words(x->rows); word++) {
      bits[word] = c->if_missing ? bits[word] | scratch[word]
                                 : bits[word] & ~scratch[word];
    }
  }
}

void condition_bits(const condition *c, const column *x, uint64_t *bits,
                    uint64_t *scratch) {
  if (condition_is_graded(c)) {
    bits_fill(bits, x->rows);
    return;
  }
  if (c->test == TEST_EQUAL || c->test == TEST_UNEQUAL) {
    column_between(x, c->threshold, c->threshold, bits);
  } else if (c->test == TEST_ABOVE) {
    column_between(x, nextafter(c->threshold, INFINITY), INFINITY, bits);
  } else if (c->test == TEST_AT_LEAST) {
    column_between(x, c->threshold, INFINITY, bits);
  } else if (c->test == TEST_BELOW) {
    column_between(x, -INFINITY, nextafter(c->threshold, -INFINITY), bits);
  } else if (c->test == TEST_AT_MOST) {
    column_between(x, -INFINITY, c->threshold, bits);
  } else {
    among_bits(c, x, bits, scratch);
  }
  answer_special(c, x, bits, scratch);
  const bool is_opposite = c->test == TEST_NOT_AMONG || c->test == TEST_UNEQUAL;
  if (x->rows == 0 || (!is_opposite && !c->if_missing)) {
    return;
  }
  const size_t words = bits_words(x->rows);
  uint64_t *present = scratch;
  column_between(x, -INFINITY, INFINITY, present);
  for (size_t word = 0; word < words; word++) {
    if (is_opposite) {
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
