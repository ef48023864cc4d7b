// What the sparse learner's entry points read and write: see R/fit-grid.R,
// R/fit-features.R and R/fit-response.R. Every index is checked.
#ifndef BOOLSPEC_FFI_FIT_DATA_H
#define BOOLSPEC_FFI_FIT_DATA_H

#include "fit/student.h"
#include "lists.h"

// The grid's columns without their rows.
grid_column *ffi_grid_columns(SEXP list, arena *memory, int *count);

grid ffi_grid(SEXP list, arena *memory);

response ffi_response(SEXP list, arena *memory);

feature_list ffi_features(SEXP list, const grid *table, arena *memory);

// The rules of a model, as ffi_features() reads them.
SEXP ffi_model_features(const rule_model *model);

// An intercept, and then the columns of the matrix `dense` with their `sign`.
// It leaves room for `more` terms.
solver_term *ffi_pinned(SEXP request, size_t rows, int more, arena *memory,
                        int *count);

// The list's `seed`, which R's generator gave.
uint64_t ffi_seed(SEXP list);

// Has no limits, and checks for interrupts.
meter ffi_clock(void);

// Raises an error unless `has_memory`.
void ffi_require_memory(bool has_memory);

#endif
