#include "test.h"

#include <string.h>

#include "tails.h"

// A p-value is refuted by a second one that is this many times as large.
static const double REFUTING_FACTOR = 10;
// For classes it must also have lost this share of its logarithm. Both tests
// then err, and the largest of many deviances is often a good way ahead.
static const double REFUTING_LOSS = 1.0 / 3;
// A finding stands if the second p-value is significant too, and keeps half of
// the logarithm or is below this, which one odd row could hardly give.
static const double BEYOND_DOUBT = 1e-6;
// The standard errors by which a level's variance must stand out: few to doubt
// a finding, and for other sets so many that normal data loses none.
static const double HINT_OF_SPREAD = 1.5;
static const double PROOF_OF_SPREAD = 3;
// In thick cells the two tests differ by chance, which must lose no set. Cells
// are thick with so many cases of a quantity, or expected of each class.
static const double THICK_CASES = 20;
static const double THICK_EXPECTED = 5;
// There a quantity is well behaved if this share of the evidence stands.
static const double AGREEING_SHARE = 0.75;
// Sums of squares this small, for each case, are rounding: the quantity is at
// most 1 in size.
static const double LEAST_SQUARES = 1e-26;
// A row that others hold less than this is fitted exactly, and has no residual.
static const double LEAST_PULL = 0.01;
// Residuals are clipped at this many standard deviations, which leaves normal
// ones nearly as they are.
static const double CLIP = 3;

tester tester_new(const study *data, test_levels levels,
                  const double *covariate, int covariates, arena *memory) {
  const set_sizes most = study_sizes(data);
  tester self = {data, levels, .table = table_new(data, memory)};
  self.model = covariates > 0
                   ? regression_new(data->classes, data->rows, (int)most.cells,
                                    covariates, memory)
                   : regression_new(data->classes, most.cells, most.all_levels,
                                    0, memory);
  self.model.covariate = covariate;
  if (data->classes == 0) {
    self.tilt = tilt_new(data, memory);
    self.clipped = arena_alloc(memory, data->rows, sizeof *self.clipped);
  }
  self.unit = arena_alloc(memory, most.cells, sizeof *self.unit);
  self.expected =
      arena_alloc(memory, most.cells,
                  (size_t)regression_fits(&self.model) * sizeof(double));
  return self;
}

// Adds a unit in that cell to the model of main effects, and gives its totals.
static double *add_unit(tester *self, size_t cell) {
  regression *model = &self->model;
  int first = model->levels;
  for (int f = model->factors - 1; f >= 0; f--) {
    const int levels = self->table.levels[f];
    first -= levels;
    model->level[model->units * MOST_ORDER + f] = first + (int)(cell % levels);
    cell /= levels;
  }
  return model->totals + model->units++ * study_channels(self->data);
}

static void add_rows(tester *self) {
  const study *data = self->data;
  for (size_t row = 0; row < data->rows; row++) {
    if (self->table.cell[row] < 0) {
      continue;
    }
    self->model.row[self->model.units] = (int32_t)row;
    double *totals = add_unit(self, (size_t)self->table.cell[row]);
    for (int k = 0; k < data->classes; k++) {
      totals[k] = k + 1 == data->label[row] ? study_count(data, row) : 0;
    }
    if (data->classes == 0) {
      totals[0] = study_count(data, row);
      totals[1] = totals[0] * data->y[row];
    }
  }
}

// Sets up the model of main effects, and gives the number of cells in use.
static int list_units(tester *self, double *cases) {
  regression *model = &self->model;
  const size_t channels = (size_t)study_channels(self->data);
  model->units = 0;
  model->factors = self->data->order;
  model->levels = 0;
  for (int f = 0; f < model->factors; f++) {
    model->levels += self->table.levels[f];
  }
  int used = 0;
  *cases = 0;
  for (size_t c = 0; c < self->table.cells; c++) {
    const double *totals = self->table.totals + c * channels;
    const double size = cell_size(totals, model->classes);
    *cases += size;
    self->unit[c] = size > 0 ? used++ : -1;
    if (size > 0 && model->covariates == 0) {
      model->row[model->units] = (int32_t)c;
      memcpy(add_unit(self, c), totals, channels * sizeof *totals);
    }
  }
  if (model->covariates > 0) {
    add_rows(self);
  }
  return used;
}

