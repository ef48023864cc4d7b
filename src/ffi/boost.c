// Boosts each of a list of outcomes on one table. All their rounds share the
// limits equally.
#include <R_ext/Random.h>
#include <math.h>

#include "conditions.h"
#include "control.h"
#include "learn/boost.h"

// The state is put back each time, as R code runs between rounds.
static void draw_uniform(double *out, size_t count) {
  GetRNGstate();
  for (size_t i = 0; i < count; i++) {
    out[i] = unif_rand();
  }
  PutRNGstate();
}

typedef struct {
  meter_listener listener;
  const boost_budget *budget;
  double rounds;
} round_counter;

// Progress is the share of the rounds, not that of the search at hand.
static void report_rounds(void *context, double done) {
  (void)done;
  const round_counter *counter = context;
  counter->listener.report(counter->listener.context,
                           1 - counter->budget->rounds_left / counter->rounds);
}

static const double *read_outcome(SEXP y, size_t rows) {
  const double *values = REAL_RO(ffi_check(y, "y", REALSXP, (R_xlen_t)rows));
  bool sound = true;
  for (size_t i = 0; i < rows; i++) {
    sound &= fabs(values[i]) <= 1;
  }
  ffi_require(sound, "y");
  return values;
}

static SEXP write_model(const boost_model *model) {
  const char *names[] = {"basis",        "order",      "literal", "support",
                         "coefficients", "intercept",  "rounds",  "exact_order",
                         "bound",        "stopped_by", ""};
  SEXP list = PROTECT(Rf_mkNamed(VECSXP, names));
  ffi_write_rules(list, model->rules, sizeof *model->rules, model->count);
  SET_VECTOR_ELT(list, 3, ffi_numbers(model->support, model->count));
  SET_VECTOR_ELT(list, 4, ffi_numbers(model->coefficient, model->count));
  SET_VECTOR_ELT(list, 5, Rf_ScalarReal(model->intercept));
  SET_VECTOR_ELT(list, 6, Rf_ScalarInteger((int)model->rounds));
  SET_VECTOR_ELT(list, 7, Rf_ScalarInteger(model->exact_order));
  SET_VECTOR_ELT(list, 8, Rf_ScalarReal(model->bound));
  SET_VECTOR_ELT(list, 9, Rf_mkString(ffi_stop_name(model->stop)));
  UNPROTECT(1);
  return list;
}

static boost_task read_task(SEXP request, const search_data *data) {
  const double least_error = ffi_number(request, "least_error");
  ffi_require(least_error > 0 && least_error < 0.5, "least_error");
  return (boost_task){
      .data = data,
      .request = ffi_search_request(ffi_element(request, "settings"),
                                    data->conditions.count),
      .weights =
          ffi_weights(ffi_element(request, "weights"), data->conditions.rows),
      .has_classes = ffi_flag(request, "has_classes"),
      .rounds = ffi_size(request, "rounds", 1, INT32_MAX),
      .least_error = least_error,
      .draw = ffi_flag(request, "resample") ? draw_uniform : NULL};
}

static SEXP boost_each(arena *memory, void *request) {
  SEXP control = ffi_element(request, "control");
  SEXP outcomes = ffi_field(request, "outcomes", VECSXP, -1);
  search_data data =
      ffi_search_data(ffi_element(request, "packed"), control, memory);
  boost_task task = read_task(request, &data);
  const double rounds = (double)task.rounds * (double)Rf_xlength(outcomes);
  const meter spent = ffi_meter(control);
  boost_budget budget = {spent, rounds};
  round_counter counter = {spent.listener, &budget, fmax(rounds, 1)};
  budget.spent.listener = (meter_listener){report_rounds, &counter};
  search_prepare(&data, task.request.max_order, &budget.spent);

  SEXP models = PROTECT(Rf_allocVector(VECSXP, Rf_xlength(outcomes)));
  for (R_xlen_t i = 0; i < Rf_xlength(outcomes); i++) {
    task.y = read_outcome(VECTOR_ELT(outcomes, i), data.conditions.rows);
    boost_model model;
    if (!boost_fit(&task, &budget, &model)) {
      ffi_stop("There is too little memory to boost on this data. "
               "Raise `max_memory` in `search_control()`.");
    }
    SET_VECTOR_ELT(models, i, write_model(&model));
  }
  UNPROTECT(1);
  return models;
}

SEXP ffi_boost(SEXP request) {
  return ffi_with_arena(boost_each, request);
}
