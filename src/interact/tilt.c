#include "tilt.h"

// In units of chi-squared.
static const double CLOSE_ENOUGH = 0.01;
enum { BINS = 128, MOST_TILTS = 30 };

// The residuals, centred and in units of their standard deviation.
typedef struct {
  double value[BINS];
  double share[BINS];
  int count;
  double deviation;
} histogram;

tilt_space tilt_new(const study *data, arena *memory) {
  const size_t cells = study_sizes(data).cells;
  return (tilt_space){arena_alloc(memory, data->rows, sizeof(double)),
                      arena_alloc(memory, data->rows, sizeof(double)),
                      arena_alloc(memory, cells, sizeof(double)),
                      arena_alloc(memory, 2 * cells, sizeof(double))};
}

// Fills `mean`, and gives the mean square of the residuals.
static double find_means(const study *data, const cell_table *table,
                         const tilt_space *space) {
  for (size_t c = 0; c < table->cells; c++) {
    space->mean[c] = 0;
  }
  double squares = 0;
  double cases = 0;
  for (size_t row = 0; row < data->rows; row++) {
    if (table->cell[row] >= 0) {
      const double sum = study_count(data, row) * space->residual[row];
      space->mean[table->cell[row]] += sum;
      squares += sum * space->residual[row];
      cases += study_count(data, row);
    }
  }
  for (size_t c = 0; c < table->cells; c++) {
    space->mean[c] /= fmax(table->totals[2 * c], 1);
  }
  return squares / cases;
}

// The squares within some cells, and their degrees of freedom.
typedef struct {
  double squares;
  double df;
} pooled;

// Of the cells at one level of a column, whose levels change every `stride`.
static pooled pool_level(const cell_table *table, const double *squares,
                         size_t stride, size_t levels, size_t level) {
  pooled sum = {0, 0};
  for (size_t first = level * stride; first < table->cells;
       first += levels * stride) {
    for (size_t c = first; c < first + stride; c++) {
      sum.squares += squares[c];
      sum.df += fmax(table->totals[2 * c] - 1, 0);
    }
  }
  return sum;
}

static void widen_level(const cell_table *table, double *spread, size_t stride,
                        size_t levels, size_t level, double factor) {
  for (size_t c = 0; c < table->cells; c++) {
    spread[c] *= c / stride % levels == level ? factor : 1;
  }
}

// Fills `spread`, from the residuals within the cells, which an interaction
// does not move.
static void find_spreads(const study *data, const cell_table *table,
                         const tilt_space *space, double excess) {
  double *squares = space->spread + table->cells;
  for (size_t c = 0; c < table->cells; c++) {
    space->spread[c] = 1;
    squares[c] = 0;
  }
  double fourths = 0;
  for (size_t row = 0; row < data->rows; row++) {
    const int32_t c = table->cell[row];
    if (c >= 0) {
      const double off = space->residual[row] - space->mean[c];
      squares[c] += study_count(data, row) * off * off;
      fourths += study_count(data, row) * off * off * off * off;
    }
  }
  const pooled all = pool_level(table, squares, table->cells, 1, 0);
  const double kurtosis = fourths * all.df / (all.squares * all.squares);
  size_t stride = table->cells;
  for (int f = 0; f < data->order && all.squares > 0; f++) {
    const size_t levels = (size_t)table->levels[f];
    stride /= levels;
    for (size_t level = 0; level < levels; level++) {
      const pooled own = pool_level(table, squares, stride, levels, level);
      const double ratio = own.squares * all.df / (own.df * all.squares);
      if (ratio - 1 > excess * sqrt(fmax(kurtosis - 1, 0) / own.df)) {
        // One standard error more, since a small level's may be too low.
        widen_level(table, space->spread, stride, levels, level,
                    sqrt(ratio * (1 + sqrt(2 / own.df))));
      }
    }
  }
}

// Closes up the bins in use, which hold sums and counts so far.
static void standardise(histogram *bins) {
  double cases = 0;
  double sum = 0;
  for (int b = 0; b < BINS; b++) {
    if (bins->share[b] > 0) {
      cases += bins->share[b];
      sum += bins->value[b];
      bins->value[bins->count] = bins->value[b] / bins->share[b];
      bins->share[bins->count++] = bins->share[b];
    }
  }
  double variance = 0;
  for (int b = 0; b < bins->count; b++) {
    bins->value[b] -= sum / cases;
    bins->share[b] /= cases;
    variance += bins->share[b] * bins->value[b] * bins->value[b];
  }
  bins->deviation = sqrt(variance);
  for (int b = 0; b < bins->count; b++) {
    bins->value[b] /= bins->deviation;
  }
}

