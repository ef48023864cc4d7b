// Fits the sparse learner down a path of penalties, and returns each fit.

#include <math.h>

#include "columns.h"
#include "conditions.h"
#include "control.h"
#include "sparse_sums.h"

enum { MOST_RULES = 1 << 12, PENALTY_PARTS = 4 };

static sparse_problem read_problem(SEXP request, const search_data *data) {
  const size_t rows = data->conditions.rows;
  SEXP target = ffi_field(request, "target", REALSXP, -1);
  const int *bases =
      LOGICAL_RO(ffi_field(request, "bases", LGLSXP, BASIS_COUNT));
  const double max_order = ffi_number(request, "max_order");
  const double max_rules = ffi_number(request, "max_rules");
  const size_t sums = (size_t)Rf_xlength(target) / rows;
  ffi_require(max_order >= 1 && max_order <= MOST_TERM_ORDER, "max_order");
  ffi_require(max_rules >= 0 && max_rules <= MOST_RULES, "max_rules");
  bool sound = sums > 0 && sums * rows == (size_t)Rf_xlength(target);
  for (R_xlen_t i = 0; i < Rf_xlength(target); i++) {
    sound &= isfinite(REAL_RO(target)[i]) != 0;
  }
  ffi_require(sound, "target");
  return (sparse_problem){
      .basis = {bases[0], bases[1], bases[2]},
      .max_order = (int)fmin(max_order, data->conditions.count),
      .max_rules = (int)max_rules,
      .is_logistic = ffi_number(request, "is_logistic") != 0,
      .sums = (int)sums,
      .target = REAL_RO(target),
      .weight = ffi_weights(ffi_field(request, "weights", REALSXP, -1), rows),
      .least_side = ffi_number(request, "least_side")};
}

static void read_given(SEXP request, const search_data *data,
                       sparse_problem *problem) {
  problem->given =
      ffi_read_rules(ffi_element(request, "given"), data->conditions.count,
                     data->memory, &problem->given_count);
  for (size_t i = 0; i < problem->given_count; i++) {
    const int order = problem->given[i].order;
    ffi_require(order >= 1 && order <= problem->max_order, "order");
  }
}

// A path ends early when its loss on the held-out rows is far above its lowest,
// or has stopped falling although the model has no room left to grow.
static bool is_past_best(const double *loss, R_xlen_t stage, bool is_full) {
  double lowest = loss[0];
  for (R_xlen_t i = 1; i < stage; i++) {
    lowest = fmin(lowest, loss[i]);
  }
  return loss[stage] > 1.15 * lowest + 3 ||
         (is_full && stage >= 2 && loss[stage] > 0.998 * loss[stage - 2]);
}

// `start` has the number of a sum, from 1, for the first few given rules.
static void start_fit(sparse_fit *fit, const sparse_problem *problem,
                      SEXP start) {
  ffi_require((size_t)Rf_xlength(start) <= problem->given_count, "start");
  for (R_xlen_t i = 0; i < Rf_xlength(start); i++) {
    const int number = INTEGER_RO(start)[i];
    ffi_require(number >= 1 && number <= problem->sums, "start");
    sparse_start_with(fit, number - 1, problem->given[i]);
  }
}

typedef struct {
  sparse_problem problem;
  sparse_fit *fit;
  sum_writer writer;
  const double *observed; // the targets of the held-out rows
  const double *held_out; // their weights, or NULL
} path_state;

static sparse_penalty read_penalty(SEXP penalties, R_xlen_t stage) {
  const double *part = REAL_RO(penalties) + PENALTY_PARTS * stage;
  ffi_require(part[0] > 0 && part[1] > 0 && part[2] >= 0 && part[3] >= 0,
              "penalties");
  return (sparse_penalty){part[0], part[1], part[2], part[3]};
}

// Stages after an early end repeat the last fit, with an infinite objective.
static SEXP walk_path(const path_state *state, SEXP penalties) {
  const sparse_problem *problem = &state->problem;
  sparse_fit *fit = state->fit;
  const R_xlen_t stages = Rf_xlength(penalties) / PENALTY_PARTS;
  const char *names[] = {"fits",       "loss",          "objective",
                         "stopped_by", "stopped_order", ""};
  SEXP path = PROTECT(Rf_mkNamed(VECSXP, names));
  SEXP fits = SET_VECTOR_ELT(path, 0, Rf_allocVector(VECSXP, stages));
  double *loss = REAL(SET_VECTOR_ELT(path, 1, Rf_allocVector(REALSXP, stages)));
  double *objective =
      REAL(SET_VECTOR_ELT(path, 2, Rf_allocVector(REALSXP, stages)));
  R_xlen_t stage = 0;
  for (bool has_ended = false; stage < stages && !has_ended; stage++) {
    if (!sparse_descend(fit, read_penalty(penalties, stage))) {
      ffi_stop_for_memory();
    }
    loss[stage] = NA_REAL;
    if (state->held_out != NULL) {
      loss[stage] = sparse_loss(fit, state->observed, state->held_out);
      has_ended =
          is_past_best(loss, stage, sparse_size(fit) >= problem->max_rules);
    } else if (stage + 1 == stages) {
      sparse_polish(fit);
    }
    objective[stage] =
        sparse_loss(fit, problem->target, problem->weight) + sparse_cost(fit);
    SET_VECTOR_ELT(fits, stage, write_sums(&state->writer, fit, problem->sums));
  }
  for (; stage < stages; stage++) {
    SET_VECTOR_ELT(fits, stage, VECTOR_ELT(fits, stage - 1));
    loss[stage] = loss[stage - 1];
    objective[stage] = INFINITY;
  }
  const sparse_stop stop = sparse_stop_of(fit);
  SET_VECTOR_ELT(path, 3, Rf_mkString(ffi_stop_name(stop.reason)));
  SET_VECTOR_ELT(path, 4, Rf_ScalarInteger(stop.order));
  UNPROTECT(1);
  return path;
}

static SEXP fit_path(arena *memory, void *arguments) {
  SEXP request = arguments;
  SEXP control = ffi_element(request, "control");
  meter spent = ffi_meter(control);
  search_data data =
      ffi_search_data(ffi_element(request, "packed"), control, memory);
  path_state state = {.problem = read_problem(request, &data)};
  sparse_problem *problem = &state.problem;
  read_given(request, &data, problem);
  problem->search_limits = spent.limits;
  spent.limits.seconds = INFINITY;
  state.held_out =
      ffi_weights(ffi_element(request, "held_out"), data.conditions.rows);
  state.observed =
      REAL_RO(ffi_field(request, "observed", REALSXP,
                        (R_xlen_t)data.conditions.rows * problem->sums));

  search_prepare(&data, problem->given_count > 0 ? 1 : problem->max_order,
                 &spent);
  sum_writer_init(&state.writer, &data, problem);
  state.fit = sparse_new(&data, problem, spent.listener);
  if (state.fit == NULL) {
    ffi_stop_for_memory();
  }
  start_fit(state.fit, problem, ffi_field(request, "start", INTSXP, -1));
  return walk_path(&state, ffi_field(request, "penalties", REALSXP, -1));
}

SEXP ffi_sparse_path(SEXP request) {
  return ffi_with_arena(fit_path, request);
}
