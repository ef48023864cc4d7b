// The inner loops of the learners that ask queries.
#include <R_ext/Random.h>
#include <R_ext/Utils.h>
#include <limits.h>
#include <string.h>

#include "base/bits.h"
#include "kernel/kernels.h"
#include "query/buckets.h"
#include "query/draw.h"
#include "query/prefix.h"
#include "query/refit.h"
#include "terms.h"

static void require_memory(bool enough) {
  if (!enough) {
    ffi_stop("There is too little memory to go on. Lower `max_queries`.");
  }
}

// A raw matrix with one column an input, all false.
static SEXP new_queries(size_t words, size_t inputs) {
  SEXP bits = Rf_allocMatrix(RAWSXP, (int)(8 * words), (int)inputs);
  memset(RAW(bits), 0, 8 * words * inputs);
  return bits;
}

static uint64_t *set_of(SEXP bits, size_t input) {
  return (uint64_t *)(void *)RAW(bits) + input * (size_t)Rf_nrows(bits) / 8;
}

// `count` random queries. R's generator gives the seed.
SEXP ffi_query_draw(SEXP request) {
  SEXP p = ffi_field(request, "p", REALSXP, -1);
  const size_t count = ffi_size(request, "count", 1, INT_MAX);
  const size_t words = bits_words(count);
  SEXP bits = PROTECT(new_queries(words, (size_t)Rf_xlength(p)));
  GetRNGstate();
  uint64_t seed = (uint64_t)(unif_rand() * 0x1p32) << 32;
  seed ^= (uint64_t)(unif_rand() * 0x1p32);
  PutRNGstate();
  for (size_t i = 0; i < (size_t)Rf_xlength(p); i++) {
    R_CheckUserInterrupt();
    draw_set(&seed, REAL_RO(p)[i], words, set_of(bits, i));
    set_of(bits, i)[words - 1] &= bits_last_mask(count);
  }
  UNPROTECT(1);
  return bits;
}

// For each of `rows`: its first `cut` inputs from `other`, the rest from
// `bits`.
SEXP ffi_query_splice(SEXP request) {
  const term_rows own = ffi_term_rows(request);
  SEXP raw = ffi_field(request, "other", RAWSXP,
                       (R_xlen_t)(8 * own.words * own.inputs));
  const uint64_t *other = (const uint64_t *)(const void *)RAW(raw);
  const term rows = ffi_term(ffi_element(request, "rows"), 64 * own.words);
  const int *cut =
      INTEGER_RO(ffi_field(request, "cut", INTSXP, (R_xlen_t)rows.order));
  SEXP bits = PROTECT(new_queries(bits_words(rows.order), own.inputs));
  for (size_t i = 0; i < own.inputs; i++) {
    uint64_t *set = set_of(bits, i);
    for (size_t k = 0; k < rows.order; k++) {
      const uint64_t *from = (int)i < cut[k] ? other : own.bits;
      if (bits_get(from + i * own.words, (size_t)rows.input[k] - 1)) {
        bits_set(set, k);
      }
    }
  }
  UNPROTECT(1);
  return bits;
}

static bucket_probe read_hash(SEXP request, size_t *inputs) {
  SEXP code = ffi_field(request, "code", INTSXP, -1);
  SEXP shifted = ffi_field(request, "shifted", INTSXP, Rf_xlength(code));
  const bucket_probe probe = {.size = ffi_size(request, "size", 1, INT_MAX),
                              .code = INTEGER_RO(code),
                              .shifted = INTEGER_RO(shifted)};
  *inputs = (size_t)Rf_xlength(code);
  ffi_require(probe.size >= 64 && (probe.size & (probe.size - 1)) == 0, "size");
  for (size_t i = 0; i < *inputs; i++) {
    ffi_require(probe.code[i] >= 0 && (size_t)probe.code[i] < probe.size,
                "code");
  }
  return probe;
}

