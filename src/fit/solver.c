#include "solver.h"

#include <math.h>
#include <string.h>

// A column is spanned when the others leave less than this share of it.
static const double LEAST_OWN_SHARE = 1e-11;

// Each step that fails is halved, this often at most.
enum { MOST_HALVINGS = 20 };

// Newton's method needs about six passes. Cox's model, whose curvature is
// overstated, and separated classes, whose minimum is infinite, need more.
enum { MOST_PASSES = 50, STEPS_A_PASS = 3 };

// For the bounded step, which later steps finish if it is cut short.
enum { MOST_SWEEPS = 300 };

static size_t triangle(int count) {
  return (size_t)count * (size_t)(count + 1) / 2;
}

static double *factor_row(const solver *fit, int number) {
  return fit->now.factor + triangle(number);
}

static solver_state new_state(size_t rows, int capacity, arena *memory) {
  return (solver_state){
      .term = arena_alloc(memory, (size_t)capacity, sizeof(solver_term)),
      .factor = arena_alloc(memory, triangle(capacity), sizeof(double)),
      .link = arena_alloc(memory, rows, sizeof(double))};
}

static void copy_state(solver_state *to, const solver_state *from,
                       size_t rows) {
  to->count = from->count;
  to->objective = from->objective;
  memcpy(to->term, from->term, (size_t)from->count * sizeof *from->term);
  memcpy(to->factor, from->factor, triangle(from->count) * sizeof(double));
  memcpy(to->link, from->link, rows * sizeof *from->link);
}

void solver_save(solver *fit) {
  copy_state(&fit->saved, &fit->now, fit->outcome.rows);
}

static void take_gradient(solver *fit) {
  family_slopes(&fit->outcome, fit->now.link, fit->slope);
  for (size_t row = 0; row < fit->outcome.rows; row++) {
    fit->gradient[row] = fit->slope[row].gradient;
  }
}

void solver_restore(solver *fit) {
  copy_state(&fit->now, &fit->saved, fit->outcome.rows);
  take_gradient(fit);
}

// Makes the link and the objective those of the coefficients.
static void evaluate(solver *fit) {
  solver_state *now = &fit->now;
  double penalty = 0;
  memcpy(now->link, fit->offset, fit->outcome.rows * sizeof *now->link);
  for (const solver_term *t = now->term; t < now->term + now->count; t++) {
    design_add(now->link, t->values, t->coefficient, fit->outcome.rows);
    penalty += t->ridge * t->coefficient * t->coefficient / 2;
  }
  now->objective = family_loss(&fit->outcome, now->link) + penalty;
}

bool solver_init(solver *fit, response outcome, const double *offset,
                 int capacity, arena *memory, meter *clock) {
  const size_t rows = outcome.rows;
  *fit = (solver){.outcome = outcome,
                  .offset = offset,
                  .capacity = capacity,
                  .now = new_state(rows, capacity, memory),
                  .saved = new_state(rows, capacity, memory),
                  .curvature = arena_alloc(memory, rows, sizeof(double)),
                  .gradient = arena_alloc(memory, rows, sizeof(double)),
                  .slope = arena_alloc(memory, rows, sizeof(slopes)),
                  .by_row = arena_alloc(memory, rows, sizeof(double)),
                  .clock = clock};
  for (int i = 0; i < 3; i++) {
    fit->by_term[i] = arena_alloc(memory, (size_t)capacity, sizeof(double));
  }
  if (memory->refusals > 0) {
    return false;
  }
  evaluate(fit);
  take_gradient(fit);
  solver_reweigh(fit);
  return true;
}

static void whiten_first(const solver *fit, int count, double *x) {
  for (int i = 0; i < count; i++) {
    const double *row = factor_row(fit, i);
    x[i] = (x[i] - dot(row, x, (size_t)i)) / row[i];
  }
}

void solver_whiten(const solver *fit, double *products) {
  whiten_first(fit, fit->now.count, products);
}

// From coordinates in the orthonormal basis to coefficients.
static void unwhiten(const solver *fit, double *x) {
  for (int i = fit->now.count - 1; i >= 0; i--) {
    const double *row = factor_row(fit, i);
    x[i] /= row[i];
    add_multiple(x, row, -x[i], (size_t)i);
  }
}

// Fills the factor's row for a term, and says whether it has a part of its own.
static bool factor_term(solver *fit, int number) {
  const size_t rows = fit->outcome.rows;
  const solver_term *term = fit->now.term;
  double *row = factor_row(fit, number);
  design_weigh(fit->by_row, term[number].values, fit->curvature, rows);
  for (int i = 0; i <= number; i++) {
    row[i] = design_dot(term[i].values, fit->by_row, rows);
  }
  whiten_first(fit, number, row);
  const double least = LEAST_OWN_SHARE * row[number];
  const double own = row[number] - dot(row, row, (size_t)number);
  row[number] = sqrt(fmax(own, least) + term[number].ridge + 1e-300);
  meter_tick(fit->clock);
  return own > least;
}

bool solver_append(solver *fit, solver_term term) {
  term.coefficient = 0;
  fit->now.term[fit->now.count] = term;
  const bool is_new = factor_term(fit, fit->now.count);
  fit->now.count += is_new;
  return is_new;
}

void solver_reweigh(solver *fit) {
  for (size_t row = 0; row < fit->outcome.rows; row++) {
    fit->curvature[row] = fit->slope[row].curvature;
  }
  for (int i = 0; i < fit->now.count; i++) {
    factor_term(fit, i);
  }
}

