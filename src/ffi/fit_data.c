#include "fit_data.h"

#include <R_ext/Utils.h>
#include <string.h>

static void check_interrupt(void *context, double done) {
  (void)context;
  (void)done;
  R_CheckUserInterrupt();
}

meter ffi_clock(void) {
  return meter_start(meter_no_limits(),
                     (meter_listener){check_interrupt, NULL});
}

uint64_t ffi_seed(SEXP list) {
  return (uint32_t)INTEGER_RO(ffi_field(list, "seed", INTSXP, 1))[0];
}

void ffi_require_memory(bool has_memory) {
  if (!has_memory) {
    ffi_stop("Not enough memory to fit the model.");
  }
}

grid_column *ffi_grid_columns(SEXP list, arena *memory, int *count) {
  SEXP knots = ffi_field(list, "knots", VECSXP, -1);
  *count = Rf_length(knots);
  SEXP codes = ffi_field(list, "codes", VECSXP, *count);
  grid_column *columns = ffi_alloc(memory, (size_t)*count, sizeof *columns);
  for (int j = 0; j < *count; j++) {
    SEXP knot = ffi_check(VECTOR_ELT(knots, j), "knots", REALSXP, -1);
    SEXP code = ffi_check(VECTOR_ELT(codes, j), "codes", REALSXP, -1);
    const R_xlen_t bins = Rf_xlength(knot) + Rf_xlength(code) + 2;
    ffi_require(bins <= MOST_BINS, "knots");
    columns[j] = (grid_column){.knots = Rf_length(knot),
                               .bins = (int)bins,
                               .knot = REAL_RO(knot),
                               .code = REAL_RO(code)};
  }
  return columns;
}

grid ffi_grid(SEXP list, arena *memory) {
  grid table = {.rows = ffi_rows(list)};
  grid_column *columns = ffi_grid_columns(list, memory, &table.count);
  SEXP bins = ffi_field(list, "bins", VECSXP, table.count);
  SEXP places = ffi_field(list, "places", VECSXP, table.count);
  const R_xlen_t rows = (R_xlen_t)table.rows;
  for (int j = 0; j < table.count; j++) {
    grid_column *x = columns + j;
    x->bin = RAW(ffi_check(VECTOR_ELT(bins, j), "bins", RAWSXP, rows));
    x->place =
        (float *)(void *)RAW(ffi_check(VECTOR_ELT(places, j), "places", RAWSXP,
                                       rows * (R_xlen_t)sizeof(float)));
    uint8_t highest = 0;
    for (size_t row = 0; row < table.rows; row++) {
      highest = x->bin[row] > highest ? x->bin[row] : highest;
    }
    ffi_require(highest < x->bins, "bins");
  }
  table.column = columns;
  return table;
}

response ffi_response(SEXP list, arena *memory) {
  const double family = ffi_number(list, "family");
  ffi_require(family >= 1 && family <= FAMILY_COUNT, "family");
  const size_t rows = (size_t)Rf_xlength(ffi_element(list, "y"));
  response outcome = {.family = (family_kind)(family - 1),
                      .rows = rows,
                      .y = ffi_finite(list, "y", rows),
                      .weight = ffi_finite(list, "weight", rows)};
  if (outcome.family == FAMILY_COX) {
    outcome.time = ffi_finite(list, "time", rows);
    const int *order =
        INTEGER_RO(ffi_field(list, "by_time", INTSXP, (R_xlen_t)rows));
    int *by_time = ffi_alloc(memory, rows, sizeof *by_time);
    for (size_t i = 0; i < rows; i++) {
      ffi_require(order[i] >= 1 && (size_t)order[i] <= rows, "by_time");
      by_time[i] = order[i] - 1;
    }
    outcome.by_time = by_time;
  }
  return outcome;
}

static factor read_factor(SEXP list, const grid *table, R_xlen_t at) {
  const R_xlen_t count = Rf_xlength(ffi_element(list, "column"));
  ffi_require(at < count, "order");
  const int column = INTEGER_RO(ffi_field(list, "column", INTSXP, count))[at];
  const int from = INTEGER_RO(ffi_field(list, "from", INTSXP, count))[at];
  const int to = INTEGER_RO(ffi_field(list, "to", INTSXP, count))[at];
  ffi_require(column >= 1 && column <= table->count, "column");
  const grid_column *x = table->column + column - 1;
  factor f = {.column = column - 1};
  if (from != to) {
    ffi_require(from >= 1 && from <= x->knots && to >= 1 && to <= x->knots,
                "from");
    f.from = from - 1;
    f.to = to - 1;
    return f;
  }
  SEXP sets = ffi_field(list, "bins", VECSXP, count);
  const int *is_in =
      LOGICAL_RO(ffi_check(VECTOR_ELT(sets, at), "bins", LGLSXP, x->bins));
  for (int bin = 0; bin < x->bins; bin++) {
    if (is_in[bin]) {
      bits_set(f.bins.word, (size_t)bin);
    }
  }
  return f;
}

