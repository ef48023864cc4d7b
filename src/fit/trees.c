// The rough part of the teacher: boosted trees. Each tree sees a random share
// of the rows, and each of its splits a random share of the columns.

#include "constants.h"
#include "split.h"
#include "teacher.h"

typedef struct {
  int32_t *row; // of the grid: the tree's own, and then all the others
  int32_t *spare;
  slopes *each;
  int *column;
  double unit; // the mean curvature of a row, at the start
  double rate;
} forest;

// The rows in one node: those that the tree is fitted to, and the others.
typedef struct {
  int32_t *row[2];
  size_t count[2];
} node;

static void *start_trees(fold *part, arena *memory) {
  forest *trees = arena_alloc(memory, 1, sizeof *trees);
  if (trees == NULL) {
    return NULL;
  }
  const size_t rows = part->table->rows;
  trees->row = arena_alloc(memory, rows, sizeof *trees->row);
  trees->spare = arena_alloc(memory, rows, sizeof *trees->spare);
  trees->each = arena_alloc(memory, part->training.rows, sizeof *trees->each);
  trees->column = arena_alloc(memory, (size_t)part->columns, sizeof(int));
  for (int j = 0; trees->column != NULL && j < part->columns; j++) {
    trees->column[j] = part->column[j];
  }
  family_slopes(&part->training, part->link, part->slope);
  double count = 0;
  for (size_t row = 0; row < part->training.rows; row++) {
    trees->unit += part->slope[row].curvature;
    count += part->training.weight[row] > 0;
  }
  trees->unit = fmax(trees->unit / fmax(count, 1), 1e-10);
  trees->rate = LEARNING_RATE * (count > MANY_ROWS ? 2 : 1);
  return trees;
}

// Moves the rows whose bin is in the set to the front, and counts them.
static size_t part_rows(int32_t *row, size_t count, const uint8_t *bin,
                        const uint8_t *is_in, int32_t *spare) {
  size_t inside = 0;
  size_t outside = 0;
  for (size_t i = 0; i < count; i++) {
    const int32_t one = row[i];
    const size_t goes_in = is_in[bin[one]];
    row[inside] = one;
    spare[outside] = one;
    inside += goes_in;
    outside += 1 - goes_in;
  }
  for (size_t i = 0; i < outside; i++) {
    row[inside + i] = spare[i];
  }
  return inside;
}

static split choose_split(fold *part, const forest *trees, const row_list *rows,
                          split_limits limits, int *chosen) {
  const int tried = (int)fmin(part->columns, ceil(1 + sqrt(part->columns)));
  split best = {0};
  for (int i = 0; i < tried; i++) {
    const size_t at =
        (size_t)i + random_below(&part->random, (size_t)(part->columns - i));
    const int j = trees->column[at];
    trees->column[at] = trees->column[i];
    trees->column[i] = j;
    const grid_column *x = part->table->column + j;
    const split found = best_split(x, rows, limits);
    if (found.gain > best.gain) {
      best = found;
      *chosen = j;
    }
  }
  return best;
}

static void grow(fold *part, const forest *trees, node at, int depth) {
  const split_limits limits = {LEAF_PRIOR_ROWS * trees->unit, trees->unit};
  row_list rows = {at.row[0], trees->each, at.count[0], {0, 0}};
  for (size_t i = 0; i < rows.count; i++) {
    trees->each[i] = part->slope[rows.row[i]];
    rows.total.gradient += trees->each[i].gradient;
    rows.total.curvature += trees->each[i].curvature;
  }
  int j = -1;
  split best = {0};
  if (depth < TREE_DEPTH && rows.count >= LEAST_SPLIT_ROWS &&
      rows.total.curvature >= 2 * limits.least_curvature) {
    best = choose_split(part, trees, &rows, limits, &j);
  }
  if (j < 0) {
    const double step =
        rows.total.gradient / (rows.total.curvature + limits.ridge);
    const double most = longest_step(part->training.family);
    const double change = trees->rate * fmax(-most, fmin(most, step));
    for (int side = 0; side < 2; side++) {
      for (size_t i = 0; i < at.count[side]; i++) {
        part->link[at.row[side][i]] += change;
      }
    }
    return;
  }
  const grid_column *x = part->table->column + j;
  uint8_t is_in[MOST_BINS];
  for (int bin = 0; bin < x->bins; bin++) {
    is_in[bin] = bits_get(best.bins.word, (size_t)bin);
  }
  node inside = at;
  node outside = at;
  for (int side = 0; side < 2; side++) {
    inside.count[side] =
        part_rows(at.row[side], at.count[side], x->bin, is_in, trees->spare);
    outside.row[side] += inside.count[side];
    outside.count[side] -= inside.count[side];
  }
  grow(part, trees, inside, depth + 1);
  grow(part, trees, outside, depth + 1);
}

static void add_tree(fold *part, void *state, int stage, int step) {
  (void)stage;
  (void)step;
  const forest *trees = state;
  const size_t rows = part->table->rows;
  family_slopes(&part->training, part->link, part->slope);
  size_t own = 0;
  size_t others = 0;
  for (size_t row = 0; row < rows; row++) {
    const bool is_own = row < part->training.rows &&
                        part->training.weight[row] > 0 &&
                        (random_share(&part->random) < TREE_ROW_SHARE);
    trees->row[own] = trees->spare[others] = (int32_t)row;
    own += is_own;
    others += !is_own;
  }
  for (size_t i = 0; i < others; i++) {
    trees->row[own + i] = trees->spare[i];
  }
  grow(part, trees, (node){{trees->row, trees->row + own}, {own, others}}, 0);
}

const teacher_method TREES_METHOD = {start_trees, add_tree, .steps_a_stage = 10,
                                     .most_stages = 60, .patience = 3};
