#include "sparse_sums.h"

#include <string.h>

#include "conditions.h"
#include "control.h"
#include "search/form.h"

static SEXP write_sum(const sum_writer *out, const sparse_sum *sum) {
  const char *names[] = {"basis",        "order",     "literal", "support",
                         "coefficients", "intercept", ""};
  const R_xlen_t count = sum->count - 1;
  SEXP list = PROTECT(Rf_mkNamed(VECSXP, names));
  double *support =
      REAL(SET_VECTOR_ELT(list, 3, Rf_allocVector(REALSXP, count)));
  double *coefficient =
      REAL(SET_VECTOR_ELT(list, 4, Rf_allocVector(REALSXP, count)));
  term *terms = ffi_alloc(out->data->memory, (size_t)count, sizeof *terms);
  rule *rules = ffi_alloc(out->data->memory, (size_t)count, sizeof *rules);
  const form_context context = {
      &out->request, out->data->conditions.plain_negation, out->rows.total};
  double intercept = sum->coefficient[0];
  for (R_xlen_t i = 0; i < count; i++) {
    term *t = terms + i;
    *t = sum->terms[i + 1];
    const rule own = {t->basis, t->order, t->literal};
    form f = {t->basis, t->order, t->literal, rule_tally(&out->with, own)};
    const int32_t last = t->literal[t->order - 1];
    choose_form(&context, &f);
    // The opposite form always has the last literal negated.
    const bool is_opposite = t->literal[t->order - 1] != last;
    rules[i] = (rule){f.basis, f.order, f.literal};
    support[i] = f.rows.weight / out->rows.total.weight;
    coefficient[i] = sum->coefficient[i + 1] * (is_opposite ? -1 : 1);
    intercept -= is_opposite ? coefficient[i] : 0;
  }
  ffi_write_rules(list, rules, sizeof *rules, (size_t)count);
  arena_free_since(out->data->memory, terms);
  SET_VECTOR_ELT(list, 5, Rf_ScalarReal(intercept));
  UNPROTECT(1);
  return list;
}

void sum_writer_init(sum_writer *out, const search_data *data,
                     const sparse_problem *problem) {
  *out = (sum_writer){.data = data, .request = {.negations = true}};
  memcpy(out->request.basis, problem->basis, sizeof problem->basis);
  if (!outcome_init(&out->rows, problem->target, problem->weight,
                    data->conditions.rows, true, data->memory) ||
      !evaluator_init(&out->with, &data->conditions, data->kernels, &out->rows,
                      data->memory)) {
    ffi_stop_for_memory();
  }
}

SEXP write_sums(const sum_writer *out, const sparse_fit *fit, int count) {
  SEXP sums = PROTECT(Rf_allocVector(VECSXP, count));
  for (int i = 0; i < count; i++) {
    SET_VECTOR_ELT(sums, i, write_sum(out, sparse_sum_of(fit, i)));
  }
  UNPROTECT(1);
  return sums;
}
