// Checks the sparse learner's fast paths against slow ones on random grids, and
// runs the teacher and the student with every allocation failing in turn.
#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <string.h>

#include "fit/student.h"
#include "fit/teacher.h"

enum { ROWS = 150, COLUMNS = 4, KNOTS = 6, LEVELS = 2, FOLDS = 2 };

// All columns but the last have knots and a code. The last has two levels, so
// that the scan's greedy order meets every set of them.
typedef struct {
  double knot[COLUMNS][KNOTS];
  uint8_t bin[COLUMNS][ROWS];
  float place[COLUMNS][ROWS];
  grid_column column[COLUMNS];
  column_rights rights[COLUMNS];
  grid table;
  double y[ROWS], weight[ROWS], time[ROWS], offset[ROWS], ones[ROWS];
  int by_time[ROWS];
  solver_term intercept;
  response outcome;
} sample;

static const int ANY_USE[KNOTS] = {3, 3, 3, 3, 3, 3};

static void ignore(void *context, double done) {
  (void)context;
  (void)done;
}

static meter endless_clock(void) {
  return meter_start(meter_no_limits(), (meter_listener){ignore, NULL});
}

static bool is_near(double a, double b, double tolerance) {
  return fabs(a - b) <= tolerance * (1 + fabs(b));
}

static void draw_column(sample *s, int j, random_stream *random) {
  const bool is_factor = j == COLUMNS - 1;
  grid_column *x = s->column + j;
  *x = (grid_column){.knots = is_factor ? 0 : KNOTS,
                     .bins = is_factor ? LEVELS + 2 : KNOTS + 3,
                     .knot = s->knot[j],
                     .bin = s->bin[j],
                     .place = s->place[j]};
  s->rights[j] = (column_rights){ANY_USE, 0, true};
  for (int k = 0; k < KNOTS; k++) {
    s->knot[j][k] = k + 0.9 * random_share(random);
  }
  for (size_t row = 0; row < ROWS; row++) {
    const int bin =
        is_factor + (int)random_below(random, (size_t)(x->bins - is_factor));
    x->bin[row] = (uint8_t)bin;
    x->place[row] = is_inner_bin(x, bin) ? (float)random_share(random) : 0;
  }
}

static void draw_sample(sample *s, family_kind family, uint64_t seed) {
  random_stream random = random_start(seed, 0);
  for (int j = 0; j < COLUMNS; j++) {
    draw_column(s, j, &random);
  }
  for (int row = 0; row < ROWS; row++) {
    const double chance = s->bin[0][row] > 3 ? 0.85 : 0.15;
    s->y[row] = random_share(&random) < chance;
    s->weight[row] = row % 17 == 0 ? 0 : 0.5 + random_share(&random);
    s->offset[row] = random_share(&random) - 0.5;
    s->time[row] = floor(row / 3.0);
    s->by_time[row] = row;
    s->ones[row] = 1;
  }
  s->table = (grid){ROWS, COLUMNS, s->column};
  s->intercept = (solver_term){.values.dense = s->ones};
  s->outcome = (response){family, ROWS, s->y, s->weight, s->time, s->by_time};
}

static model_problem problem_of(const sample *s) {
  return (model_problem){.table = &s->table,
                         .rights = s->rights,
                         .target = s->outcome,
                         .offset = s->offset,
                         .pinned = &s->intercept,
                         .pinned_count = 1,
                         .ridge = 0.01,
                         .further_cost = 0.3,
                         .max_rules = 6,
                         .max_order = 3,
                         .has_products = true,
                         .has_parities = true};
}

static void check_slopes(const sample *s) {
  const double step = 1e-4;
  slopes slope[ROWS];
  double link[ROWS];
  memcpy(link, s->offset, sizeof link);
  family_slopes(&s->outcome, link, slope);
  const double here = family_loss(&s->outcome, link);
  for (size_t row = 0; row < ROWS; row++) {
    link[row] = s->offset[row] + step;
    const double above = family_loss(&s->outcome, link);
    link[row] = s->offset[row] - step;
    const double below = family_loss(&s->outcome, link);
    link[row] = s->offset[row];
    const double bend = (above - 2 * here + below) / (step * step);
    assert(is_near(slope[row].gradient, (below - above) / (2 * step), 1e-6));
    assert(s->outcome.family == FAMILY_COX
               ? slope[row].curvature > bend - 1e-3
               : is_near(slope[row].curvature, bend, 1e-3));
  }
}

// The better of `best` and the gain of `parent` times `f`.
static double better(rule_model *model, feature parent, factor f, int replaces,
                     double best) {
  const feature rule = feature_with(model->problem.table, parent, f);
  return fmax(best, model_gain(model, &rule, replaces));
}

