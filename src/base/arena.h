// All heap memory of one call. The arena knows every block, so its owner can
// free them at once after an error or an interrupt, and it keeps to a limit.
#ifndef BOOLSPEC_ARENA_H
#define BOOLSPEC_ARENA_H

#include <stdbool.h>
#include <stddef.h>

typedef struct arena_block arena_block;

// The counts of a trial of failed allocations, which several arenas may share.
// Requests are numbered from 1, and those from the first to the last fail.
enum {
  TRIAL_FIRST,
  TRIAL_LAST,
  TRIAL_REQUESTS,
  TRIAL_BLOCKS_HELD,
  TRIAL_COUNTS
};

typedef struct {
  arena_block *newest;
  size_t used;
  size_t peak;
  size_t limit;
  size_t refusals; // so that a run of allocations can be checked once
  int *trial;      // NULL but in a trial
} arena;

arena arena_new(size_t limit);

// A zeroed block on a 64-byte boundary, or NULL when the limit or the system
// refuses. Threads may share an arena.
void *arena_alloc(arena *memory, size_t count, size_t size);

// Moves `block` (which may be NULL) to a larger one. On failure it returns NULL
// and `block` stays valid.
void *arena_grow(arena *memory, void *block, size_t count, size_t size);

void arena_free(arena *memory, void *block);
void arena_free_all(arena *memory);

// Frees `block` and every block that was allocated after it.
void arena_free_since(arena *memory, void *block);

// Sets the limit to `bytes`, which may be infinite, beyond what is in use.
void arena_allow(arena *memory, double bytes);

// The bytes left under the limit.
size_t arena_room(const arena *memory);

#endif