double solver_own_part(const solver *fit, int number, double *unit) {
  const size_t count = (size_t)fit->now.count;
  memset(unit, 0, count * sizeof *unit);
  unit[number] = 1;
  solver_whiten(fit, unit);
  const double length = sqrt(dot(unit, unit, count));
  for (size_t i = 0; i < count; i++) {
    unit[i] /= length;
  }
  return fit->now.term[number].coefficient / length;
}

// Without its row, each later row of the factor reaches one place past the
// diagonal. Rotations of neighbouring columns take that place away.
static void shrink_factor(const solver *fit, int number) {
  const int count = fit->now.count;
  for (int k = number; k + 1 < count; k++) {
    const double *pivot = factor_row(fit, k + 1);
    const double length = hypot(pivot[k], pivot[k + 1]);
    const double cosine = pivot[k] / length;
    const double sine = pivot[k + 1] / length;
    for (int i = k + 1; i < count; i++) {
      double *row = factor_row(fit, i);
      const double left = row[k];
      row[k] = cosine * left + sine * row[k + 1];
      row[k + 1] = cosine * row[k + 1] - sine * left;
    }
    memcpy(factor_row(fit, k), pivot, (size_t)(k + 1) * sizeof *pivot);
  }
}

static double within_bound(const solver_term *term, double coefficient) {
  return term->sign * coefficient < 0 ? 0 : coefficient;
}

void solver_remove(solver *fit, int number) {
  solver_state *now = &fit->now;
  double *change = fit->by_term[0];
  const double coordinate = solver_own_part(fit, number, change);
  unwhiten(fit, change);
  for (int i = 0; i < now->count; i++) {
    solver_term *term = now->term + i;
    term->coefficient =
        within_bound(term, term->coefficient - coordinate * change[i]);
  }
  shrink_factor(fit, number);
  now->count--;
  memmove(now->term + number, now->term + number + 1,
          (size_t)(now->count - number) * sizeof *now->term);
  evaluate(fit);
}

// The Newton step among those that keep the signs, by coordinate descent.
// `left` comes as the whitened gradient; returns the gain that is expected.
static double bounded_step(const solver *fit, double *left, double *step,
                           double tolerance) {
  const size_t count = (size_t)fit->now.count;
  const double before = dot(left, left, count);
  memset(step, 0, count * sizeof *step);
  double gain = INFINITY;
  for (int sweep = 0; sweep < MOST_SWEEPS && gain > tolerance / MOST_SWEEPS;
       sweep++) {
    gain = 0;
    for (size_t i = 0; i < count; i++) {
      const solver_term *term = fit->now.term + i;
      const double *row = factor_row(fit, (int)i);
      const double curvature = dot(row, row, i + 1);
      const double from = term->coefficient + step[i];
      const double change =
          within_bound(term, from + dot(row, left, i + 1) / curvature) - from;
      step[i] += change;
      add_multiple(left, row, -change, i + 1);
      gain += curvature * change * change / 2;
    }
  }
  return (before - dot(left, left, count)) / 2;
}

// Returns the gain that is expected of `step`.
static double find_step(const solver *fit, double *step, double tolerance) {
  const int count = fit->now.count;
  const solver_term *term = fit->now.term;
  double *whitened = fit->by_term[1];
  for (int i = 0; i < count; i++) {
    whitened[i] = design_dot(term[i].values, fit->gradient, fit->outcome.rows) -
                  term[i].ridge * term[i].coefficient;
  }
  solver_whiten(fit, whitened);
  memcpy(step, whitened, (size_t)count * sizeof *step);
  unwhiten(fit, step);
  for (int i = 0; i < count; i++) {
    if (term[i].sign * (term[i].coefficient + step[i]) < 0) {
      return bounded_step(fit, whitened, step, tolerance);
    }
  }
  return dot(whitened, whitened, (size_t)count) / 2;
}

// False if no length of the step gains anything.
static bool take_step(solver *fit, const double *step) {
  solver_state *now = &fit->now;
  const double before = now->objective;
  double *from = fit->by_term[2];
  for (int i = 0; i < now->count; i++) {
    from[i] = now->term[i].coefficient;
  }
  for (int halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
    const double length = halvings < MOST_HALVINGS ? ldexp(1, -halvings) : 0;
    for (int i = 0; i < now->count; i++) {
      now->term[i].coefficient =
          within_bound(now->term + i, from[i] + length * step[i]);
    }
    evaluate(fit);
    meter_tick(fit->clock);
    // Near the minimum, rounding in the loss hides what a step gains.
    if (length > 0 && now->objective <= before + 1e-13 * fabs(before)) {
      return true;
    }
  }
  return false;
}

bool solver_descend(solver *fit, double tolerance, int most) {
  double *step = fit->by_term[0];
  for (int made = 0;; made++) {
    take_gradient(fit);
    if (made == most) {
      return false;
    }
    if (!(find_step(fit, step, tolerance) > tolerance) ||
        !take_step(fit, step)) {
      return true;
    }
  }
}

void solver_converge(solver *fit, double tolerance) {
  for (int pass = 0;
       pass < MOST_PASSES && !solver_descend(fit, tolerance, STEPS_A_PASS);
       pass++) {
    solver_reweigh(fit);
  }
}
