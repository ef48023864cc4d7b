#include "best_first_node.h"

#include <math.h>
#include <string.h>

// Adds up, for each free digit, what its pairs of groups would cancel.
static void find_conflicts(const splitter *with, basis_kind basis,
                           node_rows rows) {
  const group_index *index = &with->index;
  for (size_t i = 0; i < rows.count; i++) {
    const group *g = rows.groups + i;
    const uint64_t *pattern = pattern_of(index, g->row);
    for (size_t w = 0; w < index->words; w++) {
      uint64_t word = pattern[w] & index->free[w];
      for (; word != 0; word &= word - 1) {
        const size_t digit = 64 * w + bits_lowest(word);
        const int32_t partner = find_partner(index, g, digit);
        if (partner >= 0) {
          const double other = rows.groups[partner].value;
          const double size =
              fabs(g->value) < fabs(other) ? fabs(g->value) : fabs(other);
          with->change[(g->value > 0) == (other > 0)][digit] -= 2 * size;
        }
        if (basis != BASIS_XOR) {
          with->true_sum[digit] += g->value;
          with->true_size[digit] += fabs(g->value);
        }
      }
    }
  }
}

size_t choose_digit(const splitter *with, basis_kind basis, node_rows rows) {
  // The four arrays are one block.
  memset(with->change[0], 0, 4 * with->inputs * sizeof(double));
  find_conflicts(with, basis, rows);
  double sum = 0;
  double size = 0;
  for (size_t i = 0; basis != BASIS_XOR && i < rows.count; i++) {
    sum += rows.groups[i].value;
    size += fabs(rows.groups[i].value);
  }

  size_t best = 0;
  double best_change = INFINITY;
  for (size_t digit = 0; digit < with->inputs; digit++) {
    if (!bits_get(with->index.free, digit)) {
      continue;
    }
    double change = with->change[1][digit];
    if (basis != BASIS_XOR) {
      const bool is_or = basis == BASIS_OR;
      const double true_sum = with->true_sum[digit];
      const double true_size = with->true_size[digit];
      change = fabs(rows.decided + (is_or ? true_sum : sum - true_sum)) -
               fabs(rows.decided) - (is_or ? true_size : size - true_size);
    }
    change = change < with->change[0][digit] ? change : with->change[0][digit];
    if (change < best_change) {
      best = digit;
      best_change = change;
    }
  }
  return best;
}

node_rows set_digit(const splitter *with, basis_kind basis, node_rows rows,
                    size_t digit, bool is_one, group *out) {
  const group_index *index = &with->index;
  node_rows child = {out, 0, rows.decided};
  memcpy(out, rows.groups, rows.count * sizeof *out);
  for (size_t i = 0; i < rows.count; i++) {
    group *g = out + i;
    const bool is_true = bits_get(pattern_of(index, g->row), digit);
    if (is_one && basis != BASIS_XOR) {
      if (is_true == (basis == BASIS_OR)) {
        child.decided += g->value;
        g->value = 0;
      }
    } else if (is_true) {
      g->value = is_one ? -g->value : g->value;
      const int32_t partner = find_partner(index, g, digit);
      if (partner >= 0) {
        out[partner].value += g->value;
        g->value = 0;
      }
    }
    g->key ^= is_true ? index->input_key[digit] : 0;
  }
  for (size_t i = 0; i < rows.count; i++) {
    out[child.count] = out[i];
    child.count += out[i].value != 0;
  }
  return child;
}

double rows_bound(node_rows rows, bool is_leaf) {
  if (is_leaf) {
    return fabs((rows.count > 0 ? rows.groups->value : 0) - rows.decided);
  }
  double bound = fabs(rows.decided);
  for (size_t i = 0; i < rows.count; i++) {
    bound += fabs(rows.groups[i].value);
  }
  return bound;
}
