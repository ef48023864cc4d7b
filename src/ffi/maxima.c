// The highest strength of any rule, for each of many permuted outcomes.
//
// The conditions are prepared once for all of them. A maximum only has to be
// placed among the observed strengths, so its search seeks nothing below the
// weakest of those and ends at the first rule above the strongest.

#include <math.h>

#include "control.h"

typedef struct {
  search_data data;
  search_request settings;
  double weakest;
  double strongest;
  room_table *rooms; // one for each target
  R_xlen_t targets;
} maxima_job;

// `outcome` has `y`, `weights`, a `scale` for its scores, and maybe
// `covariates`, with whether they are the `same_covariates` as in other draws.
// Gives 0 for a maximum below the weakest, and a stopped search's bound.
static double maximum_of(const maxima_job *job, SEXP outcome, room_table *rooms,
                         meter *spent) {
  const size_t rows = job->data.conditions.rows;
  const double scale = ffi_number(outcome, "scale");
  if (scale <= 0) {
    return 0;
  }
  const standing cutoff = {job->weakest / scale, UINT64_MAX};
  search_request settings = job->settings;
  settings.covariates =
      ffi_covariates(ffi_element(outcome, "covariates"), rows);
  // The kept rooms are those of ANDs and parities.
  if (settings.verdicts.count == 0 &&
      Rf_asLogical(ffi_element(outcome, "same_covariates")) == TRUE) {
    search_keep_rooms(&job->data, settings.max_order, rooms);
    settings.kept_rooms = rooms;
  }
  settings.floor = &cutoff;
  settings.enough = job->strongest / scale;
  search_result result;
  if (!search_run(&job->data, &settings, ffi_finite(outcome, "y", rows),
                  ffi_weights(ffi_element(outcome, "weights"), rows), spent,
                  &result)) {
    ffi_stop_for_memory();
  }
  const double found = result.count > 0 ? fabs(result.found->score) : 0;
  const double most = fmax(found, result.open_bound);
  if (result.open_bound < 0) {
    spent->stop = STOP_NONE; // a limit met on the last step stopped nothing
  }
  search_release(&job->data, &result);
  return most * scale;
}

// `draw(i)` gives the outcomes of permutation i, which share the limits.
static SEXP search_draws(arena *memory, void *arguments) {
  SEXP request = arguments;
  SEXP control = ffi_element(request, "control");
  const int count = *INTEGER_RO(ffi_field(request, "count", INTSXP, 1));
  SEXP draw = ffi_element(request, "draw");
  ffi_require(count >= 0 && Rf_isFunction(draw), "draw");
  maxima_job job = {
      .data = ffi_search_data(ffi_element(request, "packed"), control, memory),
      .weakest = ffi_number(request, "weakest"),
      .strongest = ffi_number(request, "strongest")};
  job.settings = ffi_search_request(ffi_element(request, "settings"),
                                    job.data.conditions.count);
  job.settings.top = 1;
  meter spent = ffi_meter(control);
  search_prepare(&job.data, job.settings.max_order, &spent);

  const char *names[] = {"maximum", "stopped", ""};
  SEXP list = PROTECT(Rf_mkNamed(VECSXP, names));
  double *most = REAL(ffi_put(list, 0, REALSXP, (size_t)count));
  int *stopped = LOGICAL(ffi_put(list, 1, LGLSXP, (size_t)count));
  for (int i = 0; i < count; i++) {
    SEXP call = PROTECT(Rf_lang2(draw, PROTECT(Rf_ScalarInteger(i + 1))));
    SEXP outcomes = PROTECT(Rf_eval(call, R_BaseEnv));
    const R_xlen_t searches = Rf_xlength(ffi_check(outcomes, "y", VECSXP, -1));
    if (i == 0) {
      job.targets = searches;
      job.rooms = (void *)S_alloc(searches + 1, sizeof *job.rooms);
    }
    ffi_require(searches == job.targets, "y");
    spent = ffi_meter(control);
    most[i] = 0;
    stopped[i] = false;
    for (R_xlen_t k = 0; k < searches && most[i] <= job.strongest; k++) {
      meter_share(&spent, (double)(searches - k));
      most[i] = fmax(most[i], maximum_of(&job, VECTOR_ELT(outcomes, k),
                                         job.rooms + k, &spent));
      stopped[i] |= spent.stop != STOP_NONE;
    }
    UNPROTECT(3);
  }
  UNPROTECT(1);
  return list;
}

SEXP ffi_maxima(SEXP request) {
  return ffi_with_arena(search_draws, request);
}
