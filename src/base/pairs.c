// The weights of the rows so far are kept by rank in a Fenwick tree: its entry
// i, counted from 1, sums the lowest_bit(i) ranks that end there.
#include "pairs.h"

#include <math.h>
#include <string.h>

enum { ROWS_A_POLL = 1 << 18 };

static size_t lowest_bit(size_t i) {
  return i & (~i + 1);
}

static void add_weight(double *tree, size_t size, size_t rank, double weight) {
  for (size_t i = rank + 1; i <= size; i += lowest_bit(i)) {
    tree[i - 1] += weight;
  }
}

static double weight_below(const double *tree, size_t rank) {
  double sum = 0;
  for (size_t i = rank; i > 0; i -= lowest_bit(i)) {
    sum += tree[i - 1];
  }
  return sum;
}

double pairs_share_higher(const ranked_rows *data, double *scratch) {
  double *tree = scratch;
  double *at_rank = scratch + data->rows;
  memset(scratch, 0, 2 * data->rows * sizeof *scratch);
  double earlier = 0;
  double pairs = 0;
  double higher = 0;
  size_t added = 0;
  for (size_t row = 0; row < data->rows; row++) {
    if ((row + 1) % ROWS_A_POLL == 0) {
      data->poll();
    }
    for (; data->starts_run[row] && added < row; added++) {
      const size_t rank = (size_t)data->rank[added];
      add_weight(tree, data->rows, rank, data->weight[added]);
      at_rank[rank] += data->weight[added];
      earlier += data->weight[added];
    }
    const size_t rank = (size_t)data->rank[row];
    pairs += data->lead[row] * earlier;
    higher += data->lead[row] * (weight_below(tree, rank) + at_rank[rank] / 2);
  }
  return pairs > 0 ? higher / pairs : NAN;
}
