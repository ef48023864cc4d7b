// Reads the calls of a .bed file. R's readBin() could not be interrupted, and
// a piece at a time it would copy them.
#include <stdio.h>

#include "lists.h"

enum { BYTES_A_POLL = 1 << 22 };

typedef struct {
  const char *path;
  long skipped;
  SEXP calls;
  FILE *file;
} bed_reader;

static SEXP read_calls(void *data) {
  bed_reader *reader = data;
  reader->file = fopen(reader->path, "rb");
  if (reader->file == NULL ||
      fseek(reader->file, reader->skipped, SEEK_SET) != 0) {
    return R_NilValue;
  }
  const size_t total = (size_t)Rf_xlength(reader->calls);
  for (size_t done = 0; done < total; done += BYTES_A_POLL) {
    R_CheckUserInterrupt();
    const size_t bytes =
        total - done < BYTES_A_POLL ? total - done : BYTES_A_POLL;
    if (fread(RAW(reader->calls) + done, 1, bytes, reader->file) != bytes) {
      return R_NilValue;
    }
  }
  return reader->calls;
}

static void close_file(void *data) {
  const bed_reader *reader = data;
  if (reader->file != NULL) {
    (void)fclose(reader->file);
  }
}

// A raw matrix of the `bytes` of each of the `variants`, which follow the
// `skipped` ones. NULL if they cannot be read.
SEXP ffi_read_bed(SEXP request) {
  SEXP path = STRING_ELT(ffi_field(request, "path", STRSXP, 1), 0);
  const int bytes = ffi_whole(request, "bytes", 0, INT_MAX);
  const int variants = ffi_whole(request, "variants", 0, INT_MAX);
  bed_reader reader = {.path = Rf_translateChar(path),
                       .skipped = ffi_whole(request, "skipped", 0, INT_MAX)};
  reader.calls = PROTECT(Rf_allocMatrix(RAWSXP, bytes, variants));
  SEXP result = R_ExecWithCleanup(read_calls, &reader, close_file, &reader);
  UNPROTECT(1);
  return result;
}
