// Finds the rows that are equal, and how likely each is: see R/data-copies.R.
// A zero costs nothing, so sparse columns stay sparse.
#include <R_ext/Utils.h>
#include <string.h>

#include "base/bits.h"
#include "encode.h"

// Serial numbers may skip, as those of a subset do: up to so many for each row.
enum { SERIAL_SPREAD = 64 };

// Whether a column only numbers the rows, and so would hide every copy.
static bool is_serial(arena *memory, const column *x) {
  if (x->rows < 2 || x->entries + 1 < x->rows) {
    return false;
  }
  double low = INFINITY;
  double high = -INFINITY;
  for (size_t entry = 0; entry < x->entries; entry++) {
    const double value = column_value(x, entry);
    if (value != floor(value) || value == low || value == high) {
      return false;
    }
    low = fmin(low, value);
    high = fmax(high, value);
  }
  if (!(high - low < SERIAL_SPREAD * (double)x->rows)) {
    return false;
  }
  uint64_t *seen = ffi_alloc(memory, x->rows, sizeof *seen);
  bool distinct = true;
  for (size_t entry = 0; entry < x->entries && distinct; entry++) {
    const size_t place = (size_t)(column_value(x, entry) - low);
    distinct = (seen[place / 64] >> place % 64 & 1) == 0;
    seen[place / 64] |= UINT64_C(1) << place % 64;
  }
  arena_free(memory, seen);
  return distinct;
}

static uint64_t hash_cell(double value, uint64_t salt) {
  uint64_t word = 0;
  if (!isnan(value)) {
    memcpy(&word, &value, sizeof word);
  }
  return value == 0 ? 0 : bits_mix(word ^ salt);
}

static void add_call_hashes(const column *x, uint64_t salt, uint64_t *hashes) {
  uint64_t of_call[CALL_KINDS];
  for (unsigned call = 0; call < CALL_KINDS; call++) {
    of_call[call] = hash_cell(call_value(call), salt);
  }
  for (size_t row = 0; row < x->rows; row++) {
    hashes[row] += of_call[column_call(x, row)];
  }
}

static void add_hashes(const column *x, uint64_t salt, uint64_t *hashes) {
  if (x->calls != NULL) {
    add_call_hashes(x, salt, hashes);
    return;
  }
  for (size_t entry = 0; entry < x->entries; entry++) {
    hashes[column_row(x, entry)] += hash_cell(column_value(x, entry), salt);
  }
}

// Numbers the hashes in the order of first appearance. Two different rows of a
// million share one with a chance of 3e-8, and would then only share a fold.
static void number_hashes(arena *memory, const uint64_t *hashes, size_t rows,
                          int *pattern) {
  size_t size = 2;
  while (size < 2 * rows) {
    size *= 2;
  }
  uint32_t *first = ffi_alloc(memory, size, sizeof *first);
  int count = 0;
  for (size_t row = 0; row < rows; row++) {
    ffi_poll_at(row);
    size_t slot = (size_t)hashes[row] & (size - 1);
    while (first[slot] != 0 && hashes[first[slot] - 1] != hashes[row]) {
      slot = (slot + 1) & (size - 1);
    }
    if (first[slot] == 0) {
      first[slot] = (uint32_t)row + 1;
      pattern[row] = ++count;
    } else {
      pattern[row] = pattern[first[slot] - 1];
    }
  }
}

static SEXP number_rows(arena *memory, void *arguments) {
  SEXP request = arguments;
  const column_table table =
      ffi_columns(memory, ffi_element(request, "predictors"));
  const bool is_counted = !Rf_isNull(ffi_element(request, "counts"));
  const char *names[] = {"pattern", "is_serial", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  int *pattern = INTEGER(ffi_put(result, 0, INTSXP, table.rows));
  int *serial = LOGICAL(ffi_put(result, 1, LGLSXP, table.count));
  uint64_t *hashes = ffi_alloc(memory, table.rows, sizeof *hashes);
  for (size_t j = 0; j < table.count; j++) {
    R_CheckUserInterrupt();
    serial[j] = !is_counted && is_serial(memory, table.columns + j);
    if (!serial[j]) {
      add_hashes(table.columns + j, bits_mix(j + 1), hashes);
    }
  }
  number_hashes(memory, hashes, table.rows, pattern);
  UNPROTECT(1);
  return result;
}

SEXP ffi_row_patterns(SEXP request) {
  return ffi_with_arena(number_rows, request);
}

// Adds to each row the log of the share of its value, less that of zero, which
// it returns. `sizes` has the cases that are equal to each row.
static double add_log_shares(const column_tally *values, const column *x,
                             const double *sizes, double *sums) {
  double zeros = values->total_weight;
  double missing = 0;
  for (size_t entry = 0; entry < x->entries; entry++) {
    const double value = column_value(x, entry);
    const double weight = tally_row_weight(values, column_row(x, entry));
    zeros -= value == 0 ? 0 : weight;
    missing += isnan(value) ? weight : 0;
  }
  const double others = values->total_weight - zeros - missing;
  const double base = zeros > 0 ? log(zeros / values->total_weight) : 0;
  double last_weight = 0;
  double last_log = 0;
  for (size_t entry = 0; entry < x->entries; entry++) {
    ffi_poll_at(entry);
    const double value = column_value(x, entry);
    const size_t row = column_row(x, entry);
    if (value == 0) {
      continue;
    }
    double weight = isnan(value) ? missing : others;
    if (!isnan(value) && values->count > 1U + (zeros > 0)) {
      weight = values->items[tally_find(values, value)].weight;
      // A fraction that no other row has is a measurement, not a category.
      if (value != floor(value) && weight == sizes[row]) {
        weight /= (double)values->count;
      }
    }
    if (weight != last_weight) {
      last_weight = weight;
      last_log = log(weight / values->total_weight) - base;
    }
    sums[row] += last_log;
  }
  return base;
}

// Past so few expected rows, further columns could change no verdict.
static const double LOG_HOPELESS = -15;
// How often that is checked, in columns of a sparse table.
enum { SPARSE_CHECK_EVERY = 1024 };

static bool are_hopeless(const double *sums, size_t rows, double base) {
  for (size_t row = 0; row < rows; row++) {
    if (sums[row] + base > LOG_HOPELESS) {
      return false;
    }
  }
  return true;
}

// For each row, how many like it a table of independent columns would have.
static SEXP expected_rows(arena *memory, void *arguments) {
  SEXP request = arguments;
  const column_table table =
      ffi_columns(memory, ffi_element(request, "predictors"));
  const R_xlen_t rows = (R_xlen_t)table.rows;
  const double *sizes = REAL_RO(ffi_field(request, "sizes", REALSXP, rows));
  column_tally values =
      ffi_tally(memory, ffi_element(request, "counts"), table.rows);
  double *sums = ffi_alloc(memory, table.rows, sizeof *sums);
  double base = log(values.total_weight);
  for (size_t j = 0; j < table.count; j++) {
    R_CheckUserInterrupt();
    if (!tally_column(&values, table.columns + j)) {
      ffi_stop("Not enough memory to look for copied rows.");
    }
    base += add_log_shares(&values, table.columns + j, sizes, sums);
    if ((!table.sparse || j % SPARSE_CHECK_EVERY == 0) &&
        are_hopeless(sums, table.rows, base)) {
      break;
    }
  }
  SEXP result = Rf_allocVector(REALSXP, rows);
  for (size_t row = 0; row < table.rows; row++) {
    REAL(result)[row] = exp(sums[row] + base);
  }
  return result;
}

SEXP ffi_expected_rows(SEXP request) {
  return ffi_with_arena(expected_rows, request);
}
