// Packed conditions and rules, between R and C.
#ifndef BOOLSPEC_FFI_CONDITIONS_H
#define BOOLSPEC_FFI_CONDITIONS_H

#include "lists.h"
#include "search/rule.h"

// Reads the list that R/encode-pack.R describes, and checks every index in it.
condition_set ffi_conditions(SEXP packed);

// Reads the `basis`, `order` and `literal` of a list, and checks them.
const rule *ffi_read_rules(SEXP list, int conditions, arena *memory,
                           size_t *count);

// Sets the first three elements of `list` to the `basis`, `order` and `literal`
// of rules, as R holds them: see new_rule_set().
void ffi_write_rules(SEXP list, const rule *first, size_t stride, size_t count);

#endif