static size_t cell_of(const tester *self, size_t unit) {
  const int32_t row = self->model.row[unit];
  return (size_t)(self->model.covariates > 0 ? self->table.cell[row] : row);
}

static void keep_expected(tester *self) {
  const study *data = self->data;
  const regression *model = &self->model;
  const size_t fits = (size_t)regression_fits(model);
  memset(self->expected, 0, self->table.cells * fits * sizeof(double));
  for (size_t unit = 0; unit < model->units; unit++) {
    const double cases =
        cell_size(model->totals + unit * study_channels(data), data->classes);
    for (size_t k = 0; k < fits; k++) {
      self->expected[cell_of(self, unit) * fits + k] +=
          cases * model->fitted[unit * fits + k];
    }
  }
}

static void keep_residuals(tester *self) {
  const study *data = self->data;
  regression *model = &self->model;
  // The fit has no more use for `trial`.
  double *stretch = model->trial;
  for (size_t unit = 0; unit < model->units; unit++) {
    stretch[unit] = 1 / fmax(1 - regression_leverage(model, unit), LEAST_PULL);
  }
  for (size_t row = 0, next = 0; row < data->rows; row++) {
    const int32_t cell = self->table.cell[row];
    if (cell >= 0) {
      const size_t unit =
          model->covariates > 0 ? next++ : (size_t)self->unit[cell];
      self->tilt.residual[row] = data->y[row] - model->fitted[unit];
      self->tilt.stretch[row] = stretch[unit];
    }
  }
}

// What a mean for each cell adds to the main effects.
typedef struct {
  int rank;
  double gain;  // in deviance or squares
  double score; // for classes, Rao's statistic
  double left;  // for a quantity, the squares that remain
} cell_fit;

static double pearson(const tester *self) {
  double sum = 0;
  for (size_t i = 0; i < self->table.cells * self->data->classes; i++) {
    const double off = self->table.totals[i] - self->expected[i];
    sum += self->expected[i] > 0 ? off * off / self->expected[i] : 0;
  }
  return sum;
}

static double squares_within(const tester *self) {
  const study *data = self->data;
  double sum = 0;
  for (size_t row = 0; row < data->rows; row++) {
    if (self->table.cell[row] >= 0) {
      const double *totals = self->table.totals + 2L * self->table.cell[row];
      const double off = data->y[row] - totals[1] / totals[0];
      sum += study_count(data, row) * off * off;
    }
  }
  return sum;
}

static cell_fit fit_cells(tester *self, int used, double loss) {
  regression *model = &self->model;
  if (model->covariates == 0) {
    return model->classes > 0
               ? (cell_fit){used, loss, .score = pearson(self)}
               : (cell_fit){used, loss, .left = squares_within(self)};
  }
  model->factors = 1;
  model->levels = used;
  for (size_t unit = 0; unit < model->units; unit++) {
    model->level[unit * MOST_ORDER] = self->unit[cell_of(self, unit)];
  }
  const int rank = regression_rank(model);
  const regression_result full = regression_fit(model);
  return (cell_fit){rank, model->classes > 0 ? loss - full.loss : full.score,
                    full.score, full.loss};
}

static double count_deviance(double seen, double expected) {
  return 2 * ((seen > 0 ? seen * log(seen / expected) : 0) - seen + expected);
}

// What the deviance loses if each count is half a case nearer to its mean.
static double continuity(const tester *self) {
  double sum = 0;
  for (size_t i = 0; i < self->table.cells * self->data->classes; i++) {
    const double seen = self->table.totals[i];
    const double expected = self->expected[i];
    const double nearer = fmin(fmax(expected, seen - 0.5), seen + 0.5);
    if (expected > 0) {
      sum += count_deviance(seen, expected) - count_deviance(nearer, expected);
    }
  }
  return sum;
}

static bool are_cells_thick(const tester *self) {
  const size_t classes = (size_t)self->data->classes;
  bool thick = true;
  for (size_t c = 0; c < self->table.cells && thick; c++) {
    if (self->unit[c] >= 0) {
      thick = classes > 0 || self->table.totals[2 * c] >= THICK_CASES;
      for (size_t k = 0; k < classes && thick; k++) {
        thick = self->expected[c * classes + k] >= THICK_EXPECTED;
      }
    }
  }
  return thick;
}

