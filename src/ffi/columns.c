#include "columns.h"

static column view_entries(SEXP values, size_t first, size_t entries) {
  ffi_require(first + entries <= (size_t)Rf_xlength(values), "values");
  column x = {.entries = entries, .rows = entries};
  if (TYPEOF(values) == REALSXP) {
    x.reals = REAL_RO(values) + first;
  } else if (TYPEOF(values) == LGLSXP) {
    x.ints = LOGICAL_RO(values) + first;
  } else {
    x.ints = INTEGER_RO(ffi_check(values, "values", INTSXP, -1)) + first;
  }
  return x;
}

static column view_sparse(SEXP matrix, size_t index, size_t rows) {
  SEXP p = ffi_check(R_do_slot(matrix, Rf_install("p")), "p", INTSXP, -1);
  SEXP i = ffi_check(R_do_slot(matrix, Rf_install("i")), "i", INTSXP, -1);
  ffi_require(index + 1 < (size_t)Rf_xlength(p), "p");
  const int first = INTEGER_RO(p)[index];
  const int end = INTEGER_RO(p)[index + 1];
  ffi_require(0 <= first && first <= end && end <= Rf_xlength(i), "p");

  column x = {.entries = (size_t)(end - first)};
  if (R_has_slot(matrix, Rf_install("x"))) {
    SEXP values = R_do_slot(matrix, Rf_install("x"));
    x = view_entries(values, (size_t)first, x.entries);
  }
  x.sparse = true;
  x.rows = rows;
  x.row = INTEGER_RO(i) + first;
  int last = -1;
  bool ascending = true;
  for (size_t entry = 0; entry < x.entries; entry++) {
    ascending &= x.row[entry] > last;
    last = x.row[entry];
  }
  ffi_require(ascending && last < (int)rows, "i");
  return x;
}

genotype_view ffi_genotypes(SEXP view) {
  SEXP calls = ffi_field(view, "calls", RAWSXP, -1);
  ffi_require(Rf_isMatrix(calls), "calls");
  const size_t rows = ffi_rows(view);
  genotype_view all = {{.calls = RAW_RO(calls), .entries = rows, .rows = rows},
                       (size_t)Rf_nrows(calls),
                       Rf_ncols(calls)};
  ffi_require(all.bytes * (size_t)all.variants == (size_t)Rf_xlength(calls),
              "calls");
  if (Rf_isNull(ffi_element(view, "people"))) {
    ffi_require(calls_bytes(rows) == all.bytes, "rows");
    return all;
  }
  const int *people =
      INTEGER_RO(ffi_field(view, "people", INTSXP, (R_xlen_t)rows));
  for (size_t row = 0; row < rows; row++) {
    ffi_require(people[row] >= 0 && (size_t)people[row] / 4 < all.bytes,
                "people");
  }
  all.first.people = people;
  return all;
}

column ffi_variant(const genotype_view *view, int variant) {
  ffi_require(variant >= 1 && variant <= view->variants, "variant");
  column x = view->first;
  x.calls += (size_t)(variant - 1) * view->bytes;
  return x;
}

column_table ffi_columns(arena *memory, SEXP predictors) {
  SEXP values = ffi_element(predictors, "values");
  SEXP indices = ffi_field(predictors, "index", INTSXP, -1);
  column_table table = {.count = (size_t)Rf_xlength(indices),
                        .rows = ffi_rows(predictors),
                        .sparse = TYPEOF(values) == S4SXP};
  table.columns = ffi_alloc(memory, table.count, sizeof(column));
  SEXP view = ffi_element(predictors, "genotypes");
  genotype_view genotypes = {0};
  const int *variant = NULL;
  if (!Rf_isNull(view)) {
    genotypes = ffi_genotypes(view);
    ffi_require(genotypes.first.rows == table.rows, "rows");
    variant =
        INTEGER_RO(ffi_field(view, "variant", INTSXP, Rf_xlength(values)));
  }
  for (size_t j = 0; j < table.count; j++) {
    ffi_require(INTEGER_RO(indices)[j] >= 1, "index");
    const size_t index = (size_t)INTEGER_RO(indices)[j] - 1;
    if (table.sparse) {
      table.columns[j] = view_sparse(values, index, table.rows);
    } else if (TYPEOF(values) == VECSXP) {
      ffi_require(index < (size_t)Rf_xlength(values), "index");
      SEXP vector = VECTOR_ELT(values, (R_xlen_t)index);
      table.columns[j] = variant != NULL && Rf_isNull(vector)
                             ? ffi_variant(&genotypes, variant[index])
                             : view_entries(vector, 0, table.rows);
    } else {
      table.columns[j] = view_entries(values, index * table.rows, table.rows);
    }
  }
  return table;
}

// For each element of a list: 1 if it is a plain logical vector of `rows`
// values, 2 if it is a plain numeric one, and NA if R must take a closer look.
SEXP ffi_plain_types(SEXP list, SEXP rows) {
  const R_xlen_t count = Rf_xlength(ffi_check(list, "values", VECSXP, -1));
  SEXP types = PROTECT(Rf_allocVector(INTSXP, count));
  for (R_xlen_t j = 0; j < count; j++) {
    SEXP x = VECTOR_ELT(list, j);
    const bool number = TYPEOF(x) == INTSXP || TYPEOF(x) == REALSXP;
    const bool plain = (number || TYPEOF(x) == LGLSXP) && !Rf_isObject(x) &&
                       Rf_xlength(x) == Rf_asInteger(rows);
    INTEGER(types)[j] = plain ? 1 + number : NA_INTEGER;
  }
  UNPROTECT(1);
  return types;
}
