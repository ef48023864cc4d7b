#include "ffi_conditions.h"

#include "base/bits.h"
#include "ffi_columns.h"

static void read_sparse(SEXP packed, condition_set *set) {
  SEXP row = ffi_field(packed, "row", INTSXP, -1);
  const R_xlen_t entries = Rf_xlength(row);
  set->row = INTEGER_RO(row);
  set->start = REAL_RO(ffi_field(packed, "start", REALSXP, set->count + 1));
  set->flipped = LOGICAL_RO(ffi_field(packed, "flipped", LGLSXP, set->count));
  bool sound = set->start[0] == 0 && set->start[set->count] == (double)entries;
  for (int i = 0; i < set->count; i++) {
    sound &= set->start[i] <= set->start[i + 1];
  }
  ffi_require(sound, "start");
  for (R_xlen_t i = 0; i < entries; i++) {
    sound &= (size_t)set->row[i] < set->rows;
  }
  ffi_require(sound, "row");
}

condition_set ffi_conditions(SEXP packed) {
  SEXP column = ffi_field(packed, "column", INTSXP, -1);
  ffi_require(Rf_xlength(column) < INT32_MAX / 4, "column");
  condition_set set = {.rows = ffi_rows(packed),
                       .count = (int)Rf_xlength(column),
                       .column = INTEGER_RO(column)};
  set.words = bits_words(set.rows);
  if (!Rf_isNull(ffi_element(packed, "plain_negation"))) {
    set.plain_negation =
        LOGICAL_RO(ffi_field(packed, "plain_negation", LGLSXP, set.count));
  }
  if (Rf_isNull(ffi_element(packed, "start"))) {
    const size_t bytes = (size_t)set.count * set.words * sizeof(uint64_t);
    set.bits = (const uint64_t *)(const void *)RAW(
        ffi_field(packed, "bits", RAWSXP, (R_xlen_t)bytes));
  } else {
    read_sparse(packed, &set);
  }
  return set;
}

static const rule *rule_at(const rule *first, size_t stride, size_t i) {
  return (const rule *)(const void *)((const char *)first + i * stride);
}

void ffi_write_rules(SEXP list, const rule *first, size_t stride,
                     size_t count) {
  R_xlen_t literals = 0;
  for (size_t i = 0; i < count; i++) {
    literals += rule_at(first, stride, i)->order;
  }
  int *basis =
      INTEGER(SET_VECTOR_ELT(list, 0, Rf_allocVector(INTSXP, (R_xlen_t)count)));
  int *order =
      INTEGER(SET_VECTOR_ELT(list, 1, Rf_allocVector(INTSXP, (R_xlen_t)count)));
  int *literal =
      INTEGER(SET_VECTOR_ELT(list, 2, Rf_allocVector(INTSXP, literals)));
  for (size_t i = 0; i < count; i++) {
    const rule *r = rule_at(first, stride, i);
    basis[i] = (int)r->basis + 1;
    order[i] = r->order;
    for (int j = 0; j < r->order; j++) {
      const int number = literal_condition(r->literal[j]) + 1;
      *literal++ = literal_negated(r->literal[j]) ? -number : number;
    }
  }
}
