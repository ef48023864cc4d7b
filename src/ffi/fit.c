// The sparse learner's three fits: the teacher, the student, and the
// coefficients of given terms.

#include "base/machine.h"
#include "fit/teacher.h"
#include "fit_data.h"

enum { MOST_RULES = 1 << 12, MOST_FOLDS = 64 };

static SEXP fit_teacher(arena *memory, void *arguments) {
  SEXP request = arguments;
  const grid table = ffi_grid(ffi_element(request, "grid"), memory);
  teacher_task given = {
      .table = &table,
      .observed = ffi_response(ffi_element(request, "response"), memory),
      .folds = ffi_whole(request, "folds", 1, MOST_FOLDS),
      .seed = ffi_seed(request),
      .threads = machine_threads(
          (int)fmin(ffi_number(request, "threads"), MOST_FOLDS))};
  const size_t folds = (size_t)given.folds;
  ffi_require(given.observed.rows <= table.rows, "response");
  given.fold_of = INTEGER_RO(
      ffi_field(request, "fold", INTSXP, (R_xlen_t)given.observed.rows));
  given.relevance =
      ffi_finite(request, "relevance", folds * (size_t)table.count);
  const size_t cells = folds * table.rows;
  SEXP links = PROTECT(ffi_numbers(ffi_finite(request, "start", cells), cells));
  const teacher_method *method =
      ffi_flag(request, "is_smooth") ? &SMOOTH_METHOD : &TREES_METHOD;
  meter clock = ffi_clock();
  ffi_require_memory(teacher_fit(method, &given, REAL(links), memory, &clock));
  UNPROTECT(1);
  return links;
}

SEXP ffi_fit_teacher(SEXP request) {
  return ffi_with_arena(fit_teacher, request);
}

static const column_rights *read_rights(SEXP list, const grid *table,
                                        arena *memory) {
  SEXP uses = ffi_field(list, "uses", VECSXP, table->count);
  const int *monotone =
      INTEGER_RO(ffi_field(list, "monotone", INTSXP, table->count));
  const bool tests_missing = ffi_flag(list, "tests_missing");
  column_rights *rights =
      ffi_alloc(memory, (size_t)table->count, sizeof *rights);
  for (int j = 0; j < table->count; j++) {
    SEXP use =
        ffi_check(VECTOR_ELT(uses, j), "uses", INTSXP, table->column[j].knots);
    ffi_require(monotone[j] >= -1 && monotone[j] <= 1, "monotone");
    rights[j] = (column_rights){INTEGER_RO(use), monotone[j], tests_missing};
  }
  return rights;
}

// Sets the `link`, the `loss`, and the rows' `gradient` and `curvature`.
static SEXP fit_result(const solver *fit, const char *first) {
  const char *names[] = {first, "link", "loss", "gradient", "curvature", ""};
  const size_t rows = fit->outcome.rows;
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  SET_VECTOR_ELT(result, 1, ffi_numbers(fit->now.link, rows));
  *REAL(ffi_put(result, 2, REALSXP, 1)) =
      family_loss(&fit->outcome, fit->now.link) +
      family_constant(&fit->outcome);
  SET_VECTOR_ELT(result, 3, ffi_numbers(fit->gradient, rows));
  double *curvature = REAL(ffi_put(result, 4, REALSXP, rows));
  for (size_t row = 0; row < rows; row++) {
    curvature[row] = fit->slope[row].curvature;
  }
  UNPROTECT(1);
  return result;
}

