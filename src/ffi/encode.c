// One pass over the training columns, which finds all that an encoder needs.
#include "encode.h"

#include <R_ext/Utils.h>
#include <stdlib.h>

#include "base/bits.h"
#include "encode/cuts.h"
#include "encode/decimal.h"
#include "encode/gaps.h"

typedef struct {
  double below;
  double above;
} gap_ends;

typedef struct {
  column_tally values;
  cut_outcome outcome; // Of width 0 when the cuts are quantiles.
  bool may_exceed;
  size_t *chosen;
  gap_ends *gaps;
  size_t gap_count;
  size_t gap_capacity;
} gap_finder;

typedef struct {
  uint64_t hash;
  size_t index;
} hashed_column;

static void require_memory(bool granted) {
  if (!granted) {
    ffi_stop("Not enough memory to encode the columns.");
  }
}

column_tally ffi_tally(arena *memory, SEXP weights, size_t rows) {
  column_tally values = {.memory = memory, .poll = R_CheckUserInterrupt};
  values.bits = ffi_alloc(memory, 2 * bits_words(rows), sizeof(uint64_t));
  if (!Rf_isNull(weights)) {
    values.weights =
        REAL_RO(ffi_check(weights, "weights", REALSXP, (R_xlen_t)rows));
  }
  for (size_t row = 0; row < rows; row++) {
    values.total_weight += tally_row_weight(&values, row);
  }
  return values;
}

static cut_outcome read_outcome(const column_tally *values, SEXP y,
                                size_t rows) {
  cut_outcome outcome = {.width = 1};
  if (TYPEOF(y) == REALSXP) {
    outcome.value = REAL_RO(ffi_check(y, "y", REALSXP, (R_xlen_t)rows));
  } else {
    outcome.label = INTEGER_RO(ffi_check(y, "y", INTSXP, (R_xlen_t)rows));
    for (size_t row = 0; row < rows; row++) {
      ffi_require(outcome.label[row] >= 1, "y");
      if ((size_t)outcome.label[row] > outcome.width) {
        outcome.width = (size_t)outcome.label[row];
      }
    }
  }
  outcome.totals = ffi_alloc(values->memory, outcome.width, sizeof(double));
  cuts_total_outcome(values, rows, &outcome);
  return outcome;
}

// Adds the gaps of the column just tallied, and returns their number.
static size_t add_gaps(gap_finder *scan, const column *x, size_t most,
                       bool by_entropy) {
  const column_tally *values = &scan->values;
  if (values->count < 2 || most == 0) {
    return 0;
  }
  most = most < values->count ? most : values->count - 1;
  const size_t needed = scan->gap_count + most + MOST_MARKED_GAPS;
  if (needed > scan->gap_capacity) {
    scan->gap_capacity = 2 * needed;
    scan->gaps = arena_grow(values->memory, scan->gaps, scan->gap_capacity,
                            sizeof(gap_ends));
    scan->chosen = arena_grow(values->memory, scan->chosen, scan->gap_capacity,
                              sizeof(size_t));
    require_memory(scan->gaps != NULL && scan->chosen != NULL);
  }
  size_t count = 1;
  if (values->count == 2) {
    scan->chosen[0] = 0;
  } else if (by_entropy && scan->outcome.width > 0) {
    require_memory(cuts_by_entropy(values, x, &scan->outcome, scan->chosen));
  } else {
    count = cuts_by_quantile(values, most, scan->may_exceed, scan->chosen);
  }
  for (size_t i = 0; i < count; i++) {
    const tally_item *item = values->items + scan->chosen[i];
    scan->gaps[scan->gap_count++] = (gap_ends){item[0].value, item[1].lowest};
  }
  return count;
}

static int by_hash(const void *first, const void *second) {
  const hashed_column *a = first;
  const hashed_column *b = second;
  if (a->hash != b->hash) {
    return a->hash < b->hash ? -1 : 1;
  }
  return (a->index > b->index) - (a->index < b->index);
}

// Gives each column the number of the first earlier one of its group that
// holds the same values, or 0.
static void find_twins(const column_table *table, const int *group,
                       hashed_column *hashes, int *twin) {
  qsort(hashes, table->count, sizeof *hashes, by_hash);
  for (size_t i = 0, first = 0; i < table->count; i++) {
    first = hashes[i].hash == hashes[first].hash ? first : i;
    const size_t later = hashes[i].index;
    twin[later] = 0;
    for (size_t j = first; j < i && twin[later] == 0; j++) {
      R_CheckUserInterrupt();
      const size_t earlier = hashes[j].index;
      if (group[earlier] == group[later] &&
          column_equal(table->columns + earlier, table->columns + later)) {
        twin[later] = (int)earlier + 1;
      }
    }
  }
}

enum {
  HAS_NA,
  DISTINCT,
  LOWEST,
  HIGHEST,
  TWIN,
  CUTS,
  BELOW,
  ABOVE,
  DECIMAL,
  WHOLE
};

