#include "ffi.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

void ffi_stop(const char *format, ...) {
  char message[512];
  va_list values;
  va_start(values, format);
  (void)vsnprintf(message, sizeof message, format, values);
  va_end(values);

  SEXP package = PROTECT(R_FindNamespace(PROTECT(Rf_mkString("boolspec"))));
  SEXP text = PROTECT(Rf_mkString(message));
  Rf_eval(PROTECT(Rf_lang2(Rf_install("stop_from_c"), text)), package);
  Rf_error("%s", message); // Not reached, but the compiler cannot know.
}

typedef struct {
  SEXP (*body)(arena *memory, void *arguments);
  void *arguments;
  arena memory;
} arena_call;

static SEXP run_body(void *data) {
  arena_call *call = data;
  return call->body(&call->memory, call->arguments);
}

static void free_arena(void *data, Rboolean jumped) {
  (void)jumped;
  arena_free_all(&((arena_call *)data)->memory);
}

SEXP ffi_with_arena(SEXP (*body)(arena *memory, void *arguments),
                    void *arguments) {
  arena_call call = {body, arguments, arena_new(SIZE_MAX)};
  // Only tests set this option. Its counts change in place, so that they run on
  // from call to call.
  SEXP trial = PROTECT(Rf_GetOption1(Rf_install("boolspec.trial")));
  if (TYPEOF(trial) == INTSXP && Rf_xlength(trial) == TRIAL_COUNTS) {
    call.memory.trial = INTEGER(trial);
  }
  SEXP token = PROTECT(R_MakeUnwindCont());
  SEXP result = R_UnwindProtect(run_body, &call, free_arena, &call, token);
  UNPROTECT(2);
  return result;
}

void *ffi_alloc(arena *memory, size_t count, size_t size) {
  void *block = arena_alloc(memory, count, size);
  if (block == NULL) {
    ffi_stop("Not enough memory for %.0f more bytes.",
             (double)count * (double)size);
  }
  return block;
}
