// The smooth part of the teacher: one curve for each column, added up.
//
// A curve has a height at each knot and code, and is straight between knots.
// The heights have a Gaussian prior (prior.h). Each stage halves the weight of
// that prior, and takes a few conjugate gradient steps from the last fit, with
// the prior's covariance as the preconditioner. Then the prior never has to be
// inverted: beside the heights h we keep a, where h = covariance * a.

#include <string.h>

#include "constants.h"
#include "design.h"
#include "prior.h"
#include "teacher.h"

// One number for each bin of each column. A knot has that of the bin below it.
typedef struct {
  double *a;
  double *gradient;
  double *ascent; // covariance * gradient
  double *direction;
  double *direction_a;
  double *covariance; // a square for each column
  double *scale;      // by column: of its covariance
  double *length;     // by column: of its curve
  double *change;     // by row: the direction's link
  size_t size;
  double first_prior;
  double last_norm;
} curves;

// Adds `each` row's number to the heights that its link is read from.
static void gather(const grid_column *x, const slopes *each, size_t rows,
                   double *sum) {
  struct {
    double whole;
    double upper; // the part of the knot above
  } by_bin[MOST_BINS];
  memset(by_bin, 0, (size_t)x->bins * sizeof *by_bin);
  for (size_t row = 0; row < rows; row++) {
    const size_t bin = x->bin[row];
    by_bin[bin].whole += each[row].gradient;
    by_bin[bin].upper += each[row].gradient * x->place[row];
  }
  memset(sum, 0, (size_t)x->bins * sizeof *sum);
  for (int bin = 0; bin < x->bins; bin++) {
    const bool has_knot_below = bin > 0 && bin <= x->knots;
    sum[bin - has_knot_below] += by_bin[bin].whole - by_bin[bin].upper;
    sum[bin] += by_bin[bin].upper;
  }
}

static void add_curve(const grid_column *x, const double *height, size_t rows,
                      double *link) {
  double base[MOST_BINS];
  double rise[MOST_BINS];
  for (int bin = 0; bin < x->bins; bin++) {
    base[bin] = height[bin - (bin > 0 && bin <= x->knots)];
    rise[bin] = height[bin] - base[bin];
  }
  for (size_t row = 0; row < rows; row++) {
    link[row] += base[x->bin[row]] + rise[x->bin[row]] * x->place[row];
  }
}

static void *start_curves(fold *part, arena *memory) {
  curves *fit = arena_alloc(memory, 1, sizeof *fit);
  if (fit == NULL) {
    return NULL;
  }
  size_t squares = 0;
  for (int j = 0; j < part->columns; j++) {
    const size_t bins = (size_t)part->table->column[part->column[j]].bins;
    fit->size += bins;
    squares += bins * bins;
  }
  fit->a = arena_alloc(memory, fit->size, sizeof(double));
  fit->gradient = arena_alloc(memory, fit->size, sizeof(double));
  fit->ascent = arena_alloc(memory, fit->size, sizeof(double));
  fit->direction = arena_alloc(memory, fit->size, sizeof(double));
  fit->direction_a = arena_alloc(memory, fit->size, sizeof(double));
  fit->covariance = arena_alloc(memory, squares, sizeof(double));
  fit->scale = arena_alloc(memory, (size_t)part->columns, sizeof(double));
  fit->length = arena_alloc(memory, (size_t)part->columns, sizeof(double));
  fit->change = arena_alloc(memory, part->table->rows, sizeof(double));
  if (memory->refusals > 0) {
    return NULL;
  }
  const size_t rows = part->training.rows;
  family_slopes(&part->training, part->link, part->slope);
  double curvature = 0;
  double weight = 0;
  for (size_t row = 0; row < rows; row++) {
    curvature += part->slope[row].curvature;
    weight += part->training.weight[row];
  }
  for (size_t row = 0; row < rows; row++) {
    part->slope[row].gradient = part->training.weight[row] / weight;
  }
  double *covariance = fit->covariance;
  for (int j = 0; j < part->columns; j++) {
    const grid_column *x = part->table->column + part->column[j];
    double share[MOST_BINS];
    gather(x, part->slope, rows, share);
    fill_covariance(x, share, part->relevance[part->column[j]], covariance);
    fit->scale[j] = 1;
    covariance += (size_t)x->bins * (size_t)x->bins;
  }
  fit->first_prior = FIRST_PRIOR * curvature;
  return fit;
}

