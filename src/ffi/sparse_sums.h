// Writes the sparse learner's sums for R, each rule in the form that the search
// would list it in.
#ifndef BOOLSPEC_FFI_SPARSE_SUMS_H
#define BOOLSPEC_FFI_SPARSE_SUMS_H

#include "ffi.h"
#include "learn/sparse.h"

typedef struct {
  const search_data *data;
  search_request request;
  outcome rows;
  evaluator with;
} sum_writer;

void sum_writer_init(sum_writer *out, const search_data *data,
                     const sparse_problem *problem);

// A list with the first `count` sums of the fit.
SEXP write_sums(const sum_writer *out, const sparse_fit *fit, int count);

#endif
