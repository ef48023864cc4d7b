#include "regress.h"

#include <string.h>

// A term is spanned by those before it if they leave this share of its squares.
static const double ALIASED = 1e-10;
// With weights, a smaller share than this is lost in rounding.
static const double VANISHED = 1e-13;
// The fit ends when a step promises less deviance than this.
static const double CONVERGED = 1e-10;
// A longer step in the log-odds could land where the loss is flat.
static const double LONGEST_STEP = 8;
enum { MOST_STEPS = 100, MOST_HALVINGS = 20 };

// The last class is the reference, and has no equation.
static int equations(const regression *model) {
  return model->classes > 0 ? model->classes - 1 : 1;
}

static size_t width(const regression *model) {
  return (size_t)model->levels + (size_t)model->covariates;
}

static const double *unit_totals(const regression *model, size_t unit) {
  return model->totals + unit * (model->classes > 0 ? model->classes : 2);
}

regression regression_new(int classes, size_t units, int levels, int covariates,
                          arena *memory) {
  regression model = {
      .classes = classes, .levels = levels, .covariates = covariates};
  const size_t fits = (size_t)regression_fits(&model) * sizeof(double);
  const size_t size = width(&model) * (size_t)equations(&model);
  model.totals =
      arena_alloc(memory, units, classes > 0 ? fits : 2 * sizeof(double));
  model.level = arena_alloc(memory, units, MOST_ORDER * sizeof(int32_t));
  model.row = arena_alloc(memory, units, sizeof(int32_t));
  model.fitted = arena_alloc(memory, units, fits);
  model.trial = arena_alloc(memory, units, fits);
  model.change = arena_alloc(memory, units, fits);
  model.matrix = arena_alloc(memory, size, size * sizeof(double));
  model.step = arena_alloc(memory, size, sizeof(double));
  model.is_aliased = arena_alloc(memory, width(&model), sizeof(bool));
  model.term = arena_alloc(memory, width(&model), sizeof(int));
  model.value = arena_alloc(memory, width(&model), sizeof(double));
  return model;
}

void regression_reset(regression *model) {
  const size_t fits = (size_t)regression_fits(model);
  double size = 0;
  memset(model->trial, 0, fits * sizeof *model->trial);
  for (size_t unit = 0; unit < model->units; unit++) {
    const double *totals = unit_totals(model, unit);
    size += cell_size(totals, model->classes);
    for (size_t k = 0; k < fits; k++) {
      model->trial[k] += totals[model->classes > 0 ? k : 1];
    }
  }
  for (size_t i = 0; i < model->units * fits; i++) {
    model->fitted[i] = model->trial[i % fits] / size;
  }
}

// With many covariates, one pass over the units or the terms takes seconds.
static void tick_at(const regression *model, size_t step) {
  if (model->spent != NULL && step % 64 == 0) {
    meter_tick(model->spent);
  }
}

// Lists the terms that are not zero in a unit, and gives their number.
static int read_unit(regression *model, size_t unit) {
  tick_at(model, unit);
  int count = 0;
  for (; count < model->factors; count++) {
    model->term[count] = model->level[unit * MOST_ORDER + count];
    model->value[count] = 1;
  }
  for (int j = 0; j < model->covariates; j++, count++) {
    model->term[count] = model->levels + j;
    model->value[count] =
        model->covariate[(size_t)model->row[unit] * model->covariates + j];
  }
  return count;
}

// Adds the products of those terms to a block of a matrix of `size` lines.
static void add_products(const regression *model, int count, double weight,
                         bool is_diagonal, double *block, size_t size) {
  for (int a = 0; a < count; a++) {
    double *line = block + (size_t)model->term[a] * size;
    const double factor = weight * model->value[a];
    for (int b = 0; b < (is_diagonal ? a + 1 : count); b++) {
      line[model->term[b]] += factor * model->value[b];
    }
  }
}

static double dot(const double *a, const double *b, size_t count) {
  double sum = 0;
  for (size_t i = 0; i < count; i++) {
    sum += a[i] * b[i];
  }
  return sum;
}

// Cholesky's factor, in the lower triangle, with the inverse of each pivot on
// the diagonal. That is 0 for a term that is left out.
static void decompose(regression *model, size_t size, double tolerance) {
  for (size_t i = 0; i < size; i++) {
    tick_at(model, i);
    double *line = model->matrix + i * size;
    for (size_t j = 0; j < i; j++) {
      const double *earlier = model->matrix + j * size;
      line[j] = (line[j] - dot(line, earlier, j)) * earlier[j];
    }
    const double left = line[i] - dot(line, line, i);
    const bool is_kept =
        !model->is_aliased[i % width(model)] && left > tolerance * line[i];
    line[i] = is_kept && left > 0 ? 1 / sqrt(left) : 0;
  }
}

int regression_rank(regression *model) {
  const size_t size = width(model);
  memset(model->matrix, 0, size * size * sizeof *model->matrix);
  memset(model->is_aliased, 0, size * sizeof *model->is_aliased);
  for (size_t unit = 0; unit < model->units; unit++) {
    add_products(model, read_unit(model, unit), 1, true, model->matrix, size);
  }
  decompose(model, size, ALIASED);
  int rank = 0;
  for (size_t i = 0; i < size; i++) {
    model->is_aliased[i] = model->matrix[i * size + i] == 0;
    rank += !model->is_aliased[i];
  }
  return rank;
}

