#include "gaps.h"

#include <math.h>
#include <stdbool.h>

// Sums such as 0.1 + 0.2 - 0.3 miss zero by less than the first. That is taken
// for rounding where no other value is smaller than the second.
static const double ZERO_ERROR = 1e-14;
static const double ZERO_CLEARANCE = 1e-3;
// A gap is far if it is wider than this share of the weight beside it.
static const double FAR_SHARE = 0.25;
// One or two stray rows are no code. A row weighs 1 on average.
static const double LEAST_FAR_WEIGHT = 2.5;
// So few values beyond a far gap are codes, each with a meaning of its own.
enum { MOST_CODES = 4 };
// A common value has this share of the weight, and so many times the weight of
// a neighbour and of the average value. Chance seldom gives all three.
static const double COMMON_SHARE = 0.01;
static const double OVER_NEIGHBOUR = 4;
static const double OVER_AVERAGE = 3;

static bool differ_past_12_digits(double low, double high) {
  const double size = fmax(fabs(low), fabs(high));
  if (!(high - low < 1e-11 * size) ||
      (low == floor(low) && high == floor(high))) {
    return false;
  }
  // Less than a unit of the 12th digit, however the difference was rounded.
  return high - low < 0.95 * pow(10, floor(log10(size)) - 11);
}

static bool has_clear_zero(const tally_item *items, size_t count) {
  bool has_other = false;
  for (size_t i = 0; i < count; i++) {
    const double size = fabs(items[i].value);
    if (size >= ZERO_ERROR && size < ZERO_CLEARANCE) {
      return false;
    }
    has_other |= size >= ZERO_CLEARANCE;
  }
  return has_other;
}

// Each value is compared with the lowest of its item, or a dense column would
// become one long chain.
size_t gaps_close(tally_item *items, size_t count) {
  const double zero = has_clear_zero(items, count) ? ZERO_ERROR : 0;
  size_t last = 0;
  for (size_t i = 1; i < count; i++) {
    const double low = items[last].lowest;
    const double high = items[i].value;
    if ((-zero < low && high < zero) || differ_past_12_digits(low, high)) {
      items[last].value = high;
      items[last].weight += items[i].weight;
    } else {
      items[++last] = items[i];
    }
  }
  return count == 0 ? 0 : last + 1;
}

typedef struct {
  const tally_item *items;
  size_t count;
  double total;
  size_t *gaps;
  size_t found;
  size_t most;
} marking;

static void mark(marking *m, size_t gap) {
  for (size_t i = 0; i < m->found; i++) {
    if (m->gaps[i] == gap) {
      return;
    }
  }
  if (m->found < m->most) {
    m->gaps[m->found++] = gap;
  }
}

// Walks from the gap into the bulk of the values, as far as the gap is wide.
static bool is_far(const marking *m, size_t gap, bool bulk_is_below) {
  const double width = m->items[gap + 1].value - m->items[gap].value;
  const size_t edge = bulk_is_below ? gap : gap + 1;
  const size_t room = bulk_is_below ? gap + 1 : m->count - edge;
  double weight = 0;
  for (size_t step = 0; step < room; step++) {
    const tally_item *item =
        m->items + (bulk_is_below ? edge - step : edge + step);
    // The margin keeps rounding from deciding between even steps.
    if (fabs(item->value - m->items[edge].value) >= 0.99 * width) {
      return false;
    }
    weight += item->weight;
    if (step > 0 && weight >= FAR_SHARE * m->total) {
      return true;
    }
  }
  return false;
}

static void mark_code(marking *m, size_t gap) {
  if (fmax(m->items[gap].weight, m->items[gap + 1].weight) > LEAST_FAR_WEIGHT) {
    mark(m, gap);
  }
}

static void mark_far(marking *m) {
  double below = 0;
  for (size_t gap = 0; gap + 1 < m->count && m->found < m->most; gap++) {
    below += m->items[gap].weight;
    if (fmin(below, m->total - below) > LEAST_FAR_WEIGHT &&
        is_far(m, gap, below > m->total / 2)) {
      mark(m, gap);
    }
  }
  const size_t far = m->found;
  for (size_t i = 0; i < far; i++) {
    const size_t gap = m->gaps[i];
    for (size_t code = 0; gap < MOST_CODES && code < gap; code++) {
      mark_code(m, code);
    }
    const bool few_above = m->count - 1 - gap <= MOST_CODES;
    for (size_t code = gap + 1; few_above && code + 1 < m->count; code++) {
      mark_code(m, code);
    }
  }
}

static bool is_common(const marking *m, size_t i) {
  const double weight = m->items[i].weight;
  if (weight < COMMON_SHARE * m->total ||
      weight < OVER_AVERAGE * m->total / (double)m->count) {
    return false;
  }
  return (i > 0 && weight >= OVER_NEIGHBOUR * m->items[i - 1].weight) ||
         (i + 1 < m->count &&
          weight >= OVER_NEIGHBOUR * m->items[i + 1].weight);
}

// The commonest first, since there may not be room for all.
static void mark_common(marking *m) {
  double ceiling = INFINITY;
  while (m->found < m->most && ceiling > 0) {
    double heaviest = 0;
    for (size_t i = 0; i < m->count; i++) {
      if (m->items[i].weight < ceiling && is_common(m, i)) {
        heaviest = fmax(heaviest, m->items[i].weight);
      }
    }
    for (size_t i = 0; heaviest > 0 && i < m->count; i++) {
      if (m->items[i].weight == heaviest && is_common(m, i)) {
        mark(m, i > 0 ? i - 1 : i);
        mark(m, i + 1 < m->count ? i : i - 1);
      }
    }
    ceiling = heaviest;
  }
}

size_t gaps_marked(const tally_item *items, size_t count, size_t most,
                   size_t *gaps) {
  marking m = {.items = items, .count = count, .most = most};
  m.gaps = gaps;
  for (size_t i = 0; i < count; i++) {
    m.total += items[i].weight;
  }
  mark_far(&m);
  mark_common(&m);
  return m.found;
}