static SEXP fit_student(arena *memory, void *arguments) {
  SEXP request = arguments;
  SEXP list = ffi_element(request, "grid");
  const grid table = ffi_grid(list, memory);
  model_problem problem = {
      .table = &table,
      .rights = read_rights(list, &table, memory),
      .target = ffi_response(ffi_element(request, "response"), memory),
      .offset = ffi_finite(request, "offset", table.rows),
      .ridge = ffi_number(request, "ridge"),
      .further_cost = ffi_number(request, "further_cost"),
      .max_rules = ffi_whole(request, "max_rules", 0, MOST_RULES),
      .max_order = ffi_whole(request, "max_order", 1, MOST_FACTORS),
      .has_products = ffi_flag(request, "has_products"),
      .has_parities = ffi_flag(request, "has_parities")};
  ffi_require(problem.target.rows == table.rows, "response");
  problem.pinned =
      ffi_pinned(request, table.rows, 0, memory, &problem.pinned_count);
  const feature_list start =
      ffi_features(ffi_element(request, "start"), &table, memory);
  const feature_list given =
      ffi_features(ffi_element(request, "given"), &table, memory);
  meter clock = ffi_clock();
  rule_model model;
  ffi_require_memory(model_init(&model, problem, memory, &clock));
  for (int i = 0; i < start.count; i++) {
    model_insert(&model, start.rule + i);
  }
  ffi_require_memory(
      student_fit(&model, given, ffi_number(request, "price"), memory));
  SEXP result = PROTECT(fit_result(&model.fit, "features"));
  SET_VECTOR_ELT(result, 0, ffi_model_features(&model));
  UNPROTECT(1);
  return result;
}

SEXP ffi_fit_student(SEXP request) {
  return ffi_with_arena(fit_student, request);
}

static void read_rule_terms(SEXP request, feature_list rules, const grid *table,
                            solver_term *term, arena *memory) {
  const column_rights *rights =
      read_rights(ffi_element(request, "grid"), table, memory);
  const double *ridge = ffi_finite(request, "ridge", (size_t)rules.count);
  double *values = ffi_alloc(memory, table->rows, sizeof *values);
  for (int i = 0; i < rules.count; i++) {
    R_CheckUserInterrupt();
    const feature *rule = rules.rule + i;
    const size_t size =
        feature_ramps(rule) > 0 ? table->rows : bits_words(table->rows);
    feature_values(table, rule, values);
    term[i].values = feature_column(rule, values, table->rows,
                                    ffi_alloc(memory, size, sizeof(double)));
    term[i].ridge = ridge[i];
    ffi_require(feature_sign(table, rights, rule, &term[i].sign), "features");
  }
}

// A term that those before it span gets the coefficient 0.
static SEXP fit_terms(arena *memory, void *arguments) {
  SEXP request = arguments;
  const response outcome =
      ffi_response(ffi_element(request, "response"), memory);
  grid table = {0};
  feature_list rules = {0};
  if (!Rf_isNull(ffi_element(request, "features"))) {
    table = ffi_grid(ffi_element(request, "grid"), memory);
    ffi_require(outcome.rows <= table.rows, "response");
    table.rows = outcome.rows;
    rules = ffi_features(ffi_element(request, "features"), &table, memory);
  }
  int count = 0;
  solver_term *term =
      ffi_pinned(request, outcome.rows, rules.count, memory, &count);
  if (rules.count > 0) {
    read_rule_terms(request, rules, &table, term + count, memory);
    count += rules.count;
  }
  meter clock = ffi_clock();
  solver fit;
  ffi_require_memory(solver_init(&fit, outcome,
                                 ffi_finite(request, "offset", outcome.rows),
                                 count, memory, &clock));
  for (int j = 0; j < count; j++) {
    term[j].tag = j;
    solver_append(&fit, term[j]);
  }
  solver_converge(&fit, ffi_number(request, "tolerance"));
  SEXP result = PROTECT(fit_result(&fit, "coefficients"));
  double *coefficient = REAL(ffi_put(result, 0, REALSXP, (size_t)count));
  for (int j = 0; j < count; j++) {
    coefficient[j] = 0;
  }
  for (int j = 0; j < fit.now.count; j++) {
    coefficient[fit.now.term[j].tag] = fit.now.term[j].coefficient;
  }
  UNPROTECT(1);
  return result;
}

SEXP ffi_fit_terms(SEXP request) {
  return ffi_with_arena(fit_terms, request);
}