// Rao's statistic alone would halve the evidence of a cell that lacks a class.
static void test_classes(const tester *self, cell_fit fit, tested_set *set) {
  set->statistic = fmax(fit.gain, 0);
  set->log_p = set->second_log_p =
      chi_squared_log_tail(set->statistic, set->df);
  if (!are_cells_thick(self)) {
    set->second_log_p = chi_squared_log_tail(
        fmax(fit.score, fit.gain - continuity(self)), set->df);
  }
}

// In thick cells, unequal variances count only against a finding: any true
// interaction gives them to the other sets of its columns.
static double standing_share(const tester *self, double log_p) {
  const bool is_finding = log_p < self->levels.significant;
  if (!are_cells_thick(self)) {
    return tilt_share(self->data, &self->table, &self->tilt,
                      is_finding ? HINT_OF_SPREAD : PROOF_OF_SPREAD);
  }
  const double share = tilt_share(self->data, &self->table, &self->tilt,
                                  is_finding ? PROOF_OF_SPREAD : INFINITY);
  return share < AGREEING_SHARE ? share : 1;
}

static void test_quantity(const tester *self, cell_fit fit, tested_set *set) {
  const double left_df = set->cases - fit.rank;
  const double least = LEAST_SQUARES * set->cases;
  const double gain = fit.gain > least ? fit.gain : 0;
  const double left = fmax(fit.left, least);
  set->statistic = gain / set->df / (left / left_df);
  set->log_p = set->second_log_p = f_log_tail(gain, set->df, left, left_df);
  if (set->log_p < self->levels.checked) {
    const double share = standing_share(self, set->log_p);
    set->second_log_p =
        f_log_tail(share * gain, set->df, left + (1 - share) * gain, left_df);
  }
}

// False if the cells leave nothing to test.
static bool run_tests(tester *self, tested_set *set) {
  const int classes = self->data->classes;
  const int used = list_units(self, &set->cases);
  const int rank = regression_rank(&self->model);
  if (used == 0 || (self->model.covariates == 0 && used == rank)) {
    return false;
  }
  regression_reset(&self->model);
  const double loss = regression_fit(&self->model).loss;
  keep_expected(self);
  if (classes == 0) {
    keep_residuals(self);
  }
  const cell_fit fit = fit_cells(self, used, loss);
  if (fit.rank <= rank || (classes == 0 && set->cases <= fit.rank)) {
    return false;
  }
  set->df = (fit.rank - rank) * (classes > 0 ? classes - 1 : 1);
  if (classes > 0) {
    test_classes(self, fit, set);
  } else {
    test_quantity(self, fit, set);
  }
  return true;
}

// A few wild rows make any mean uncertain, and would hide a shift of a whole
// cell. So this gives the second opinion again, with the residuals clipped.
static double clipped_opinion(const tester *self, tested_set set) {
  study data = *self->data;
  const double *residual = self->tilt.residual;
  double squares = 0;
  for (size_t row = 0; row < data.rows; row++) {
    if (self->table.cell[row] >= 0) {
      squares += study_count(&data, row) * residual[row] * residual[row];
    }
  }
  const double most = CLIP * sqrt(squares / set.cases);
  for (size_t row = 0; row < data.rows; row++) {
    self->clipped[row] =
        data.y[row] - residual[row] + fmin(fmax(residual[row], -most), most);
  }
  data.y = self->clipped;
  tester again = *self;
  again.data = &data;
  table_total(&again.table, &data);
  return run_tests(&again, &set) ? set.second_log_p : 0;
}

static bool is_confirmed(const tester *self, double log_p, double second) {
  return second <
         fmin(self->levels.significant, fmax(log_p / 2, log(BEYOND_DOUBT)));
}

static bool is_refuted(const tester *self, const tested_set *set) {
  const double lost = set->second_log_p - set->log_p;
  return set->log_p < self->levels.checked &&
         !is_confirmed(self, set->log_p, set->second_log_p) &&
         lost > log(REFUTING_FACTOR) &&
         (self->data->classes == 0 || lost > -REFUTING_LOSS * set->log_p);
}

bool test_table(tester *self, tested_set *set) {
  if (!run_tests(self, set)) {
    return false;
  }
  if (self->data->classes == 0 && set->log_p < self->levels.significant &&
      !is_confirmed(self, set->log_p, set->second_log_p)) {
    const double third = clipped_opinion(self, *set);
    if (is_confirmed(self, set->log_p, third)) {
      set->second_log_p = third;
    }
  }
  return !is_refuted(self, set);
}