static double slow_best_gain(rule_model *model, feature parent, int j,
                             int replaces) {
  const grid_column *x = model->problem.table->column + j;
  double best = 0;
  for (int first = 0; first < x->bins; first++) {
    for (int end = first + 1; end <= x->bins; end++) {
      const bool is_code = first > x->knots && end == first + 1;
      const bool is_step =
          end <= x->knots + 1 && (first == 0) != (end == x->knots + 1);
      if (is_code || is_step) {
        const factor f = {.column = j, .bins = bins_between(first, end)};
        const factor other = factor_opposite(model->problem.table, f);
        best = better(model, parent, f, replaces, best);
        best = better(model, parent, other, replaces, best);
      }
      if (end < x->knots) {
        const factor rising = {.column = j, .from = first, .to = end};
        const factor falling = {.column = j, .from = end, .to = first};
        best = better(model, parent, rising, replaces, best);
        best = better(model, parent, falling, replaces, best);
      }
    }
  }
  return best;
}

static void check_scan(rule_model *model) {
  const feature parents[] = {{0}, *model_rule(model, 1), *model_rule(model, 2)};
  for (int p = 0; p < 3; p++) {
    for (int j = 0; j < COLUMNS; j++) {
      for (int replaces = -1; replaces < 4; replaces += 2) {
        feature rule;
        const double gain =
            model_extend(model, parents + p, j, replaces, &rule);
        const double slow = slow_best_gain(model, parents[p], j, replaces);
        assert(is_near(gain, slow, 5e-3));
        assert(gain == 0 ||
               is_near(gain, model_gain(model, &rule, replaces), 5e-3));
      }
    }
  }
}

static void check_factor(solver *fit) {
  double updated[6];
  solver_reweigh(fit);
  slopes before[ROWS];
  memcpy(before, fit->slope, sizeof before);
  solver_remove(fit, 1);
  assert(fit->now.count == 3);
  memcpy(updated, fit->now.factor, sizeof updated);
  memcpy(fit->slope, before, sizeof before);
  solver_reweigh(fit);
  for (int i = 0; i < 6; i++) {
    assert(is_near(updated[i], fit->now.factor[i], 1e-8));
  }
}

static void check_model(const sample *s) {
  const factor factors[] = {{.column = 0, .from = 1, .to = 4},
                            {.column = 1, .bins = bins_between(0, 4)},
                            {.column = 2, .from = 5, .to = 0}};
  arena memory = arena_new(SIZE_MAX);
  meter clock = endless_clock();
  rule_model model;
  assert(model_init(&model, problem_of(s), &memory, &clock));
  for (int i = 0; i < 3; i++) {
    const feature rule = {.order = 1, .factor = {factors[i]}};
    assert(model_insert(&model, &rule));
  }
  model_settle(&model);
  check_scan(&model);
  check_factor(&model.fit);
  arena_free_all(&memory);
}

// At the minimum, each slope is 0 or pushes its coefficient against the bound.
static void check_bounds(const sample *s) {
  arena memory = arena_new(SIZE_MAX);
  meter clock = endless_clock();
  double values[KNOTS][ROWS];
  solver fit;
  assert(solver_init(&fit, s->outcome, s->offset, KNOTS + 1, &memory, &clock));
  assert(solver_append(&fit, s->intercept));
  for (int k = 0; k < KNOTS; k++) {
    const feature step = {.order = 1,
                          .factor = {{.bins = bins_between(0, k + 1)}}};
    feature_values(&s->table, &step, values[k]);
    assert(solver_append(&fit, (solver_term){.values.dense = values[k],
                                             .ridge = 0.1,
                                             .sign = k % 3 == 0 ? -1 : 1}));
  }
  solver_converge(&fit, 1e-14);
  for (int i = 0; i < fit.now.count; i++) {
    const solver_term *term = fit.now.term + i;
    const double slope = design_dot(term->values, fit.gradient, ROWS) -
                         term->ridge * term->coefficient;
    assert(term->sign * term->coefficient >= 0);
    assert(fabs(slope) < 1e-3 ||
           (term->coefficient == 0 && term->sign * slope < 0));
  }
  arena_free_all(&memory);
}

static bool run_student(const sample *s, arena *memory) {
  meter clock = endless_clock();
  rule_model model;
  if (!model_init(&model, problem_of(s), memory, &clock) ||
      !student_fit(&model, (feature_list){0}, 1, memory)) {
    return false;
  }
  assert(model_size(&model) >= 1 && model_size(&model) <= 6);
  assert(model.fit.now.objective < family_loss(&s->outcome, s->offset));
  return true;
}

