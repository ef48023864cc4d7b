#include "query/refit.h"

#include <math.h>

enum {
  ERRORS_TO_ENTER = 4, // standard errors from 0
  ERRORS_TO_STAY = 2,
  ENTRY_SWEEPS = 3,
  SWEEPS = 5,
  // A short sum is cheap to fit to the last digit, and people will read it.
  SHORT_SUM = 256,
  SHORT_SWEEPS = 30
};

typedef struct {
  const refit_data *data;
  size_t rows;
  double *values;   // of the term in hand
  double *residual; // y less the sum, or y times the boosting weight
  double *odds;     // for boosting: exp(y times the sum)
} fit;

typedef struct {
  double step;
  double error;
} estimate;

static estimate estimate_step(const fit *state) {
  double slope[4] = {0};
  double noise[4] = {0};
  double mass[4] = {0};
  const bool boost = state->data->boost;
  const double *left = boost ? state->residual : state->values;
  const double *right = boost ? state->data->y : state->values;
  for (size_t row = 0; row < state->rows; row += 4) {
    for (size_t k = 0; k < 4; k++) {
      const double product = state->residual[row + k] * state->values[row + k];
      slope[k] += product;
      noise[k] += product * product;
      mass[k] += left[row + k] * right[row + k];
    }
  }
  const double total = mass[0] + mass[1] + mass[2] + mass[3];
  if (!(total > 0)) {
    return (estimate){0, 0};
  }
  const double mean = (slope[0] + slope[1] + slope[2] + slope[3]) / total;
  // AdaBoost's step never raises the logistic loss. A perfect term's is capped.
  return (estimate){boost ? atanh(fmax(fmin(mean, 0.99), -0.99)) : mean,
                    sqrt(noise[0] + noise[1] + noise[2] + noise[3]) / total};
}

static void take_step(const fit *state, double step) {
  const double *y = state->data->y;
  const double *restrict values = state->values;
  double *restrict residual = state->residual;
  if (!state->data->boost) {
    for (size_t row = 0; row < state->rows; row++) {
      residual[row] -= step * values[row];
    }
    return;
  }
  // exp(step z) = cosh(step) + z sinh(step), where z is -1 or +1.
  const double even = cosh(step);
  const double odd = sinh(step);
  for (size_t row = 0; row < state->rows; row++) {
    state->odds[row] *= even + odd * y[row] * values[row];
    residual[row] = y[row] / (1 + state->odds[row]);
  }
}

static double mean_loss(const fit *state) {
  double loss = 0;
  for (size_t row = 0; row < state->rows; row++) {
    loss += state->data->boost ? log1p(1 / state->odds[row])
                               : state->residual[row] * state->residual[row];
  }
  return loss / (double)state->rows;
}

static void improve(const fit *state, term t, double *coefficient) {
  const refit_data *data = state->data;
  data->poll();
  term_values(&data->rows, t, 0, data->rows.words, state->values);
  const estimate best = estimate_step(state);
  const int errors = *coefficient == 0 ? ERRORS_TO_ENTER : ERRORS_TO_STAY;
  double next = *coefficient + best.step;
  if (t.order > 0 && fabs(next) < fmax(data->least, errors * best.error)) {
    next = 0;
  }
  if (next != *coefficient) {
    take_step(state, next - *coefficient);
    *coefficient = next;
  }
}

double refit_sum(const refit_data *data, term_sum *sum, arena *memory) {
  const size_t rows = 64 * data->rows.words;
  const fit state = {data, rows, arena_alloc(memory, rows, sizeof(double)),
                     arena_alloc(memory, rows, sizeof(double)),
                     arena_alloc(memory, rows, sizeof(double))};
  if (!state.values || !state.residual || !state.odds) {
    return -1;
  }
  term_totals(&data->rows, sum, state.values, data->poll);
  for (size_t row = 0; row < rows; row++) {
    const double y = data->y[row];
    if (data->boost) {
      state.odds[row] = exp(y * state.values[row]);
      state.residual[row] = y / (1 + state.odds[row]);
    } else {
      state.residual[row] = y - state.values[row];
    }
  }

  const int sweeps =
      data->boost || sum->count > SHORT_SUM ? SWEEPS : SHORT_SWEEPS;
  double loss = mean_loss(&state);
  for (int sweep = 0; sweep < sweeps; sweep++) {
    for (size_t i = 0; i < sum->count; i++) {
      if (sweep < ENTRY_SWEEPS || sum->coefficient[i] != 0) {
        improve(&state, sum->terms[i], &sum->coefficient[i]);
      }
    }
    const double before = loss;
    loss = mean_loss(&state);
    if (sweep > 0 && loss >= 0.98 * before) {
      break;
    }
  }
  return loss;
}
