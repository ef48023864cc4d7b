// Checked views of the columns of a `predictors` list (see R/data-columns.R).
#ifndef BOOLSPEC_FFI_COLUMNS_H
#define BOOLSPEC_FFI_COLUMNS_H

#include "encode/column.h"
#include "lists.h"

typedef struct {
  column *columns;
  size_t count;
  size_t rows;
  bool sparse;
} column_table;

column_table ffi_columns(arena *memory, SEXP predictors);

// The checked calls of a view (see R/genotypes-view.R).
typedef struct {
  column first;
  size_t bytes; // Of each variant.
  int variants;
} genotype_view;

genotype_view ffi_genotypes(SEXP view);

// Its variant of that number, counted from 1.
column ffi_variant(const genotype_view *view, int variant);

#endif
