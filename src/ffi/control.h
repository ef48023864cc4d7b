// How to search, as search_control() and R/search-run.R give it.
#ifndef BOOLSPEC_FFI_CONTROL_H
#define BOOLSPEC_FFI_CONTROL_H

#include "lists.h"
#include "search/run/search.h"

meter_limits ffi_limits(SEXP control);

// Limits the arena to the control's memory, beyond what it holds already.
search_data ffi_search_data(SEXP packed, SEXP control, arena *memory);

// Its listener checks for interrupts and moves the progress bar.
meter ffi_meter(SEXP control);

search_request ffi_search_request(SEXP settings, int conditions);

// One weight a row, or NULL.
const double *ffi_weights(SEXP weights, size_t rows);

// NULL, or a matrix as search/covariates.h describes it.
covariate_matrix ffi_covariates(SEXP matrix, size_t rows);

const char *ffi_stop_name(stop_reason reason);

void ffi_stop_for_memory(void) __attribute__((noreturn));

#endif