// Leaves the gradient of the penalised fit and its ascent, and returns their
// product. `overlap` is the product of the gradient with the ascent before.
static double find_ascent(const fold *part, const curves *fit, double prior,
                          double *overlap) {
  const double *covariance = fit->covariance;
  double norm = 0;
  size_t first = 0;
  *overlap = 0;
  for (int j = 0; j < part->columns; j++) {
    const grid_column *x = part->table->column + part->column[j];
    const size_t bins = (size_t)x->bins;
    double *gradient = fit->gradient + first;
    double *ascent = fit->ascent + first;
    gather(x, part->slope, part->training.rows, gradient);
    for (size_t a = 0; a < bins; a++) {
      gradient[a] -= prior * fit->a[first + a];
      *overlap += gradient[a] * ascent[a];
    }
    for (size_t a = 0; a < bins; a++, covariance += bins) {
      ascent[a] = dot(covariance, gradient, bins);
      norm += gradient[a] * ascent[a];
    }
    first += bins;
  }
  return norm;
}

static void find_direction(const fold *part, curves *fit, double prior) {
  double overlap = 0;
  const double norm = find_ascent(part, fit, prior, &overlap);
  const double kept =
      fit->last_norm > 0 ? fmax(0, (norm - overlap) / fit->last_norm) : 0;
  fit->last_norm = norm;
  for (size_t i = 0; i < fit->size; i++) {
    fit->direction[i] = fit->ascent[i] + kept * fit->direction[i];
    fit->direction_a[i] = fit->gradient[i] + kept * fit->direction_a[i];
  }
  memset(fit->change, 0, part->table->rows * sizeof *fit->change);
  const double *height = fit->direction;
  for (int j = 0; j < part->columns; j++) {
    const grid_column *x = part->table->column + part->column[j];
    add_curve(x, height, part->table->rows, fit->change);
    height += x->bins;
  }
}

// Columns whose curves have stayed flat get a narrower prior, as in the lasso,
// so that many idle ones do not drown a few that matter.
static void rescale_columns(const fold *part, const curves *fit) {
  double total = 0;
  double squares = 0;
  double *covariance = fit->covariance;
  double *a = fit->a;
  for (int j = 0; j < part->columns; j++) {
    const size_t bins = (size_t)part->table->column[part->column[j]].bins;
    double square = 0;
    for (size_t i = 0; i < bins; i++, covariance += bins) {
      square += a[i] * dot(covariance, a, bins);
    }
    fit->length[j] = sqrt(fmax(0, fit->scale[j] * square));
    total += fit->length[j];
    squares += fit->length[j] * fit->length[j];
    a += bins;
  }
  covariance = fit->covariance;
  a = fit->a;
  for (int j = 0; j < part->columns && squares > 0; j++) {
    const size_t bins = (size_t)part->table->column[part->column[j]].bins;
    const double scale = LEAST_PRIOR_SHARE + (1 - LEAST_PRIOR_SHARE) *
                                                 fit->length[j] * total /
                                                 squares;
    const double change = scale / fit->scale[j];
    for (size_t i = 0; i < bins * bins; i++) {
      *covariance++ *= change;
    }
    for (size_t i = 0; i < bins; i++) {
      *a++ /= change;
    }
    fit->scale[j] = scale;
  }
}

// The intercept has no prior, so its own Newton step is taken out of the
// gradient first, and the direction is centred.
static void improve_curves(fold *part, void *state, int stage, int step) {
  curves *fit = state;
  const size_t rows = part->training.rows;
  const double prior = ldexp(fit->first_prior, -stage);
  slopes *slope = part->slope;
  if (step == 0) {
    rescale_columns(part, fit);
  }
  family_slopes(&part->training, part->link, slope);
  slopes total = {0, 1e-10};
  for (size_t row = 0; row < rows; row++) {
    total.gradient += slope[row].gradient;
    total.curvature += slope[row].curvature;
  }
  const double shift = total.gradient / total.curvature;
  for (size_t row = 0; row < rows; row++) {
    slope[row].gradient -= shift * slope[row].curvature;
  }
  fit->last_norm = step > 0 ? fit->last_norm : 0;
  find_direction(part, fit, prior);

  double mean = 0;
  for (size_t row = 0; row < rows; row++) {
    mean += slope[row].curvature * fit->change[row] / total.curvature;
  }
  double curvature = prior * dot(fit->direction, fit->direction_a, fit->size);
  double largest = 0;
  for (size_t row = 0; row < rows; row++) {
    const double change = fit->change[row] - mean;
    curvature += slope[row].curvature * change * change;
    largest = fabs(change) > largest ? fabs(change) : largest;
  }
  double length =
      curvature > 0 ? dot(fit->gradient, fit->direction, fit->size) / curvature
                    : 0;
  const double most = longest_step(part->training.family);
  if (fabs(length) * largest > most) {
    length = copysign(most / largest, length);
  }
  add_multiple(fit->a, fit->direction_a, length, fit->size);
  for (size_t row = 0; row < part->table->rows; row++) {
    part->link[row] += shift + length * (fit->change[row] - mean);
  }
}

const teacher_method SMOOTH_METHOD = {start_curves, improve_curves,
                                      .steps_a_stage = 4, .most_stages = 20,
                                      .patience = 2};
