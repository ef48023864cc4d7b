// Scans random studies on each kernel, with too little memory too, and compares
// the best set with the best of all that are tested one by one.
#undef NDEBUG
#include <assert.h>

#include "base/bits.h"
#include "base/machine.h"
#include "interact/clump.h"
#include "interact/scan.h"

enum { ROWS = 2100, COLUMNS = 12, KEEP = 4 };
static const test_levels LEVELS = {-3, -8};

static unsigned draw(unsigned below) {
  static uint64_t state = 0;
  return (unsigned)(bits_mix(++state) % below);
}

static double least_log_p(const study *data, const double *covariate) {
  arena memory = arena_new(SIZE_MAX);
  tester tests =
      tester_new(data, LEVELS, covariate, covariate != NULL, &memory);
  double least = 0;
  for (int i = 0; i < COLUMNS * COLUMNS * COLUMNS; i++) {
    tested_set set = {
        .column = {i % COLUMNS, i / COLUMNS % COLUMNS, i / COLUMNS / COLUMNS}};
    const int *j = set.column;
    if (j[0] < j[1] && (data->order == 2 ? j[2] == 0 : j[1] < j[2])) {
      table_fill(&tests.table, data, j);
      least = test_table(&tests, &set) ? fmin(least, set.log_p) : least;
    }
  }
  arena_free_all(&memory);
  return least;
}

static bool check_scan(const study *data, machine_level level, size_t bytes,
                       double least) {
  arena memory = arena_new(bytes);
  meter spent = meter_start(meter_no_limits(), (meter_listener){0});
  const interaction_request request = {KEEP, LEVELS, machine_threads(2), 0, 1};
  lane_set lanes;
  interaction_result found;
  const bool fits =
      lanes_make(&lanes, data, kernels_for(level), &memory, &spent) &&
      scan_interactions(&lanes, request, &memory, &spent, &found);
  if (fits) {
    double best = 0;
    int sets[KEEP * MOST_ORDER];
    for (size_t i = 0; i < found.best.count * data->order; i++) {
      const tested_set *set = found.best.sets + i / data->order;
      best = fmin(best, set->log_p);
      sets[i] = set->column[i % data->order];
    }
    assert(found.is_complete && fabs(best - least) < 1e-6);
    int listed[KEEP];
    const clump_request clump = {sets, found.best.count, KEEP, 0.001};
    assert(clump_sets(data, clump, listed, &memory, &spent) != 0);
  }
  arena_free_all(&memory);
  return fits;
}

int main(void) {
  machine_init();
  static const double cuts[] = {0, 1, 2, 3, 4, 5};
  static int values[COLUMNS][ROWS];
  static int label[ROWS];
  static double y[ROWS];
  static double counts[ROWS];
  cut_column columns[COLUMNS];
  for (int round = 0; round < 8; round++) {
    const size_t rows = round < 2 ? ROWS : 70;
    for (int j = 0; j < COLUMNS; j++) {
      const int levels = j < 6 ? j + 2 : 3;
      for (size_t i = 0; i < rows; i++) {
        values[j][i] = draw(30) == 0 ? MISSING_INT : (int)draw(levels);
        label[i] = 1 + (int)draw(2 + (round == 4));
        y[i] = pow(draw(1000) / 1000.0, 9) - 0.1;
        counts[i] = 1 + draw(1000);
      }
      const column x = {.ints = values[j], .entries = rows, .rows = rows};
      columns[j] = (cut_column){x, cuts, levels, j % 2};
    }
    const study data = {columns,
                        COLUMNS,
                        2 + (round > 5),
                        rows,
                        round % 2 ? 0 : 2 + (round == 4),
                        label,
                        y,
                        round / 2 == 1 ? counts : NULL};
    const double least = least_log_p(&data, NULL);
    assert(round / 2 != 2 || least_log_p(&data, y) <= 0);
    for (int level = LEVEL_PORTABLE; level <= LEVEL_AVX512; level++) {
      assert(check_scan(&data, level, SIZE_MAX, least));
    }
    size_t bytes = 100;
    while (!check_scan(&data, LEVEL_AVX512, bytes, least)) {
      bytes += bytes / 2;
    }
  }
  return 0;
}