// Adds a unit to the information in `matrix` and the gradient in `step`.
static void add_unit(regression *model, size_t unit, size_t size) {
  const int count = read_unit(model, unit);
  const double *totals = unit_totals(model, unit);
  const double *fitted = model->fitted + unit * regression_fits(model);
  const double cases = cell_size(totals, model->classes);
  for (int k = 0; k < equations(model); k++) {
    const size_t first = k * width(model);
    const double residual =
        totals[model->classes > 0 ? k : 1] - cases * fitted[k];
    for (int a = 0; a < count; a++) {
      model->step[first + model->term[a]] += residual * model->value[a];
    }
    for (int l = 0; l <= k; l++) {
      const double variance =
          model->classes > 0 ? fitted[k] * ((k == l) - fitted[l]) : 1;
      add_products(model, count, cases * variance, k == l,
                   model->matrix + first * size + l * width(model), size);
    }
  }
}

// Divides `step` by Cholesky's factor, and gives its squares.
static double solve_forward(regression *model, size_t size) {
  for (size_t i = 0; i < size; i++) {
    const double *line = model->matrix + i * size;
    model->step[i] = (model->step[i] - dot(line, model->step, i)) * line[i];
  }
  return dot(model->step, model->step, size);
}

double regression_leverage(regression *model, size_t unit) {
  memset(model->step, 0, width(model) * sizeof *model->step);
  for (int a = read_unit(model, unit) - 1; a >= 0; a--) {
    model->step[model->term[a]] = model->value[a];
  }
  return solve_forward(model, width(model));
}

// Finds Newton's `step`, and gives the loss that it promises to save.
static double find_step(regression *model) {
  const size_t size = width(model) * (size_t)equations(model);
  double *step = model->step;
  memset(model->matrix, 0, size * size * sizeof *model->matrix);
  memset(step, 0, size * sizeof *step);
  for (size_t unit = 0; unit < model->units; unit++) {
    add_unit(model, unit, size);
  }
  decompose(model, size, VANISHED);
  const double promise = solve_forward(model, size);
  for (size_t i = size; i-- > 0;) {
    const double *line = model->matrix + i * size;
    step[i] *= line[i];
    for (size_t j = 0; j < i; j++) {
      step[j] -= line[j] * step[i];
    }
  }
  return promise;
}

// The step's `change` in each unit's link. Gives the largest.
static double spread_step(regression *model) {
  double largest = 0;
  for (size_t unit = 0; unit < model->units; unit++) {
    const int count = read_unit(model, unit);
    for (int k = 0; k < equations(model); k++) {
      double change = 0;
      for (int a = 0; a < count; a++) {
        change +=
            model->step[k * width(model) + model->term[a]] * model->value[a];
      }
      model->change[unit * equations(model) + k] = change;
      largest = fmax(largest, fabs(change));
    }
  }
  return largest;
}

// Puts the chances after a `share` of the step in `trial`. Gives the deviance.
static double try_step(regression *model, double share) {
  const int last = model->classes - 1;
  double half = 0;
  for (size_t unit = 0; unit < model->units; unit++) {
    const double *totals = unit_totals(model, unit);
    const double *fitted = model->fitted + unit * model->classes;
    double *trial = model->trial + unit * model->classes;
    double sum = trial[last] = fitted[last];
    for (int k = 0; k < last; k++) {
      trial[k] = fitted[k] * exp(share * model->change[unit * last + k]);
      sum += trial[k];
    }
    const double cases = cell_size(totals, model->classes);
    for (int k = 0; k <= last; k++) {
      trial[k] /= sum;
      if (totals[k] > 0) {
        half += totals[k] * log(totals[k] / (cases * trial[k]));
      }
    }
  }
  return 2 * half;
}

// Takes as much of the step as lowers the `loss`. False if none does.
static bool take_step(regression *model, double *loss) {
  const double share = fmin(1, LONGEST_STEP / spread_step(model));
  for (int i = 0; i < MOST_HALVINGS; i++) {
    const double tried = try_step(model, ldexp(share, -i));
    if (tried < *loss) {
      double *before = model->fitted;
      model->fitted = model->trial;
      model->trial = before;
      *loss = tried;
      return true;
    }
  }
  return false;
}

static double fit_quantity(regression *model) {
  spread_step(model);
  double squares = 0;
  for (size_t unit = 0; unit < model->units; unit++) {
    const double *totals = unit_totals(model, unit);
    model->fitted[unit] += model->change[unit];
    const double residual = totals[1] - totals[0] * model->fitted[unit];
    squares += residual * residual / totals[0];
  }
  return squares;
}

regression_result regression_fit(regression *model) {
  regression_result result = {.score = find_step(model)};
  if (model->classes == 0) {
    result.loss = fit_quantity(model);
    return result;
  }
  memset(model->change, 0,
         model->units * (size_t)equations(model) * sizeof *model->change);
  result.loss = try_step(model, 0);
  double promise = result.score;
  for (int i = 0; i < MOST_STEPS && promise > CONVERGED; i++) {
    promise = take_step(model, &result.loss) ? find_step(model) : 0;
  }
  return result;
}
