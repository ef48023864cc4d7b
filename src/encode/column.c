#include "column.h"

#include <string.h>

// Rows are compared into bytes and then gathered into a word, because the
// compiler can vectorise a comparison of 64 values but not a running shift.
static uint64_t gather(const uint8_t flags[64]) {
  uint64_t word = 0;
  for (size_t byte = 0; byte < 8; byte++) {
    const uint8_t *f = flags + 8 * byte;
    const uint64_t eight = (uint64_t)f[0] | (uint64_t)f[1] << 8 |
                           (uint64_t)f[2] << 16 | (uint64_t)f[3] << 24 |
                           (uint64_t)f[4] << 32 | (uint64_t)f[5] << 40 |
                           (uint64_t)f[6] << 48 | (uint64_t)f[7] << 56;
    word |= (eight * UINT64_C(0x0102040810204080)) >> 56 << (8 * byte);
  }
  return word;
}

static void ints_between(const int *x, size_t words, double low, double high,
                         uint64_t *bits) {
  const double first = fmax(ceil(low), MISSING_INT + 1);
  const double last = fmin(floor(high), INT_MAX);
  if (first > last) {
    memset(bits, 0, words * sizeof *bits);
    return;
  }
  const unsigned start = (unsigned)(int)first;
  const unsigned span = (unsigned)(last - first);
  for (size_t word = 0; word < words; word++, x += 64) {
    uint8_t flags[64];
    for (size_t i = 0; i < 64; i++) {
      flags[i] = (unsigned)x[i] - start <= span;
    }
    bits[word] = gather(flags);
  }
}

static void reals_between(const double *x, size_t words, double low,
                          double high, uint64_t *bits) {
  for (size_t word = 0; word < words; word++, x += 64) {
    uint8_t flags[64];
    for (size_t i = 0; i < 64; i++) {
      flags[i] = (uint8_t)((x[i] >= low) & (x[i] <= high));
    }
    bits[word] = gather(flags);
  }
}

static void calls_between(const column *x, size_t words, double low,
                          double high, uint64_t *bits) {
  uint64_t wanted[CALL_KINDS];
  for (unsigned call = 0; call < CALL_KINDS; call++) {
    const double value = call_value(call);
    wanted[call] = value >= low && value <= high ? UINT64_MAX : 0;
  }
  for (size_t word = 0; word < words; word++) {
    uint64_t kinds[CALL_KINDS];
    column_kinds(x, word, kinds);
    bits[word] = (kinds[CALL_TWO] & wanted[CALL_TWO]) |
                 (kinds[CALL_ONE] & wanted[CALL_ONE]) |
                 (kinds[CALL_NONE] & wanted[CALL_NONE]);
  }
}

void column_between(const column *x, double low, double high, uint64_t *bits) {
  const size_t full = x->rows / 64;
  if (x->reals != NULL) {
    reals_between(x->reals, full, low, high, bits);
  } else if (x->calls != NULL) {
    calls_between(x, full, low, high, bits);
  } else {
    ints_between(x->ints, full, low, high, bits);
  }
  if (x->rows % 64 != 0) {
    uint64_t word = 0;
    for (size_t row = 64 * full; row < x->rows; row++) {
      const double value = column_value(x, row);
      word |= (uint64_t)((value >= low) & (value <= high)) << (row % 64);
    }
    bits[full] = word;
  }
}

static size_t skip_zeros(const column *x, size_t entry) {
  while (entry < x->entries && column_value(x, entry) == 0) {
    entry++;
  }
  return entry;
}

bool column_equal(const column *a, const column *b) {
  size_t i = skip_zeros(a, 0);
  size_t j = skip_zeros(b, 0);
  while (i < a->entries && j < b->entries) {
    const double u = column_value(a, i);
    const double v = column_value(b, j);
    const bool same = u == v || (isnan(u) && isnan(v));
    if (!same || column_row(a, i) != column_row(b, j)) {
      return false;
    }
    i = skip_zeros(a, i + 1);
    j = skip_zeros(b, j + 1);
  }
  return i == a->entries && j == b->entries;
}
