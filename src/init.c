#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

#include "ffi.h"

// The cast through void (*)(void) tells the compiler that it is meant.
#define ENTRY(name, arguments)                                                 \
  { #name, (DL_FUNC)(void (*)(void))(name), arguments }

static const R_CallMethodDef entries[] = {
    {NULL, NULL, 0},
};

attribute_visible void R_init_boolspec(DllInfo *library) {
  R_registerRoutines(library, NULL, entries, NULL, NULL);
  R_useDynamicSymbols(library, FALSE);
  R_forceSymbols(library, TRUE);
}
