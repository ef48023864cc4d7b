#include "meter.h"

#include <math.h>
#include <stddef.h>

#include "machine.h"

static const double SECONDS_BETWEEN_REPORTS = 0.02;

meter_limits meter_no_limits(void) {
  return (meter_limits){INFINITY, INFINITY, INFINITY, INFINITY};
}

meter meter_start(meter_limits limits, meter_listener listener) {
  const meter spent = {.all = limits,
                       .limits = limits,
                       .listener = listener,
                       .expected_work = INFINITY,
                       .started = machine_seconds()};
  return spent;
}

double meter_seconds(const meter *spent) {
  return machine_seconds() - spent->started;
}

void meter_share(meter *spent, double parts) {
  const meter_limits all = spent->all;
  const double seconds = meter_seconds(spent);
  spent->limits =
      (meter_limits){spent->nodes + ceil((all.nodes - spent->nodes) / parts),
                     spent->work + (all.work - spent->work) / parts,
                     seconds + (all.seconds - seconds) / parts, all.bytes};
  spent->stop = STOP_NONE;
}

bool meter_stop(meter *spent, stop_reason reason) {
  if (spent->stop == STOP_NONE) {
    spent->stop = reason;
  }
  return false;
}

static double share_done(const meter *spent, double seconds) {
  const double of_work =
      spent->work / fmin(spent->limits.work, spent->expected_work);
  const double of_nodes = spent->nodes / spent->limits.nodes;
  const double of_time = seconds / spent->limits.seconds;
  return fmin(1, fmax(of_work, fmax(of_nodes, of_time)));
}

bool meter_tick(meter *spent) {
  const double seconds = meter_seconds(spent);
  if (spent->listener.report != NULL &&
      fabs(seconds - spent->reported) >= SECONDS_BETWEEN_REPORTS) {
    spent->reported = seconds;
    spent->listener.report(spent->listener.context, share_done(spent, seconds));
  }
  if (seconds >= spent->limits.seconds) {
    meter_stop(spent, STOP_SECONDS);
  }
  return spent->stop == STOP_NONE;
}

bool meter_allows_more(meter *spent) {
  if (spent->nodes + 1 > spent->limits.nodes) {
    return meter_stop(spent, STOP_NODES);
  }
  if (spent->work >= spent->limits.work) {
    return meter_stop(spent, STOP_WORK);
  }
  return meter_tick(spent);
}
