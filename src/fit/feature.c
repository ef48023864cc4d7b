#include "feature.h"

#include <string.h>

int feature_ramps(const feature *rule) {
  int ramps = 0;
  for (int i = 0; i < rule->order; i++) {
    ramps += is_ramp(rule->factor + i);
  }
  return ramps;
}

static int compare_factors(const factor *a, const factor *b) {
  if (a->column != b->column) {
    return a->column - b->column;
  }
  if (a->from != b->from || a->to != b->to) {
    return a->from != b->from ? a->from - b->from : a->to - b->to;
  }
  for (size_t i = 0; i < MOST_BINS / 64; i++) {
    if (a->bins.word[i] != b->bins.word[i]) {
      return a->bins.word[i] > b->bins.word[i] ? -1 : 1;
    }
  }
  return 0;
}

bool feature_equal(const feature *a, const feature *b) {
  bool same = a->order == b->order && a->is_parity == b->is_parity &&
              a->table == b->table;
  for (int i = 0; same && i < a->order; i++) {
    same = compare_factors(a->factor + i, b->factor + i) == 0;
  }
  return same;
}

feature feature_with(const grid *table, feature rule, factor more) {
  for (int i = 0; rule.table == 0 && i < rule.order; i++) {
    factor *f = rule.factor + i;
    if (f->column == more.column && table->column[f->column].knots == 0) {
      for (size_t w = 0; w < MOST_BINS / 64; w++) {
        f->bins.word[w] = rule.is_parity ? f->bins.word[w] ^ more.bins.word[w]
                                         : f->bins.word[w] & more.bins.word[w];
      }
      return rule;
    }
  }
  int to = rule.order++;
  for (; to > 0 && compare_factors(rule.factor + to - 1, &more) > 0; to--) {
    rule.factor[to] = rule.factor[to - 1];
  }
  rule.factor[to] = more;
  return rule;
}

feature feature_without(feature rule, int number) {
  rule.order--;
  for (int i = number; i < rule.order; i++) {
    rule.factor[i] = rule.factor[i + 1];
  }
  rule.is_parity &= rule.order > 1;
  rule.table *= rule.order > 1;
  return rule;
}

factor factor_opposite(const grid *table, factor f) {
  if (is_ramp(&f)) {
    return (factor){.column = f.column, .from = f.to, .to = f.from};
  }
  f.bins = bins_outside(table->column + f.column, f.bins);
  return f;
}

// 1 if it rises with its column, -1 if it falls, and 0 if it does neither.
static int factor_direction(const grid *table, const factor *f) {
  if (is_ramp(f)) {
    return f->to > f->from ? 1 : -1;
  }
  const size_t top = (size_t)table->column[f->column].knots;
  return bits_get(f->bins.word, top) - bits_get(f->bins.word, 0);
}

// 1 if a rule never falls as a factor rises, -1 if it never rises, and 0 if
// that depends on the other factors. Those of a product are never negative.
static int verdict_direction(const feature *rule) {
  if (rule->table == 0) {
    return !rule->is_parity;
  }
  const int changes =
      (rule->table ^ rule->table >> 1) & ((1 << rule->order) - 1);
  return __builtin_popcount((unsigned)changes) == 1 ? 1 - 2 * (rule->table & 1)
                                                    : 0;
}

bool feature_sign(const grid *table, const column_rights *rights,
                  const feature *rule, int *sign) {
  const int way = verdict_direction(rule);
  bool has_sign = true;
  *sign = 0;
  for (const factor *f = rule->factor; f < rule->factor + rule->order; f++) {
    const int asked = rights[f->column].monotone * factor_direction(table, f);
    has_sign &= asked == 0 || (way != 0 && asked * way != -*sign);
    *sign = asked != 0 ? asked * way : *sign;
  }
  return has_sign;
}

// A factor's value is base[bin] + rise[bin] * place.
static void tabulate(const grid_column *x, const factor *f, double *base,
                     double *rise) {
  const double from = is_ramp(f) ? x->knot[f->from] / 2 : 0;
  const double to = is_ramp(f) ? x->knot[f->to] / 2 : 0;
  for (int bin = 0; bin < x->bins; bin++) {
    base[bin] = !is_ramp(f) && bits_get(f->bins.word, (size_t)bin);
    rise[bin] = 0;
    if (is_ramp(f) && bin <= x->knots) {
      const double low = x->knot[bin > 0 ? bin - 1 : 0] / 2;
      const double high = x->knot[bin < x->knots ? bin : bin - 1] / 2;
      base[bin] = fmin(1, fmax(0, (low - from) / (to - from)));
      rise[bin] = fmin(1, fmax(0, (high - from) / (to - from))) - base[bin];
    }
  }
}

void feature_values(const grid *table, const feature *rule, double *out) {
  for (size_t row = 0; row < table->rows; row++) {
    out[row] = is_product(rule);
  }
  for (const factor *f = rule->factor; f < rule->factor + rule->order; f++) {
    const grid_column *x = table->column + f->column;
    double base[MOST_BINS];
    double rise[MOST_BINS];
    tabulate(x, f, base, rise);
    if (rule->is_parity) {
      for (size_t row = 0; row < table->rows; row++) {
        out[row] = fabs(out[row] - base[x->bin[row]]);
      }
    } else if (rule->table != 0) {
      for (size_t row = 0; row < table->rows; row++) {
        out[row] += base[x->bin[row]];
      }
    } else {
      for (size_t row = 0; row < table->rows; row++) {
        out[row] *= base[x->bin[row]] + rise[x->bin[row]] * x->place[row];
      }
    }
  }
  for (size_t row = 0; rule->table != 0 && row < table->rows; row++) {
    out[row] = rule->table >> (int)out[row] & 1;
  }
}

design_column feature_column(const feature *rule, const double *values,
                             size_t rows, void *room) {
  if (feature_ramps(rule) > 0) {
    return (design_column){.dense =
                               memcpy(room, values, rows * sizeof *values)};
  }
  uint64_t *bits = memset(room, 0, bits_words(rows) * sizeof *bits);
  for (size_t row = 0; row < rows; row++) {
    bits[row / 64] |= (uint64_t)(values[row] != 0) << (row % 64);
  }
  return (design_column){.bits = bits};
}
