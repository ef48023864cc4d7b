// The coefficients of the current terms, by Newton's method.

#include <string.h>

#include "sparse_fit.h"

enum { MOST_STEPS = 60, MOST_HALVINGS = 30 };

// The intercept is all but free. This keeps it finite for an absent class.
static const double INTERCEPT_RIDGE = 1e-7;
static const double LEAST_CURVATURE = 1e-7;

static double ridge_of(const sparse_fit *fit, int number) {
  return number == 0 ? INTERCEPT_RIDGE : fit->penalty.ridge;
}

// Squared error is scaled to curve as the logistic loss does at even odds.
double row_loss(bool is_logistic, double link, double target, slopes *out) {
  if (!is_logistic) {
    *out = (slopes){(target - link) / 4, 0.25};
    return (target - link) * (target - link) / 8;
  }
  const double odds = exp(-fabs(link));
  const double smaller = odds / (1 + odds);
  out->gradient = target - (link > 0 ? 1 - smaller : smaller);
  out->curvature = smaller * (1 - smaller) + LEAST_CURVATURE;
  return log(1 + odds) + (link > 0 ? 1 - target : -target) * link;
}

double sum_cost(const sparse_fit *fit, const sparse_sum *sum) {
  double cost = 0;
  for (int j = 0; j < sum->count; j++) {
    const double coefficient = sum->coefficient[j];
    cost += ridge_of(fit, j) * coefficient * coefficient / 2 +
            (j > 0 ? cost_of(fit, sum->terms + j) : 0);
  }
  return cost;
}

// Updates the link and the rows' slopes, and returns the objective.
static double evaluate(sparse_fit *fit) {
  const sparse_sum *sum = fit->sum;
  sum_terms(fit, sum->coefficient, sum->link);
  const double scale = 1 / fit->quantum;
  double objective = sum_cost(fit, sum);
  for (size_t i = 0; i < fit->active_count; i++) {
    const size_t row = (size_t)fit->active_list[i];
    const double weight = fit->row_weight[row];
    slopes own;
    objective += weight * row_loss(fit->problem.is_logistic,
                                   sum->link[row] + fit->offset[row],
                                   fit->target[row], &own);
    fit->row_gradient[row] =
        round_whole(weight * own.gradient * scale) * fit->quantum;
    fit->row_curvature[row] = weight * own.curvature;
  }
  fit->clock.work += (double)fit->rows * (20 + sum->count / 8.0);
  return objective;
}

// Rounding the rows, and not the sums, keeps the Hessian positive definite.
static void round_curvature(sparse_fit *fit) {
  double total = 0;
  for (size_t i = 0; i < fit->active_count; i++) {
    total += fit->row_curvature[fit->active_list[i]];
  }
  const double scale = (INT32_MAX - (double)fit->active_count) / total;
  fit->curvature_unit = 1 / scale;
  for (size_t i = 0; i < fit->active_count; i++) {
    fit->curvature[i] =
        (int32_t)(fit->row_curvature[fit->active_list[i]] * scale + 0.5);
  }
}

static void fill_hessian(sparse_fit *fit) {
  const int count = fit->sum->count;
  round_curvature(fit);
  for (int first = 0; first < count; first += TILE_WIDTH) {
    const int end = count - first < TILE_WIDTH ? count : first + TILE_WIDTH;
    cross_curvature(fit, end, (size_t)first / TILE_WIDTH);
    for (int b = 0; b < end; b++) {
      for (int c = first; c < end; c++) {
        const double entry =
            fit->cross[b * TILE_WIDTH + c - first] * fit->curvature_unit +
            (b == c ? ridge_of(fit, b) : 0);
        inverse_line(fit, b)[c] = entry;
        inverse_line(fit, c)[b] = entry;
      }
    }
  }
}

// Gauss-Jordan in place, which needs no pivoting on a positive definite matrix.
static void invert_hessian(sparse_fit *fit) {
  const int count = fit->sum->count;
  const size_t length = ((size_t)count + 7) / 8 * 8;
  for (int j = 0; j < count; j++) {
    memset(inverse_line(fit, j) + count, 0,
           (length - (size_t)count) * sizeof(double));
  }
  for (int k = 0; k < count; k++) {
    double *pivot = inverse_line(fit, k);
    const double scale = 1 / fmax(pivot[k], ridge_of(fit, k));
    pivot[k] = 1;
    for (int j = 0; j < count; j++) {
      pivot[j] *= scale;
    }
    for (int i = 0; i < count; i++) {
      double *line = inverse_line(fit, i);
      const double factor = line[k];
      if (i != k) {
        line[k] = 0;
        add_multiple(line, pivot, -factor, length);
      }
    }
  }
  fit->clock.work += (double)count * count * count / 4;
}

// Fills the gradient and the step, and returns what the step should gain.
static double find_step(sparse_fit *fit) {
  const sparse_sum *sum = fit->sum;
  fill_hessian(fit);
  invert_hessian(fit);
  for (int j = 0; j < sum->count; j++) {
    double sums[2];
    fit->data->kernels->sum(fit->term_rows + (size_t)j * fit->words,
                            fit->row_gradient, fit->row_weight, fit->words,
                            sums);
    fit->term_weight[j] = sums[1];
    fit->gradient[j] = sums[0] - ridge_of(fit, j) * sum->coefficient[j];
  }
  double gain = 0;
  for (int i = 0; i < sum->count; i++) {
    fit->step[i] = 0;
    for (int j = 0; j < sum->count; j++) {
      fit->step[i] += inverse_line(fit, i)[j] * fit->gradient[j];
    }
    gain += fit->step[i] * fit->gradient[i] / 2;
  }
  return gain;
}

// Halves the step until it does not raise the objective. False if none helps.
static bool take_step(sparse_fit *fit) {
  sparse_sum *sum = fit->sum;
  double size = 1;
  double taken = 0;
  for (int halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
    size = halvings < MOST_HALVINGS ? size : 0;
    for (int j = 0; j < sum->count; j++) {
      sum->coefficient[j] += (size - taken) * fit->step[j];
    }
    const double objective = evaluate(fit);
    if (objective < fit->objective) {
      fit->objective = objective;
      return true;
    }
    taken = size;
    size /= 2;
  }
  return false;
}

bool refit(sparse_fit *fit, double tolerance) {
  fit->objective = evaluate(fit);
  int steps = 0;
  while (find_step(fit) > tolerance && steps < MOST_STEPS && take_step(fit)) {
    steps++;
  }
  return steps > 0;
}
