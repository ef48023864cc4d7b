#include "conditions.h"

#include <stdlib.h>

#include "base/bits.h"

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

static const int32_t *read_literals(SEXP numbers, int conditions,
                                    arena *memory) {
  const size_t count = (size_t)Rf_xlength(numbers);
  const int *number = INTEGER_RO(numbers);
  int32_t *literal = ffi_alloc(memory, count, sizeof *literal);
  for (size_t i = 0; i < count; i++) {
    ffi_require(number[i] != 0 && number[i] >= -conditions &&
                    number[i] <= conditions,
                "condition");
    literal[i] = literal_of(abs(number[i]) - 1, number[i] < 0);
  }
  return literal;
}

const rule *ffi_read_rules(SEXP list, int conditions, arena *memory,
                           size_t *count) {
  const R_xlen_t length = Rf_xlength(ffi_element(list, "basis"));
  const int *basis = INTEGER_RO(ffi_field(list, "basis", INTSXP, length));
  const int *order = INTEGER_RO(ffi_field(list, "order", INTSXP, length));
  SEXP numbers = ffi_field(list, "literal", INTSXP, -1);
  const int32_t *literal = read_literals(numbers, conditions, memory);
  rule *rules = ffi_alloc(memory, (size_t)length, sizeof *rules);
  R_xlen_t used = 0;
  for (R_xlen_t i = 0; i < length; i++) {
    ffi_require(basis[i] >= 1 && basis[i] <= BASIS_LAST_TABLED + 1, "basis");
    ffi_require(order[i] >= 0 && order[i] <= Rf_xlength(numbers) - used,
                "order");
    rules[i] = (rule){(basis_kind)(basis[i] - 1), order[i], literal + used};
    ffi_require(!is_tabled(rules[i].basis) || order[i] <= MOST_TABLED_ORDER,
                "order");
    used += order[i];
  }
  ffi_require(used == Rf_xlength(numbers), "order");
  *count = (size_t)length;
  return rules;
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
  int *basis = INTEGER(ffi_put(list, 0, INTSXP, count));
  int *order = INTEGER(ffi_put(list, 1, INTSXP, count));
  int *literal = INTEGER(ffi_put(list, 2, INTSXP, (size_t)literals));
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
