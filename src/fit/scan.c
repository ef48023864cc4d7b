#include "scan.h"

#include "constants.h"
#include <string.h>

typedef float quad __attribute__((vector_size(16), may_alias));

// The sums are in single precision, so a smaller remainder may be their error.
static const double LEAST_OWN_SHARE = 1e-4;

// Of candidates that do the same, the first is the plainest to read.
static const double TIE_MARGIN = 1.001;

enum { SPARE_PIECES = 6 };

static size_t piece_size(const solver *fit) {
  return (size_t)fit->capacity + 1;
}

scanner scanner_new(const grid *table, const column_rights *rights,
                    const solver *fit, double ridge, arena *memory) {
  const size_t rows = table->rows;
  const size_t stride = ((size_t)fit->capacity + 3) / 4 * 4;
  return (scanner){
      .table = table,
      .rights = rights,
      .fit = fit,
      .ridge = ridge,
      .model = arena_alloc(memory, rows, stride * sizeof(float)),
      .stride = stride,
      .row = arena_alloc(memory, rows, sizeof(int32_t)),
      .each = arena_alloc(memory, rows, sizeof(slopes)),
      .value = arena_alloc(memory, rows, sizeof(double)),
      .sums = arena_alloc(memory, stride, sizeof(float[2 * MOST_BINS])),
      .pieces = arena_alloc(memory, piece_size(fit),
                            sizeof(double[2 * MOST_BINS + SPARE_PIECES]))};
}

void scanner_keep(const scanner *scan, const solver_term *term) {
  const design_column x = term->values;
  for (size_t row = 0; row < scan->table->rows; row++) {
    scan->model[row * scan->stride + (size_t)term->tag] =
        x.dense != NULL ? (float)x.dense[row] : (float)bits_get(x.bits, row);
  }
}

void scanner_take(scanner *scan, const double *values) {
  size_t count = 0;
  for (size_t row = 0; row < scan->table->rows; row++) {
    scan->row[count] = (int32_t)row;
    count += values[row] != 0;
  }
  slopes total = {0, 0};
  for (size_t i = 0; i < count; i++) {
    const int32_t row = scan->row[i];
    const double weighed = scan->fit->curvature[row] * values[row];
    scan->value[i] = weighed;
    scan->each[i] =
        (slopes){scan->fit->gradient[row] * values[row], weighed * values[row]};
    total.gradient += scan->each[i].gradient;
    total.curvature += scan->each[i].curvature;
  }
  scan->parent = (row_list){scan->row, scan->each, count, total};
}

static double set_cost(int members, int bins) {
  const int fewer = 2 * members < bins ? members : bins - members;
  return fewer > 1 ? LEVEL_COST * (fewer - 1) : 0;
}

double factor_cost(const grid *table, const factor *f) {
  const grid_column *x = table->column + f->column;
  if (x->knots > 0) {
    return is_ramp(f) ? RAMP_COST : 0;
  }
  int members = 0;
  for (int bin = 0; bin < x->bins; bin++) {
    members += bits_get(f->bins.word, (size_t)bin);
  }
  return set_cost(members, x->bins);
}

// Sums over a bin's rows, of the curvature and the gradient times powers of the
// place.
typedef struct {
  double curvature[3];
  double gradient[2];
} moments;

// A "piece" is the coordinates of some values in an orthonormal basis of the
// model's columns, and last their product with the gradient.
typedef struct {
  const scanner *scan;
  scan_request request;
  const grid_column *x;
  const column_rights *rights;
  size_t terms;
  bool has_ramps;
  moments bin[MOST_BINS];
  double best_value;
  scan_result best;
} column_scan;

static double *piece(const column_scan *at, int bin, int power) {
  return at->scan->pieces +
         (size_t)(SPARE_PIECES + 2 * bin + power) * (at->terms + 1);
}

static double *spare_piece(const column_scan *at, int number) {
  return memset(at->scan->pieces + (size_t)number * (at->terms + 1), 0,
                (at->terms + 1) * sizeof(double));
}

static void add_piece(const column_scan *at, double *to, const double *from,
                      double factor) {
  add_multiple(to, from, factor, at->terms + 1);
}