// Also turns each `stretch` into the row's error, at the common spread.
static histogram bin_residuals(const study *data, const cell_table *table,
                               const tilt_space *space) {
  double low = INFINITY;
  double high = -INFINITY;
  for (size_t row = 0; row < data->rows; row++) {
    if (table->cell[row] >= 0) {
      const double z = space->stretch[row] *=
          space->residual[row] / space->spread[table->cell[row]];
      low = z < low ? z : low;
      high = z > high ? z : high;
    }
  }
  histogram bins = {.count = 0};
  const double scale = high > low ? (BINS - 1) / (high - low) : 0;
  for (size_t row = 0; row < data->rows; row++) {
    if (table->cell[row] >= 0) {
      const int b = (int)((space->stretch[row] - low) * scale + 0.5);
      bins.value[b] += study_count(data, row) * space->stretch[row];
      bins.share[b] += study_count(data, row);
    }
  }
  standardise(&bins);
  return bins;
}

// The logarithm of the mean of exp(t z), and its two derivatives.
typedef struct {
  double value;
  double slope;
  double curve;
} cumulant;

static cumulant cumulant_at(const histogram *bins, double t) {
  const double top = bins->value[t > 0 ? bins->count - 1 : 0];
  if (fabs(t) * (bins->value[bins->count - 1] - bins->value[0]) < 1) {
    return (cumulant){t * t / 2, t, 1}; // too little tilt for the shape to show
  }
  double moment[3] = {0, 0, 0};
  for (int b = 0; b < bins->count; b++) {
    const double off = bins->value[b] - top;
    const double weight = bins->share[b] * exp(t * off);
    moment[0] += weight;
    moment[1] += weight * off;
    moment[2] += weight * off * off;
  }
  const double mean = moment[1] / moment[0];
  return (cumulant){t * top + log(moment[0]), top + mean,
                    moment[2] / moment[0] - mean * mean};
}

// The same for the sum of the rows' errors, each times its cell's mean.
static cumulant contrast_at(const cell_table *table, const tilt_space *space,
                            const histogram *bins, double tilt) {
  cumulant sum = {0, 0, 0};
  for (size_t c = 0; c < table->cells; c++) {
    const double cases = table->totals[2 * c];
    const double weight = space->mean[c] * space->spread[c] / bins->deviation;
    const cumulant one = cumulant_at(bins, tilt * weight);
    sum.value += cases * one.value;
    sum.slope += cases * one.slope * weight;
    sum.curve += cases * one.curve * weight * weight;
  }
  return sum;
}

// Twice Chernoff's exponent for that sum to reach `seen`, which for normal
// errors is the chi-squared. Any tilt gives a lower value, so it may stop
// early, and it does once it has `enough`.
static double evidence(const cell_table *table, const tilt_space *space,
                       const histogram *bins, double seen, double enough) {
  double low = 0;
  double high = INFINITY;
  double tilt = 1;
  double best = 0;
  for (int i = 0; i < MOST_TILTS && best < enough; i++) {
    const cumulant at = contrast_at(table, space, bins, tilt);
    best = fmax(best, 2 * (tilt * seen - at.value));
    const double step = (seen - at.slope) / at.curve;
    if (fabs(step * (seen - at.slope)) < CLOSE_ENOUGH) {
      break;
    }
    *(at.slope > seen ? &high : &low) = tilt;
    const double next = fmin(tilt + step, 2 * tilt);
    tilt = next > low && next < high ? next : (low + fmin(high, 3 * tilt)) / 2;
  }
  return best;
}

double tilt_share(const study *data, const cell_table *table,
                  const tilt_space *space, double excess) {
  const double variance = find_means(data, table, space);
  find_spreads(data, table, space, excess);
  const histogram bins = bin_residuals(data, table, space);
  double squares = 0;
  for (size_t c = 0; c < table->cells; c++) {
    squares += table->totals[2 * c] * space->mean[c] * space->mean[c];
  }
  if (bins.count < 2 || !(squares > 0)) {
    return 1;
  }
  const double assumed = squares / variance;
  const double seen = squares / (bins.deviation * bins.deviation);
  return fmin(evidence(table, space, &bins, seen, assumed) / assumed, 1);
}
