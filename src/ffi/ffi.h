// What the .Call entry points share. Only this folder and init.c see R's
// headers.
#ifndef BOOLSPEC_FFI_H
#define BOOLSPEC_FFI_H

#define R_NO_REMAP
#include <Rinternals.h>

#include "base/arena.h"

// Raises an error of class boolspec_error.
void ffi_stop(const char *format, ...)
    __attribute__((noreturn, format(printf, 1, 2)));

// Runs `body` with an arena that is freed however `body` ends: by returning,
// by an error or by an interrupt.
SEXP ffi_with_arena(SEXP (*body)(arena *memory, void *arguments),
                    void *arguments);

// Looks for an interrupt now and then, in a loop over rows.
static inline void ffi_poll_at(size_t row) {
  if (row % (1 << 18) == 0) {
    R_CheckUserInterrupt();
  }
}

// Like arena_alloc(), but a failure is an error.
void *ffi_alloc(arena *memory, size_t count, size_t size);

#endif
