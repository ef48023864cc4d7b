// Conditions bound to their columns, from conditions_request() in R.
#ifndef BOOLSPEC_FFI_PACK_H
#define BOOLSPEC_FFI_PACK_H

#include "columns.h"
#include "encode/condition.h"

typedef struct {
  condition test;
  const column *x;
} bound_condition;

// The request must have `count` conditions, on the columns of `table`.
const bound_condition *ffi_bind_conditions(arena *memory, SEXP request,
                                           const column_table *table,
                                           R_xlen_t count);

#endif