static void put_gaps(SEXP result, const gap_finder *scan) {
  double *below = REAL(ffi_put(result, BELOW, REALSXP, scan->gap_count));
  double *above = REAL(ffi_put(result, ABOVE, REALSXP, scan->gap_count));
  double *decimal = REAL(ffi_put(result, DECIMAL, REALSXP, scan->gap_count));
  for (size_t i = 0; i < scan->gap_count; i++) {
    if ((i + 1) % 4096 == 0) {
      R_CheckUserInterrupt();
    }
    below[i] = scan->gaps[i].below;
    above[i] = scan->gaps[i].above;
    decimal[i] = decimal_between(below[i], above[i], R_strtod);
  }
}

static SEXP scan_columns(arena *memory, void *arguments) {
  SEXP request = arguments;
  const column_table table =
      ffi_columns(memory, ffi_element(request, "predictors"));
  const size_t count = table.count;
  const int *most =
      INTEGER_RO(ffi_field(request, "most", INTSXP, (R_xlen_t)count));
  const int *group =
      INTEGER_RO(ffi_field(request, "group", INTSXP, (R_xlen_t)count));
  const int *by_entropy =
      LOGICAL_RO(ffi_field(request, "by_entropy", LGLSXP, (R_xlen_t)count));
  gap_finder scan = {
      .values = ffi_tally(memory, ffi_element(request, "weights"), table.rows)};
  scan.may_exceed = LOGICAL_RO(ffi_field(request, "may_exceed", LGLSXP, 1))[0];
  SEXP y = ffi_element(request, "y");
  if (!Rf_isNull(y)) {
    scan.outcome = read_outcome(&scan.values, y, table.rows);
  }

  const char *names[] = {"missing", "distinct", "lowest", "highest",
                         "twin",    "cuts",     "below",  "above",
                         "decimal", "is_whole", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  int *missing = LOGICAL(ffi_put(result, HAS_NA, LGLSXP, count));
  int *distinct = INTEGER(ffi_put(result, DISTINCT, INTSXP, count));
  double *lowest = REAL(ffi_put(result, LOWEST, REALSXP, count));
  double *highest = REAL(ffi_put(result, HIGHEST, REALSXP, count));
  int *twin = INTEGER(ffi_put(result, TWIN, INTSXP, count));
  int *cuts = INTEGER(ffi_put(result, CUTS, INTSXP, count));
  int *whole = LOGICAL(ffi_put(result, WHOLE, LGLSXP, count));
  hashed_column *hashes = ffi_alloc(memory, count, sizeof *hashes);
  const column_tally *values = &scan.values;
  for (size_t j = 0; j < count; j++) {
    R_CheckUserInterrupt();
    ffi_require(most[j] >= 0, "cuts");
    require_memory(tally_column(&scan.values, table.columns + j));
    const bool empty = values->count == 0;
    missing[j] = values->has_missing;
    distinct[j] = (int)values->count;
    lowest[j] = empty ? R_PosInf : values->items[0].lowest;
    whole[j] = values->is_whole;
    highest[j] = empty ? R_NegInf : values->items[values->count - 1].value;
    cuts[j] =
        (int)add_gaps(&scan, table.columns + j, (size_t)most[j], by_entropy[j]);
    hashes[j] = (hashed_column){values->hash + (uint64_t)group[j], j};
  }
  find_twins(&table, group, hashes, twin);
  put_gaps(result, &scan);
  UNPROTECT(1);
  return result;
}

SEXP ffi_scan_columns(SEXP request) {
  return ffi_with_arena(scan_columns, request);
}

// For distinct ascending `values` and their `weights`: the `lowest`, `highest`
// and `weight` of each item, and the `marked` gaps, counted from 1.
static SEXP value_gaps(arena *memory, void *arguments) {
  SEXP request = arguments;
  SEXP given = ffi_field(request, "values", REALSXP, -1);
  const double *values = REAL_RO(given);
  const double *weights =
      REAL_RO(ffi_field(request, "weights", REALSXP, Rf_xlength(given)));
  size_t count = (size_t)Rf_xlength(given);
  tally_item *items = ffi_alloc(memory, count + 1, sizeof *items);
  for (size_t i = 0; i < count; i++) {
    items[i] = (tally_item){values[i], weights[i], values[i]};
  }
  count = gaps_close(items, count);
  size_t gaps[MOST_MARKED_GAPS];
  const size_t found = gaps_marked(items, count, MOST_MARKED_GAPS, gaps);

  const char *names[] = {"lowest", "highest", "weight", "marked", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  double *lowest = REAL(ffi_put(result, 0, REALSXP, count));
  double *highest = REAL(ffi_put(result, 1, REALSXP, count));
  double *weight = REAL(ffi_put(result, 2, REALSXP, count));
  int *marked = INTEGER(ffi_put(result, 3, INTSXP, found));
  for (size_t i = 0; i < count; i++) {
    lowest[i] = items[i].lowest;
    highest[i] = items[i].value;
    weight[i] = items[i].weight;
  }
  for (size_t i = 0; i < found; i++) {
    marked[i] = (int)gaps[i] + 1;
  }
  UNPROTECT(1);
  return result;
}

SEXP ffi_value_gaps(SEXP request) {
  return ffi_with_arena(value_gaps, request);
}
