#include "clump.h"

#include "base/bits.h"
#include "table.h"

// The same pairs of columns come up again and again.
enum { REMEMBERED = 1 << 18 };

typedef struct {
  study pairs; // the data, for tables of two columns
  double linked;
  cell_table table;
  double *values;  // room for two columns
  uint64_t *known; // a pair's key, and in the lowest bit whether it is linked
  meter *spent;
} linkage;

static void expand(const column *x, double *values) {
  for (size_t row = 0; x->sparse && row < x->rows; row++) {
    values[row] = 0;
  }
  for (size_t entry = 0; entry < x->entries; entry++) {
    values[column_row(x, entry)] = column_value(x, entry);
  }
}

static double squared_correlation(const linkage *self, const int pair[2]) {
  const study *data = &self->pairs;
  double *x = self->values;
  double *y = x + data->rows;
  expand(&data->columns[pair[0]].values, x);
  expand(&data->columns[pair[1]].values, y);
  // Sums from a cut, which is among the values, lose little to cancellation.
  const double from_x = data->columns[pair[0]].cuts[0];
  const double from_y = data->columns[pair[1]].cuts[0];
  double n = 0;
  double sum[2] = {0, 0};
  double product[3] = {0, 0, 0};
  for (size_t row = 0; row < data->rows; row++) {
    const double u = x[row] - from_x;
    const double v = y[row] - from_y;
    if (isfinite(u + v)) {
      const double count = study_count(data, row);
      n += count;
      sum[0] += count * u;
      sum[1] += count * v;
      product[0] += count * u * u;
      product[1] += count * v * v;
      product[2] += count * u * v;
    }
  }
  const double both = product[2] - sum[0] * sum[1] / n;
  return both / (product[0] - sum[0] * sum[0] / n) * both /
         (product[1] - sum[1] * sum[1] / n);
}

// The cases in `count` cells that lie `stride` apart.
static double cases_in(const linkage *self, int first, int count, int stride) {
  double sum = 0;
  for (int i = 0; i < count; i++) {
    const size_t cell = (size_t)first + (size_t)i * stride;
    sum += cell_size(self->table.totals + cell * study_channels(&self->pairs),
                     self->pairs.classes);
  }
  return sum;
}

static double squared_cramer(linkage *self, const int pair[2]) {
  table_fill(&self->table, &self->pairs, pair);
  const int height = self->table.levels[0];
  const int width = self->table.levels[1];
  double sum = 0;
  for (int cell = 0; cell < height * width; cell++) {
    const double cases = cases_in(self, cell, 1, 1);
    if (cases > 0) {
      sum += cases * cases / cases_in(self, cell - cell % width, width, 1) /
             cases_in(self, cell % width, height, width);
    }
  }
  return (sum - 1) / (fmin(height, width) - 1);
}

static bool are_linked(linkage *self, int a, int b) {
  if (a == b) {
    return true;
  }
  const int pair[2] = {a < b ? a : b, a < b ? b : a};
  const uint64_t key = (uint64_t)pair[0] << 31 | (uint64_t)pair[1];
  uint64_t *known = self->known + bits_mix(key) % REMEMBERED;
  if (*known >> 1 != key) {
    const cut_column *columns = self->pairs.columns;
    const double square = columns[a].is_nominal || columns[b].is_nominal
                              ? squared_cramer(self, pair)
                              : squared_correlation(self, pair);
    *known = key << 1 | (square > self->linked);
    meter_tick(self->spent);
  }
  return *known & 1;
}

// Whether `count` columns can be paired off with those of `other` not `taken`.
static bool are_paired(linkage *self, const int *set, int count,
                       const int *other, int order, unsigned taken) {
  bool is_paired = count == 0;
  for (int f = 0; f < order && !is_paired; f++) {
    is_paired =
        (taken >> f & 1) == 0 && are_linked(self, set[0], other[f]) &&
        are_paired(self, set + 1, count - 1, other, order, taken | 1U << f);
  }
  return is_paired;
}

int clump_sets(const study *data, clump_request request, int *listed,
               arena *memory, meter *spent) {
  const size_t refusals = memory->refusals;
  const int order = data->order;
  linkage self = {*data,
                  request.linked,
                  table_new(data, memory),
                  arena_alloc(memory, 2 * data->rows, sizeof(double)),
                  arena_alloc(memory, REMEMBERED, sizeof(uint64_t)),
                  spent};
  if (memory->refusals != refusals) {
    return -1;
  }
  self.pairs.order = 2;
  size_t count = 0;
  for (size_t i = 0; i < request.count && count < request.top; i++) {
    bool is_new = true;
    for (size_t k = 0; k < count && is_new; k++) {
      is_new = !are_paired(&self, request.sets + i * order, order,
                           request.sets + (size_t)listed[k] * order, order, 0);
    }
    if (is_new) {
      listed[count++] = (int)i;
    }
    meter_tick(spent);
  }
  return (int)count;
}