feature_list ffi_features(SEXP list, const grid *table, arena *memory) {
  SEXP orders = ffi_field(list, "order", INTSXP, -1);
  const int count = Rf_length(orders);
  const int *is_parity =
      LOGICAL_RO(ffi_field(list, "is_parity", LGLSXP, count));
  const int *tables = INTEGER_RO(ffi_field(list, "table", INTSXP, count));
  SEXP factors = ffi_element(list, "factors");
  feature *rule = ffi_alloc(memory, (size_t)count, sizeof *rule);
  R_xlen_t next = 0;
  for (int i = 0; i < count; i++) {
    const int order = INTEGER_RO(orders)[i];
    ffi_require(order >= 1 && order <= MOST_FACTORS, "order");
    ffi_require(tables[i] >> (order + 1) == 0, "table");
    rule[i].is_parity = is_parity[i];
    rule[i].table = tables[i];
    for (int k = 0; k < order; k++) {
      rule[i] =
          feature_with(table, rule[i], read_factor(factors, table, next++));
    }
    rule[i].is_parity &= rule[i].order > 1;
  }
  return (feature_list){rule, count};
}

static void write_factor(SEXP list, R_xlen_t at, const grid *table,
                         const factor *f) {
  INTEGER(VECTOR_ELT(list, 0))[at] = f->column + 1;
  INTEGER(VECTOR_ELT(list, 1))[at] = is_ramp(f) ? f->from + 1 : 0;
  INTEGER(VECTOR_ELT(list, 2))[at] = is_ramp(f) ? f->to + 1 : 0;
  const size_t bins = is_ramp(f) ? 0 : (size_t)table->column[f->column].bins;
  int *is_in = LOGICAL(ffi_put(VECTOR_ELT(list, 3), at, LGLSXP, bins));
  for (size_t bin = 0; bin < bins; bin++) {
    is_in[bin] = bits_get(f->bins.word, bin);
  }
}

SEXP ffi_model_features(const rule_model *model) {
  const char *names[] = {"is_parity", "table", "order", "factors", ""};
  const char *factor_names[] = {"column", "from", "to", "bins", ""};
  const int first = model->problem.pinned_count;
  const int count = model_size(model);
  SEXP list = PROTECT(Rf_mkNamed(VECSXP, names));
  int *is_parity = LOGICAL(ffi_put(list, 0, LGLSXP, (size_t)count));
  int *table = INTEGER(ffi_put(list, 1, INTSXP, (size_t)count));
  int *order = INTEGER(ffi_put(list, 2, INTSXP, (size_t)count));
  size_t total = 0;
  for (int i = 0; i < count; i++) {
    is_parity[i] = model_rule(model, first + i)->is_parity;
    table[i] = model_rule(model, first + i)->table;
    order[i] = model_rule(model, first + i)->order;
    total += (size_t)order[i];
  }
  SEXP factors = SET_VECTOR_ELT(list, 3, Rf_mkNamed(VECSXP, factor_names));
  for (int field = 0; field < 4; field++) {
    ffi_put(factors, field, field < 3 ? INTSXP : VECSXP, total);
  }
  R_xlen_t next = 0;
  for (int i = 0; i < count; i++) {
    for (int k = 0; k < order[i]; k++) {
      write_factor(factors, next++, model->problem.table,
                   model_rule(model, first + i)->factor + k);
    }
  }
  UNPROTECT(1);
  return list;
}

solver_term *ffi_pinned(SEXP request, size_t rows, int more, arena *memory,
                        int *count) {
  SEXP signs = ffi_field(request, "sign", INTSXP, -1);
  const size_t columns = (size_t)Rf_xlength(signs);
  const double *dense = ffi_finite(request, "dense", rows * columns);
  solver_term *term =
      ffi_alloc(memory, 1 + columns + (size_t)more, sizeof *term);
  uint64_t *all = ffi_alloc(memory, bits_words(rows), sizeof *all);
  bits_fill(all, rows);
  term[0].values.bits = all;
  for (size_t j = 0; j < columns; j++) {
    term[j + 1].values.dense = dense + j * rows;
    term[j + 1].sign = INTEGER_RO(signs)[j];
    ffi_require(term[j + 1].sign >= -1 && term[j + 1].sign <= 1, "sign");
  }
  *count = 1 + (int)columns;
  return term;
}
