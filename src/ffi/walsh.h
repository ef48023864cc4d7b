// What the entry points that transform share.
#ifndef BOOLSPEC_FFI_WALSH_H
#define BOOLSPEC_FFI_WALSH_H

#include "lists.h"
#include "walsh/walsh.h"

// From a list with `kernel` and `threads`, as walsh_control() makes.
walsh_plan ffi_walsh_plan(SEXP control);

// A vector of doubles that may be long, not filled and not protected.
SEXP ffi_long_doubles(size_t length);

#endif
