// Reads the lists that R sends, and writes those that it gets back. They may
// come from a damaged file, so each type, length and range is checked.
#ifndef BOOLSPEC_FFI_LISTS_H
#define BOOLSPEC_FFI_LISTS_H

#include <stdbool.h>

#include "ffi.h"

// `value`, after checking its type and its length (-1 allows any length).
SEXP ffi_check(SEXP value, const char *name, SEXPTYPE type, R_xlen_t length);

// A list's element by name; NULL when there is none.
SEXP ffi_element(SEXP list, const char *name);

// A list's element by name, checked as by ffi_check().
SEXP ffi_field(SEXP list, const char *name, SEXPTYPE type, R_xlen_t length);

// Raises the error for a damaged object unless `sound`.
void ffi_require(bool sound, const char *name);

// A list's element that is one number, and not NaN.
double ffi_number(SEXP list, const char *name);

// The same as an int or a size, from `least` to `most`; or as true or false.
int ffi_whole(SEXP list, const char *name, int least, int most);
size_t ffi_size(SEXP list, const char *name, size_t least, size_t most);
bool ffi_flag(SEXP list, const char *name);

// The element `rows` of a list.
size_t ffi_rows(SEXP list);

// `length` finite numbers: a value, or a list's element.
const double *ffi_check_finite(SEXP value, const char *name, size_t length);
const double *ffi_finite(SEXP list, const char *name, size_t length);

// Makes a vector, which `list` protects as its element `index`.
SEXP ffi_put(SEXP list, R_xlen_t index, SEXPTYPE type, size_t length);

// A copy for R, which is not protected.
SEXP ffi_numbers(const double *values, size_t count);

#endif
