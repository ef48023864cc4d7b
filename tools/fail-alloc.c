// Stands in for calloc() and free() in the build of tools/fail-alloc.sh. It
// counts the blocks, notes who asked for each, and refuses those it is told to.
// The arena calls it from one thread at a time.
#define _GNU_SOURCE
#define R_NO_REMAP
#include <Rinternals.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_REQUESTS = 1 << 16, MOST_FRAMES = 32, FRAME_LETTERS = 10 };

static char stacks[MOST_REQUESTS][MOST_FRAMES * FRAME_LETTERS];
static int requests, first_refused, last_refused, blocks;

// Writes the package's calls that led here, as addresses for addr2line.
static void write_stack(char *text, const void *caller) {
  void *frames[MOST_FRAMES];
  const int count = backtrace(frames, MOST_FRAMES);
  Dl_info package, frame;
  dladdr(caller, &package);
  for (int i = 0; i < count; i++) {
    if (dladdr(frames[i], &frame) && frame.dli_fbase == package.dli_fbase) {
      const unsigned call = (char *)frames[i] - 1 - (char *)package.dli_fbase;
      text += snprintf(text, FRAME_LETTERS, "%x ", call);
    }
  }
}

void *__wrap_calloc(size_t count, size_t size) {
  if (++requests > MOST_REQUESTS) {
    fputs("A step of the tour allocates too often.\n", stderr);
    abort();
  }
  const int refused = first_refused <= requests && requests <= last_refused;
  stacks[requests - 1][0] = '\0';
  if (refused || first_refused == 0) {
    write_stack(stacks[requests - 1], __builtin_return_address(0));
  }
  if (refused) {
    return NULL;
  }
  blocks++;
  return calloc(count, size);
}

void __wrap_free(void *block) {
  blocks--;
  free(block);
}

// Counts requests from 1 again. A range of 0 to 0 refuses none.
SEXP refuse(SEXP first, SEXP last) {
  first_refused = Rf_asInteger(first);
  last_refused = Rf_asInteger(last);
  requests = 0;
  blocks = 0;
  return R_NilValue;
}

SEXP blocks_held(void) {
  return Rf_ScalarInteger(blocks);
}

// One for each request. When some are to be refused, the others have "".
SEXP request_stacks(void) {
  SEXP texts = PROTECT(Rf_allocVector(STRSXP, requests));
  for (int i = 0; i < requests; i++) {
    SET_STRING_ELT(texts, i, Rf_mkChar(stacks[i]));
  }
  UNPROTECT(1);
  return texts;
}