static void sum_rows(column_scan *at, size_t quads) {
  const scanner *scan = at->scan;
  quad *sums =
      memset(scan->sums, 0, 2 * (size_t)at->x->bins * quads * sizeof(quad));
  memset(at->bin, 0, (size_t)at->x->bins * sizeof *at->bin);
  for (size_t i = 0; i < scan->parent.count; i++) {
    const size_t row = (size_t)scan->row[i];
    const size_t bin = at->x->bin[row];
    const quad *model = (const quad *)(scan->model + row * scan->stride);
    const float weight = (float)scan->value[i];
    const slopes each = scan->each[i];
    quad *sum = sums + 2 * bin * quads;
    moments *own = at->bin + bin;
    own->curvature[0] += each.curvature;
    own->gradient[0] += each.gradient;
    const float place = at->x->place[row];
    if (!at->has_ramps) {
      for (size_t q = 0; q < quads; q++) {
        sum[q] += weight * model[q];
      }
      continue;
    }
    own->curvature[1] += each.curvature * place;
    own->curvature[2] += each.curvature * place * place;
    own->gradient[1] += each.gradient * place;
    for (size_t q = 0; q < quads; q++) {
      const quad product = weight * model[q];
      sum[q] += product;
      sum[quads + q] += place * product;
    }
  }
}

static void make_pieces(column_scan *at) {
  const solver *fit = at->scan->fit;
  size_t quads = 0;
  for (size_t j = 0; j < at->terms; j++) {
    const size_t needed = (size_t)fit->now.term[j].tag / 4 + 1;
    quads = needed > quads ? needed : quads;
  }
  sum_rows(at, quads);
  // Without a term, the part that only it spans goes back into the gradient.
  double *freed = spare_piece(at, 0);
  if (at->request.replaces >= 0) {
    freed[at->terms] = -solver_own_part(fit, at->request.replaces, freed);
  }
  for (int bin = 0; bin < at->x->bins; bin++) {
    for (int power = 0; power < 2; power++) {
      double *out = piece(at, bin, power);
      const float *sum = at->scan->sums + (size_t)(2 * bin + power) * 4 * quads;
      for (size_t j = 0; j < at->terms; j++) {
        out[j] = sum[fit->now.term[j].tag];
      }
      out[at->terms] = at->bin[bin].gradient[power];
      if (at->bin[bin].curvature[power] > 0) {
        solver_whiten(fit, out);
        add_piece(at, out, freed, -dot(freed, out, at->terms));
      }
    }
  }
}

// `sum` is the candidate's piece and `energy` its weighted sum of squares, both
// for values that are `height` times too large.
static bool becomes_best(column_scan *at, const double *sum, double energy,
                         double height, int direction, double cost) {
  const double gradient = sum[at->terms];
  const int sign = at->rights->monotone * direction;
  if (gradient * sign < 0 || gradient * at->request.sign < 0) {
    return false;
  }
  const double own = energy - dot(sum, sum, at->terms);
  const double gain =
      gradient * gradient / (2 * (own + at->scan->ridge * height * height));
  const double value = gain - at->request.price * cost;
  if (!(own > LEAST_OWN_SHARE * energy &&
        value > TIE_MARGIN * at->best_value)) {
    return false;
  }
  at->best_value = value;
  at->best.gain = gain;
  return true;
}

static void keep_set(column_scan *at, bin_set bins) {
  at->best.factor = (factor){.column = at->request.column, .bins = bins};
}

// Tries a set of bins, and then all the others.
static void try_both_sides(column_scan *at, bin_set bins, const double *sum,
                           double energy, const double *all, int direction,
                           double cost) {
  if (becomes_best(at, sum, energy, 1, direction, cost)) {
    keep_set(at, bins);
  }
  double *others = spare_piece(at, 0);
  add_piece(at, others, all, 1);
  add_piece(at, others, sum, -1);
  const double whole = at->scan->parent.total.curvature;
  if (whole - energy > 1e-9 * whole &&
      becomes_best(at, others, whole - energy, 1, -direction, cost)) {
    keep_set(at, bins_outside(at->x, bins));
  }
}

static int testable_bins(const column_scan *at) {
  return at->x->bins - !at->rights->tests_missing;
}

static void try_codes(column_scan *at, const double *all) {
  for (int bin = first_code_bin(at->x); bin < testable_bins(at); bin++) {
    if (at->bin[bin].curvature[0] > 0) {
      try_both_sides(at, bins_between(bin, bin + 1), piece(at, bin, 0),
                     at->bin[bin].curvature[0], all, 0, 0);
    }
  }
}

