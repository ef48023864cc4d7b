// Spectra that are built term by term: of a data set, and of a model's rules.
#include <R_ext/Utils.h>
#include <float.h>
#include <string.h>

#include "base/bits.h"
#include "conditions.h"
#include "control.h"
#include "search/spectrum.h"
#include "walsh.h"

static term_list new_terms(SEXP request, int inputs, arena *memory) {
  return terms_new(inputs, ffi_size(request, "most", 0, INT32_MAX), memory);
}

// A list of `estimate`, `order` and `input`: see R/spectrum-object.R. An
// estimate that is only the rounding error of its sum becomes 0.
static SEXP write_terms(const term_list *terms) {
  const char *names[] = {"estimate", "order", "input", ""};
  SEXP list = PROTECT(Rf_mkNamed(VECSXP, names));
  size_t total = 0;
  for (size_t word = 0; word < terms->count * terms->words; word++) {
    total += (size_t)__builtin_popcountll(terms->sets[word]);
  }
  double *estimate = REAL(ffi_put(list, 0, REALSXP, terms->count));
  int *order = INTEGER(ffi_put(list, 1, INTSXP, terms->count));
  int *input = INTEGER(ffi_put(list, 2, INTSXP, total));
  for (size_t i = 0; i < terms->count; i++) {
    const double value = terms->estimate[i];
    estimate[i] = fabs(value) < 16 * DBL_EPSILON * terms->size[i] ? 0 : value;
    order[i] = 0;
    for (size_t word = 0; word < terms->words; word++) {
      for (uint64_t left = terms->sets[i * terms->words + word]; left != 0;
           left &= left - 1) {
        *input++ = (int)(64 * word + bits_lowest(left)) + 1;
        order[i]++;
      }
    }
  }
  UNPROTECT(1);
  return list;
}

// Gives `dense` or `terms`, and why it stopped. "max_memory" and "max_terms"
// come with neither.
static SEXP recurse(arena *memory, void *request) {
  const condition_set inputs = ffi_conditions(ffi_element(request, "packed"));
  ffi_require(inputs.count > 0 && inputs.rows > 0, "packed");
  SEXP control = ffi_element(request, "control");
  spectrum_job job = {
      .inputs = &inputs,
      .mass =
          REAL_RO(ffi_field(request, "mass", REALSXP, (R_xlen_t)inputs.rows)),
      .p = REAL_RO(ffi_field(request, "p", REALSXP, inputs.count)),
      .threshold = ffi_number(request, "threshold")};
  arena_allow(memory, ffi_limits(control).bytes);

  const char *names[] = {"dense", "terms", "stop", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  term_list terms = new_terms(request, inputs.count, memory);
  if (job.threshold > 0) {
    job.terms = &terms;
  } else {
    ffi_require(inputs.count <= 30, "threshold");
    const size_t length = (size_t)1 << inputs.count;
    job.dense = REAL(SET_VECTOR_ELT(result, 0, ffi_long_doubles(length)));
    memset(job.dense, 0, length * sizeof(double));
  }
  meter spent = ffi_meter(control);
  const char *stop = NULL;
  if (spectrum_recursive(&job, memory, &spent)) {
    stop = ffi_stop_name(spent.stop);
    SET_VECTOR_ELT(result, 1, job.terms ? write_terms(&terms) : R_NilValue);
  } else {
    stop = terms.count == terms.most ? "max_terms" : "max_memory";
  }
  SET_VECTOR_ELT(result, 2, Rf_mkString(stop));
  UNPROTECT(1);
  return result;
}

SEXP ffi_spectrum_recursive(SEXP request) {
  return ffi_with_arena(recurse, request);
}

// Expands a weighted sum of products. NULL if the terms are too many.
static SEXP expand(arena *memory, void *request) {
  const int inputs = ffi_whole(request, "inputs", 0, INT32_MAX);
  SEXP input = ffi_field(request, "input", INTSXP, -1);
  const R_xlen_t count = Rf_xlength(input);
  const double *constant =
      REAL_RO(ffi_field(request, "constant", REALSXP, count));
  const double *slope = REAL_RO(ffi_field(request, "slope", REALSXP, count));
  term_factor *factor = ffi_alloc(memory, (size_t)count + 1, sizeof *factor);
  for (R_xlen_t i = 0; i < count; i++) {
    const int at = INTEGER_RO(input)[i];
    ffi_require(at >= 1 && at <= inputs, "input");
    factor[i] = (term_factor){at - 1, constant[i], slope[i]};
  }

  SEXP weight = ffi_field(request, "weight", REALSXP, -1);
  const int *order =
      INTEGER_RO(ffi_field(request, "order", INTSXP, Rf_xlength(weight)));
  term_list terms = new_terms(request, inputs, memory);
  uint64_t *set = ffi_alloc(memory, terms.words, sizeof *set);
  R_xlen_t first = 0;
  for (R_xlen_t i = 0; i < Rf_xlength(weight); i++) {
    ffi_require(order[i] >= 0 && order[i] <= count - first, "order");
    if (!terms_add_product(&terms, factor + first, (size_t)order[i],
                           REAL_RO(weight)[i], set, R_CheckUserInterrupt)) {
      if (terms.count < terms.most) {
        ffi_stop("Not enough memory to expand the model's rules.");
      }
      return R_NilValue;
    }
    first += order[i];
    R_CheckUserInterrupt();
  }
  return write_terms(&terms);
}

SEXP ffi_spectrum_expand(SEXP request) {
  return ffi_with_arena(expand, request);
}
