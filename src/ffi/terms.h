// Checked views of packed rows and of sums of terms.
#ifndef BOOLSPEC_FFI_TERMS_H
#define BOOLSPEC_FFI_TERMS_H

#include "lists.h"
#include "query/terms.h"

// From the request's `bits` and `p`.
term_rows ffi_term_rows(SEXP request);

// From its `terms` (a list of inputs) and a copy of its `coefficients`.
term_sum ffi_term_sum(SEXP request, size_t inputs, arena *memory);

// A vector of inputs, each from 1 to `inputs`.
term ffi_term(SEXP vector, size_t inputs);

#endif