// Levels are gathered in the order of what each would add alone.
static void try_levels(column_scan *at) {
  int order[MOST_BINS];
  double step[MOST_BINS];
  int count = 0;
  for (int bin = 0; bin < testable_bins(at); bin++) {
    if (at->bin[bin].curvature[0] > 0) {
      step[bin] = piece(at, bin, 0)[at->terms] / at->bin[bin].curvature[0];
      order[count++] = bin;
    }
  }
  sort_bins(order, count, step);
  for (int is_rising = 0; is_rising < 2; is_rising++) {
    double *sum = spare_piece(at, 1);
    double energy = 0;
    bin_set bins = {{0}};
    for (int i = 0; i + 1 < count; i++) {
      const int bin = order[is_rising ? i : count - 1 - i];
      add_piece(at, sum, piece(at, bin, 0), 1);
      energy += at->bin[bin].curvature[0];
      bits_set(bins.word, (size_t)bin);
      if (becomes_best(at, sum, energy, 1, 0, set_cost(i + 1, at->x->bins))) {
        keep_set(at, bins);
      }
    }
  }
}

// With `direction` 1, the steps and ramps that rise; with -1, those that fall.
// Going from the knot where they are 1 towards those where they may be 0, a
// ramp is the mean of its one-bin ramps, weighted by their widths.
static void try_slopes(column_scan *at, int direction, const double *all) {
  const grid_column *x = at->x;
  const int *use = at->rights->knot_use;
  const bool rises = direction > 0;
  const double span = x->knot[x->knots - 1] / 2 - x->knot[0] / 2;
  double *step = spare_piece(at, 1);
  double step_energy = 0;
  for (int to = rises ? x->knots - 1 : 0; to >= 0 && to < x->knots;
       to -= direction) {
    add_piece(at, step, piece(at, to + rises, 0), 1);
    step_energy += at->bin[to + rises].curvature[0];
    if (use[to] & KNOT_CUTS && step_energy > 0) {
      try_both_sides(at,
                     rises ? bins_between(to + 1, x->knots + 1)
                           : bins_between(0, to + 1),
                     step, step_energy, all, direction, 0);
    }
    if (!at->has_ramps || !(use[to] & KNOT_ENDS)) {
      continue;
    }
    // The ramp times its width: its piece, and the sums of the curvature times
    // its powers.
    double *beyond = spare_piece(at, 2);
    double *ramp = spare_piece(at, 3);
    double power[3] = {step_energy, 0, 0};
    add_piece(at, beyond, step, 1);
    for (int from = to - direction; from >= 0 && from < x->knots;
         from -= direction) {
      const int bin = from + rises;
      const double width = (x->knot[bin] / 2 - x->knot[bin - 1] / 2) / span;
      const double *h = at->bin[bin].curvature;
      const double first = rises ? h[1] : h[0] - h[1];
      const double second = rises ? h[2] : h[0] - 2 * h[1] + h[2];
      power[2] += width * (2 * power[1] + width * (power[0] + second));
      power[1] += width * (power[0] + first);
      power[0] += h[0];
      if (!rises) {
        add_piece(at, beyond, piece(at, bin, 0), 1);
      }
      add_piece(at, ramp, beyond, width);
      add_piece(at, ramp, piece(at, bin, 1), direction * width);
      if (rises) {
        add_piece(at, beyond, piece(at, bin, 0), 1);
      }
      const double whole = fabs(x->knot[to] / 2 - x->knot[from] / 2) / span;
      if (use[from] & KNOT_ENDS &&
          becomes_best(at, ramp, power[2], whole, direction, RAMP_COST)) {
        at->best.factor =
            (factor){.column = at->request.column, .from = from, .to = to};
      }
    }
  }
}

scan_result scan_column(const scanner *scan, scan_request request) {
  column_scan at;
  at.scan = scan;
  at.request = request;
  at.x = scan->table->column + request.column;
  at.rights = scan->rights + request.column;
  at.terms = (size_t)scan->fit->now.count;
  at.has_ramps = false;
  at.best_value = 0;
  at.best = (scan_result){0};
  for (int k = 0; k < at.x->knots; k++) {
    at.has_ramps |= (at.rights->knot_use[k] & KNOT_ENDS) != 0;
  }
  make_pieces(&at);
  double *all = spare_piece(&at, 4);
  for (int bin = 0; bin < at.x->bins; bin++) {
    add_piece(&at, all, piece(&at, bin, 0), 1);
  }
  try_codes(&at, all);
  if (at.x->knots == 0) {
    try_levels(&at);
  } else {
    try_slopes(&at, 1, all);
    try_slopes(&at, -1, all);
  }
  return at.best;
}
