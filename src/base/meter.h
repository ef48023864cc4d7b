// Counts what a computation has spent, and stops it at its limits.
//
// Work is estimated from the sizes of things and never measured, so it is the
// same on every machine. Its unit is about a nanosecond.
#ifndef BOOLSPEC_METER_H
#define BOOLSPEC_METER_H

#include <stdbool.h>

typedef enum {
  STOP_NONE,
  STOP_NODES,
  STOP_WORK,
  STOP_SECONDS,
  STOP_MEMORY
} stop_reason;

// Every limit on a call. The meter keeps to the first three, and the arena to
// the last: see arena_allow().
typedef struct {
  double nodes;
  double work;
  double seconds;
  double bytes;
} meter_limits;

meter_limits meter_no_limits(void);

// Called now and then on the main thread, with the share that is done. It need
// not return: all memory is the arena's.
typedef struct {
  void (*report)(void *context, double done);
  void *context;
} meter_listener;

typedef struct {
  meter_limits all;
  meter_limits limits; // of the part at hand: see meter_share()
  meter_listener listener;
  double nodes;
  double work;
  double expected_work; // in all, where that is known; else infinite
  double started;
  double reported;
  stop_reason stop;
} meter;

meter meter_start(meter_limits limits, meter_listener listener);

double meter_seconds(const meter *spent);

// Looks at the clock and tells the listener. False once stopped.
bool meter_tick(meter *spent);

// Like meter_tick(), but also false when no node or work is left.
bool meter_allows_more(meter *spent);

// Lets the next of `parts` use its share of what is left.
void meter_share(meter *spent, double parts);

// Records the first reason to stop. Always false, to be returned.
bool meter_stop(meter *spent, stop_reason reason);

#endif
