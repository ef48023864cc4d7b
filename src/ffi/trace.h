#ifndef BOOLSPEC_FFI_TRACE_H
#define BOOLSPEC_FFI_TRACE_H

#include "lists.h"
#include "search/trace.h"

// A list of columns with one element a step, or NULL without a trace.
SEXP ffi_write_trace(const search_trace *trace);

#endif
