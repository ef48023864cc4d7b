#include "family.h"

#include <math.h>

// A link past this is taken as this, so that sums of exp() stay finite.
static const double LARGEST_LINK = 300;

static double rate_of(double link) {
  return exp(link > LARGEST_LINK    ? LARGEST_LINK
             : link < -LARGEST_LINK ? -LARGEST_LINK
                                    : link);
}

static double row_loss(family_kind family, double y, double link) {
  switch (family) {
  case FAMILY_BINOMIAL:
    return log(1 + exp(-fabs(link))) + (link > 0 ? 1 - y : -y) * link;
  case FAMILY_POISSON:
    return rate_of(link) - y * link;
  default:
    return (y - link) * (y - link) / 2;
  }
}

static slopes row_slopes(family_kind family, double y, double link) {
  switch (family) {
  case FAMILY_BINOMIAL: {
    const double odds = rate_of(link);
    const double against = 1 / (1 + odds);
    return (slopes){y - odds * against, odds * against * against};
  }
  case FAMILY_POISSON: {
    const double rate = rate_of(link);
    return (slopes){y - rate, rate};
  }
  default:
    return (slopes){y - link, 1};
  }
}

// The rows that share a time: by_time[first] to just before by_time[end].
typedef struct {
  size_t first;
  size_t end;
  double events;       // how many
  double event_weight; // in all
  double event_risk;
} tie;

// Steps back to the time before, and adds its rows to those `at_risk`.
static tie earlier_tie(const response *outcome, const double *link, size_t end,
                       double *at_risk) {
  const double time = outcome->time[outcome->by_time[end - 1]];
  tie same = {.first = end, .end = end};
  for (; same.first > 0; same.first--) {
    const int row = outcome->by_time[same.first - 1];
    if (outcome->time[row] != time) {
      break;
    }
    const double weight = outcome->weight[row];
    const double risk = weight > 0 ? weight * rate_of(link[row]) : 0;
    *at_risk += risk;
    if (weight > 0 && outcome->y[row] > 0) {
      same.events++;
      same.event_weight += weight;
      same.event_risk += risk;
    }
  }
  return same;
}

// Efron's rule: tied events leave the risk set in equal parts, one by one.
static double cox_loss(const response *outcome, const double *link) {
  double loss = 0;
  double at_risk = 0;
  for (size_t end = outcome->rows; end > 0;) {
    const tie same = earlier_tie(outcome, link, end, &at_risk);
    for (int k = 0; k < same.events; k++) {
      loss += same.event_weight / same.events *
              log(at_risk - k / same.events * same.event_risk);
    }
    end = same.first;
  }
  for (size_t row = 0; row < outcome->rows; row++) {
    loss -= outcome->weight[row] * outcome->y[row] * link[row];
  }
  return loss;
}

// Going back in time gives the hazard at each. It waits in the rows' gradients,
// and the part of it that events are spared in their curvatures.
static void find_hazards(const response *outcome, const double *link,
                         slopes *out) {
  double at_risk = 0;
  for (size_t end = outcome->rows; end > 0;) {
    const tie same = earlier_tie(outcome, link, end, &at_risk);
    double hazard = 0;
    double spared = 0;
    for (int k = 0; k < same.events; k++) {
      const double part = same.event_weight / same.events /
                          (at_risk - k / same.events * same.event_risk);
      hazard += part;
      spared += part * k / same.events;
    }
    for (size_t i = same.first; i < same.end; i++) {
      out[outcome->by_time[i]] = (slopes){i == same.first ? hazard : 0, spared};
    }
    end = same.first;
  }
}

static void cox_slopes(const response *outcome, const double *link,
                       slopes *out) {
  find_hazards(outcome, link, out);
  double hazard = 0;
  for (size_t i = 0; i < outcome->rows; i++) {
    const int row = outcome->by_time[i];
    const double event = outcome->y[row];
    const double weight = outcome->weight[row];
    hazard += out[row].gradient;
    const double expected =
        weight > 0 ? rate_of(link[row]) * (hazard - event * out[row].curvature)
                   : 0;
    out[row] = (slopes){weight * (event - expected), weight * expected};
  }
}

double family_loss(const response *outcome, const double *link) {
  if (outcome->family == FAMILY_COX) {
    return cox_loss(outcome, link);
  }
  double loss = 0;
  for (size_t row = 0; row < outcome->rows; row++) {
    if (outcome->weight[row] > 0) {
      loss += outcome->weight[row] *
              row_loss(outcome->family, outcome->y[row], link[row]);
    }
  }
  return loss;
}

void family_slopes(const response *outcome, const double *link, slopes *out) {
  if (outcome->family == FAMILY_COX) {
    cox_slopes(outcome, link, out);
    return;
  }
  for (size_t row = 0; row < outcome->rows; row++) {
    const double weight = outcome->weight[row];
    const slopes each =
        weight > 0 ? row_slopes(outcome->family, outcome->y[row], link[row])
                   : (slopes){0, 0};
    out[row] = (slopes){weight * each.gradient, weight * each.curvature};
  }
}

static double times_log(double x) {
  return x > 0 ? x * log(x) : 0;
}

double family_constant(const response *outcome) {
  double sum = 0;
  for (size_t row = 0; row < outcome->rows; row++) {
    const double y = outcome->y[row];
    if (outcome->family == FAMILY_BINOMIAL) {
      sum += outcome->weight[row] * (times_log(y) + times_log(1 - y));
    } else if (outcome->family == FAMILY_POISSON) {
      sum += outcome->weight[row] * (times_log(y) - y);
    }
  }
  return sum;
}
