// What the processor offers: its instruction set, its threads and a clock.
#ifndef BOOLSPEC_MACHINE_H
#define BOOLSPEC_MACHINE_H

#include <stddef.h>

#if defined(__x86_64__)
#define MACHINE_HAS_POPCNT 1
// MinGW can misalign AVX registers when it spills them.
#if !defined(_WIN32)
#define MACHINE_HAS_AVX 1
#endif
#endif

// Each level includes the ones before it.
typedef enum {
  LEVEL_PORTABLE,
  LEVEL_POPCNT,
  LEVEL_AVX2,
  LEVEL_AVX512
} machine_level;

// Call once, when the library is loaded.
void machine_init(void);

machine_level machine_best_level(void);

// How many of the `wanted` threads can be used: one, if memory is too short to
// start more.
int machine_threads(int wanted);

// The number of the calling thread in its team, from 0.
int machine_thread(void);

double machine_seconds(void);

// Says that all of a fresh block is about to be written. On Linux a large one
// then gets huge pages: faulting in small ones takes longer than a transform.
void machine_will_fill(void *block, size_t bytes);

#endif
