// Makes the sparse learner's grid, and evaluates rules on it.

#include <R_ext/Utils.h>

#include "columns.h"
#include "encode/decimal.h"
#include "fit_data.h"

// Gives each made-up row's second parent. Those that the request has are kept,
// so that new knots leave the rows as they were.
static SEXP make_up_rows(SEXP request, const grid *table, size_t real) {
  const R_xlen_t count = (R_xlen_t)(table->rows - real);
  SEXP partners = ffi_element(request, "partners");
  const bool are_given = !Rf_isNull(partners);
  partners = PROTECT(are_given ? ffi_check(partners, "partners", INTSXP, count)
                               : Rf_allocVector(INTSXP, count));
  random_stream drawing = random_start(ffi_seed(request), 0);
  random_stream mixing = random_start(ffi_seed(request), 1);
  size_t source = 0;
  for (size_t row = real; row < table->rows; row++) {
    int *partner = INTEGER(partners) + (row - real);
    if (!are_given) {
      *partner = (int)grid_similar_row(table, real, source, &drawing);
    }
    const size_t parents[2] = {source, (size_t)*partner};
    ffi_require(parents[1] < real, "partners");
    grid_make_up(table, row, parents, &mixing);
    source = source + 1 < real ? source + 1 : 0;
  }
  UNPROTECT(1);
  return partners;
}

static SEXP make_grid(arena *memory, void *arguments) {
  SEXP request = arguments;
  const column_table data =
      ffi_columns(memory, ffi_element(request, "predictors"));
  grid table = {.rows = ffi_rows(request)};
  grid_column *columns = ffi_grid_columns(request, memory, &table.count);
  table.column = columns;
  ffi_require(data.count == (size_t)table.count && data.rows > 0 &&
                  table.rows >= data.rows,
              "rows");
  const char *names[] = {"bins", "places", "partners", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  SEXP bins = ffi_put(result, 0, VECSXP, data.count);
  SEXP places = ffi_put(result, 1, VECSXP, data.count);
  for (int j = 0; j < table.count; j++) {
    R_CheckUserInterrupt();
    columns[j].bin = RAW(ffi_put(bins, j, RAWSXP, table.rows));
    columns[j].place = (float *)(void *)RAW(
        ffi_put(places, j, RAWSXP, table.rows * sizeof(float)));
    grid_fill(columns + j, data.columns + j);
  }
  SET_VECTOR_ELT(result, 2, make_up_rows(request, &table, data.rows));
  UNPROTECT(1);
  return result;
}

SEXP ffi_fit_grid(SEXP request) {
  return ffi_with_arena(make_grid, request);
}

// Rules that are true or false, as packed bits.
static SEXP pack_features(arena *memory, void *arguments) {
  SEXP request = arguments;
  grid table = ffi_grid(ffi_element(request, "grid"), memory);
  const feature_list rules =
      ffi_features(ffi_element(request, "features"), &table, memory);
  ffi_require(ffi_rows(request) <= table.rows, "rows");
  table.rows = ffi_rows(request);
  const size_t bytes = bits_words(table.rows) * sizeof(uint64_t);
  double *values = ffi_alloc(memory, table.rows, sizeof *values);
  SEXP bits = PROTECT(Rf_allocVector(RAWSXP, (R_xlen_t)bytes * rules.count));
  for (int i = 0; i < rules.count; i++) {
    R_CheckUserInterrupt();
    ffi_require(feature_ramps(rules.rule + i) == 0, "features");
    feature_values(&table, rules.rule + i, values);
    feature_column(rules.rule + i, values, table.rows,
                   RAW(bits) + (size_t)i * bytes);
  }
  UNPROTECT(1);
  return bits;
}

SEXP ffi_fit_bits(SEXP request) {
  return ffi_with_arena(pack_features, request);
}

SEXP ffi_decimals(SEXP request) {
  SEXP below = ffi_field(request, "below", REALSXP, -1);
  const R_xlen_t count = Rf_xlength(below);
  const double *above = REAL_RO(ffi_field(request, "above", REALSXP, count));
  SEXP decimals = PROTECT(Rf_allocVector(REALSXP, count));
  for (R_xlen_t i = 0; i < count; i++) {
    ffi_require(REAL_RO(below)[i] < above[i], "below");
    REAL(decimals)[i] = decimal_between(REAL_RO(below)[i], above[i], R_strtod);
  }
  UNPROTECT(1);
  return decimals;
}
