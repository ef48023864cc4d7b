#include "decimal.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
  double below;
  double above;
  decimal_reader read;
} gap;

// Finds the multiple of 10^power in the gap that is nearest its midpoint.
static bool nearest_multiple(const gap *in, int power, double *found) {
  const double steps = (in->below / 2 + in->above / 2) / pow(10, power);
  const double lower = floor(steps);
  // The margin keeps rounding from deciding between two that are as near.
  const bool upper_first = steps - lower > 0.5 + 1e-9;
  for (int i = 0; i < 2 && fabs(steps) < 1e17; i++) {
    char text[48];
    const double digits = upper_first == (i == 0) ? lower + 1 : lower;
    (void)snprintf(text, sizeof text, "%llde%d", (long long)digits, power);
    char *end = NULL;
    const double value = in->read(text, &end);
    if (in->below <= value && value < in->above) {
      *found = value;
      return true;
    }
  }
  return false;
}

double decimal_between(double below, double above, decimal_reader read) {
  if (below <= 0 && 0 < above) {
    return 0;
  }
  // An infinite end has no midpoint, so stay near the finite one.
  const gap in = {isinf(below) ? fmax(2 * above - 1, -DBL_MAX) : below,
                  isinf(above) ? fmin(2 * below + 1, DBL_MAX) : above, read};
  const double size = fmax(fabs(in.below), fabs(in.above));
  const double middle = fabs(in.below / 2 + in.above / 2);
  int first = (int)floor(log10(size));
  // Between 3 and 14, 8 is no longer than 10, and nearer the midpoint.
  if (first > 0 && middle < pow(10, first)) {
    first--;
  }
  double found = below;
  for (int power = first; power > first - 17; power--) {
    if (nearest_multiple(&in, power, &found)) {
      break;
    }
  }
  return found;
}