SEXP ffi_query_coset(SEXP request) {
  size_t inputs = 0;
  const bucket_probe probe = read_hash(request, &inputs);
  SEXP bits = PROTECT(new_queries(probe.size / 64, inputs));
  for (size_t i = 0; i < inputs; i++) {
    draw_coset((uint32_t)probe.code[i], probe.shifted[i], probe.size / 64,
               set_of(bits, i));
  }
  UNPROTECT(1);
  return bits;
}

// For each bucket, its parity's inputs (NULL if it has none) and its strength.
static SEXP decode(arena *memory, void *request) {
  size_t inputs = 0;
  bucket_probe probe = read_hash(request, &inputs);
  probe.flipped = ffi_term(ffi_element(request, "flipped"), inputs);
  const size_t flips = probe.flipped.order;
  probe.answers = REAL_RO(ffi_field(request, "answers", REALSXP,
                                    (R_xlen_t)((flips + 1) * probe.size)));
  probe.model = ffi_term_sum(request, inputs, memory);
  probe.boost = ffi_flag(request, "boost");
  probe.kernels = &kernels_for(LEVEL_PORTABLE)->walsh;
  probe.poll = R_CheckUserInterrupt;
  bucket_findings found;
  require_memory(buckets_decode(&probe, &found, memory));

  const char *names[] = {"terms", "strength", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  SEXP terms = ffi_put(result, 0, VECSXP, probe.size);
  memcpy(REAL(ffi_put(result, 1, REALSXP, probe.size)), found.strength,
         probe.size * sizeof(double));
  int *held = ffi_alloc(memory, flips, sizeof *held);
  for (size_t j = 0; j < probe.size; j++) {
    size_t order = 0;
    for (size_t k = 0; k < flips && found.strength[j] > 0; k++) {
      if (bits_get(found.members + j * bits_words(flips), k)) {
        held[order++] = probe.flipped.input[k];
      }
    }
    if (order > 0) {
      memcpy(INTEGER(ffi_put(terms, (R_xlen_t)j, INTSXP, order)), held,
             order * sizeof *held);
    }
  }
  UNPROTECT(1);
  return result;
}

SEXP ffi_query_decode(SEXP request) {
  return ffi_with_arena(decode, request);
}

static const double *read_values(SEXP request, const term_rows *rows) {
  ffi_require(rows->words > 0, "bits");
  return REAL_RO(
      ffi_field(request, "y", REALSXP, (R_xlen_t)(64 * rows->words)));
}

static SEXP weigh(arena *memory, void *request) {
  const term_rows rows = ffi_term_rows(request);
  const size_t groups = ffi_size(request, "groups", 1, rows.words);
  ffi_require(rows.words % groups == 0, "groups");
  const prefix_level level = {
      .rows = rows,
      .target = read_values(request, &rows),
      .group_words = rows.words / groups,
      .input = (int)ffi_size(request, "input", 1, rows.inputs),
      .poll = R_CheckUserInterrupt};
  const term_sum beam = ffi_term_sum(request, rows.inputs, memory);
  SEXP weights = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)(2 * beam.count)));
  require_memory(
      prefix_weights(&level, beam.terms, beam.count, REAL(weights), memory));
  UNPROTECT(1);
  return weights;
}

SEXP ffi_query_weigh(SEXP request) {
  return ffi_with_arena(weigh, request);
}

static SEXP fit(arena *memory, void *request) {
  const term_rows rows = ffi_term_rows(request);
  const refit_data data = {.rows = rows,
                           .y = read_values(request, &rows),
                           .boost = ffi_flag(request, "boost"),
                           .least = ffi_number(request, "least"),
                           .poll = R_CheckUserInterrupt};
  term_sum sum = ffi_term_sum(request, rows.inputs, memory);
  const double loss = refit_sum(&data, &sum, memory);
  require_memory(!(loss < 0));
  const char *names[] = {"coefficients", "loss", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  memcpy(REAL(ffi_put(result, 0, REALSXP, sum.count)), sum.coefficient,
         sum.count * sizeof(double));
  REAL(ffi_put(result, 1, REALSXP, 1))[0] = loss;
  UNPROTECT(1);
  return result;
}

SEXP ffi_query_refit(SEXP request) {
  return ffi_with_arena(fit, request);
}
