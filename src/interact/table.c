#include "table.h"

#include <string.h>

#include "base/bits.h"

cell_table table_new(const study *data, arena *memory) {
  const set_sizes most = study_sizes(data);
  return (cell_table){
      .totals = arena_alloc(memory, most.cells,
                            (size_t)study_channels(data) * sizeof(double)),
      .cell = arena_alloc(memory, data->rows, sizeof(int32_t)),
      .sets = arena_alloc(memory, (size_t)most.levels + 1,
                          bits_words(data->rows) * sizeof(uint64_t))};
}

void table_shape(cell_table *table, const study *data, const int *set) {
  table->cells = 1;
  for (int f = 0; f < data->order; f++) {
    table->levels[f] = data->columns[set[f]].levels;
    table->cells *= (size_t)table->levels[f];
  }
}

static void add_to_rows(int32_t *cell, const uint64_t *rows, size_t words,
                        int32_t amount) {
  for (size_t word = 0; word < words; word++) {
    for (uint64_t left = rows[word]; left != 0; left &= left - 1) {
      cell[64 * word + bits_lowest(left)] += amount;
    }
  }
}

void table_total(cell_table *table, const study *data) {
  const size_t channels = (size_t)study_channels(data);
  memset(table->totals, 0, table->cells * channels * sizeof *table->totals);
  for (size_t row = 0; row < data->rows; row++) {
    if (table->cell[row] < 0) {
      continue;
    }
    double *totals = table->totals + (size_t)table->cell[row] * channels;
    const double count = study_count(data, row);
    if (data->classes > 0) {
      totals[data->label[row] - 1] += count;
    } else {
      totals[0] += count;
      totals[1] += count * data->y[row];
    }
  }
}

void table_fill(cell_table *table, const study *data, const int *set) {
  const size_t words = bits_words(data->rows);
  table_shape(table, data, set);
  memset(table->cell, 0, data->rows * sizeof *table->cell);
  int32_t stride = 1;
  for (int f = data->order - 1; f >= 0; f--) {
    const int levels = table->levels[f];
    level_sets(data->columns + set[f], table->sets);
    for (int level = 1; level <= levels; level++) {
      add_to_rows(table->cell, table->sets + (size_t)level * words, words,
                  level < levels ? level * stride : -(int32_t)table->cells);
    }
    stride *= levels;
  }
  table_total(table, data);
}
