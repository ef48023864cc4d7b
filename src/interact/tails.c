#include "tails.h"

#include <math.h>

static const double PRECISION = 1e-15;
// A fraction takes at most about the root of its degrees of freedom in terms.
enum { MOST_TERMS = 100000, BISECTIONS = 20 };

// A continued fraction b0 + a1 / (b1 + a2 / ...), by Lentz's method.
typedef struct {
  double value;
  double above;
  double below;
} fraction;

static double not_zero(double x) {
  return fabs(x) < 1e-300 ? 1e-300 : x;
}

// Adds a term, and gives the share by which the value moved.
static double extend(fraction *f, double a, double b) {
  f->below = 1 / not_zero(b + a * f->below);
  f->above = not_zero(b + a / f->above);
  f->value *= f->above * f->below;
  return fabs(f->above * f->below - 1);
}

double chi_squared_log_tail(double statistic, double df) {
  if (!(statistic > 0)) {
    return 0;
  }
  const double a = df / 2;
  const double x = statistic / 2;
  const double log_front = a * log(x) - x - lgamma(a);
  if (x < a + 1) {
    double term = 1 / a;
    double sum = term;
    for (int i = 1; i < MOST_TERMS && term > PRECISION * sum; i++) {
      term *= x / (a + i);
      sum += term;
    }
    return log1p(-exp(log_front) * sum);
  }
  fraction f = {x + 1 - a, x + 1 - a, 0};
  for (int i = 1; i < MOST_TERMS; i++) {
    if (extend(&f, i * (a - i), x + 1 - a + 2 * i) < PRECISION) {
      break;
    }
  }
  return log_front - log(f.value);
}

// Of the beta distribution, below x = 1 / (1 + odds) where that is under its
// mean.
static double beta_log_head(double odds, double a, double b) {
  const double x = 1 / (1 + odds);
  fraction f = {1, 1, 0};
  for (int m = 0; m < MOST_TERMS; m++) {
    const double c = a + 2 * m;
    const double moved =
        extend(&f, -(a + m) * (a + b + m) * x / (c * (c + 1)), 1);
    if (moved + extend(&f, (m + 1) * (b - m - 1) * x / ((c + 1) * (c + 2)), 1) <
        2 * PRECISION) {
      break;
    }
  }
  return lgamma(a + b) - lgamma(a + 1) - lgamma(b) - a * log1p(odds) -
         b * log1p(1 / odds) - log(f.value);
}

double f_log_tail(double explained, double df, double left, double left_df) {
  if (!(explained > 0)) {
    return 0;
  }
  const double a = left_df / 2;
  const double b = df / 2;
  if (explained / left > (b + 1) / (a + 1)) {
    return beta_log_head(explained / left, a, b);
  }
  return log1p(-exp(beta_log_head(left / explained, b, a)));
}

double chi_squared_cutoff(double log_tail, double df) {
  double low = 0;
  double high = 2 * df - 4 * log_tail; // past it, by Chernoff's bound
  for (int i = 0; i < BISECTIONS; i++) {
    const double middle = (low + high) / 2;
    if (chi_squared_log_tail(middle, df) > log_tail) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return low;
}