// A verdict on whether each column with knots is above one, or has a code.
static feature tabled_rule(const sample *s, int table, const int *knot) {
  feature rule = {.table = table};
  for (int j = 0; j < COLUMNS - 1; j++) {
    const factor above = {.column = j,
                          .bins = bins_between(knot[j] + 1, KNOTS + 2)};
    rule = feature_with(&s->table, rule, above);
  }
  return rule;
}

// The outcome is such a rule. The student is given it with two thresholds off,
// and must move them back, unless the first column's direction forbids it.
static void check_tabled(sample *s, int table, int monotone, bool is_allowed) {
  const feature law = tabled_rule(s, table, (const int[]){2, 3, 2});
  const feature near = tabled_rule(s, table, (const int[]){3, 3, 1});
  feature_values(&s->table, &law, s->y);
  for (size_t row = 0; row < ROWS; row++) {
    int count = 0;
    for (int j = 0; j < law.order; j++) {
      count += bits_get(law.factor[j].bins.word, s->bin[j][row]);
    }
    assert(s->y[row] == (table >> count & 1));
    s->y[row] *= 10;
  }
  s->rights[0].monotone = monotone;
  arena memory = arena_new(SIZE_MAX);
  meter clock = endless_clock();
  rule_model model;
  assert(model_init(&model, problem_of(s), &memory, &clock));
  assert(student_fit(&model, (feature_list){&near, 1}, 5, &memory));
  bool has_law = false;
  for (int j = 1; j <= model_size(&model); j++) {
    has_law |= feature_equal(model_rule(&model, j), &law);
  }
  assert(has_law == is_allowed);
  arena_free_all(&memory);
}

static void check_tables(sample *s) {
  enum { ONE_OF_THREE = 2, TWO_OR_MORE = 12, AT_MOST_ONE = 3 };
  draw_sample(s, FAMILY_GAUSSIAN, 1);
  check_tabled(s, ONE_OF_THREE, 0, true);
  check_tabled(s, ONE_OF_THREE, 1, false);
  check_tabled(s, TWO_OR_MORE, 1, true);
  check_tabled(s, TWO_OR_MORE, -1, false);
  check_tabled(s, AT_MOST_ONE, -1, true);
}

static bool run_teacher(const teacher_method *method, const sample *s,
                        arena *memory) {
  const double relevance[FOLDS * COLUMNS] = {1, 1, 1, 1, 1, 0, 1, 1};
  int fold_of[ROWS];
  double links[FOLDS * ROWS] = {0};
  for (int row = 0; row < ROWS; row++) {
    fold_of[row] = 1 + row % FOLDS;
  }
  const teacher_task given = {&s->table, s->outcome, fold_of, FOLDS,
                              relevance, 1,          1};
  const double before = family_loss(&s->outcome, links);
  meter clock = endless_clock();
  if (!teacher_fit(method, &given, links, memory, &clock)) {
    return false;
  }
  assert(family_loss(&s->outcome, links) < before);
  return true;
}

static bool run_smooth(const sample *s, arena *memory) {
  return run_teacher(&SMOOTH_METHOD, s, memory);
}

static bool run_trees(const sample *s, arena *memory) {
  return run_teacher(&TREES_METHOD, s, memory);
}

// No block takes less than the step, so each is at some time the first refused.
static void check_memory(bool (*run)(const sample *, arena *),
                         const sample *s) {
  bool is_done = false;
  for (size_t limit = 0; !is_done; limit += 96) {
    arena memory = arena_new(limit);
    is_done = run(s, &memory);
    assert(is_done == (memory.refusals == 0));
    arena_free_all(&memory);
  }
}

int main(void) {
  static sample s;
  bool (*const runs[])(const sample *, arena *) = {run_student, run_smooth,
                                                   run_trees};
  for (int seed = 0; seed < 5 * FAMILY_COUNT; seed++) {
    draw_sample(&s, (family_kind)(seed % FAMILY_COUNT), (uint64_t)seed);
    check_slopes(&s);
    check_bounds(&s);
    // The student meets survival times as counts.
    const bool is_cox = s.outcome.family == FAMILY_COX;
    if (!is_cox) {
      check_model(&s);
    }
    for (int i = is_cox; i < 3; i++) {
      arena memory = arena_new(SIZE_MAX);
      assert(runs[i](&s, &memory));
      arena_free_all(&memory);
      if (seed == 0) {
        check_memory(runs[i], &s);
      }
    }
  }
  check_tables(&s);
  return 0;
}
