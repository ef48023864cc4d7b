// What the entry points that count a column's values share.
#ifndef BOOLSPEC_FFI_ENCODE_H
#define BOOLSPEC_FFI_ENCODE_H

#include "columns.h"
#include "encode/tally.h"

// An empty tally. `weights` is NULL, or has one for each row.
column_tally ffi_tally(arena *memory, SEXP weights, size_t rows);

#endif
