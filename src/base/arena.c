#include "arena.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Blocks are padded for alignment, which would hide small overruns from
// AddressSanitizer.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes)
#endif

enum { ALIGNMENT = 64 };

// Sits just before the bytes that the caller gets.
struct arena_block {
  arena_block *older;
  arena_block *newer;
  void *allocation;
  size_t bytes;
};

enum { OVERHEAD = sizeof(arena_block) + ALIGNMENT };

arena arena_new(size_t limit) {
  const arena memory = {.limit = limit};
  return memory;
}

void arena_allow(arena *memory, double bytes) {
  memory->limit = memory->used + (size_t)fmin(bytes, (double)(SIZE_MAX / 2));
}

size_t arena_room(const arena *memory) {
  return memory->limit > memory->used ? memory->limit - memory->used : 0;
}

static bool trial_refuses(int *trial) {
  if (trial == NULL) {
    return false;
  }
  const int request = ++trial[TRIAL_REQUESTS];
  return trial[TRIAL_FIRST] <= request && request <= trial[TRIAL_LAST];
}

static void trial_hold(int *trial, int blocks) {
  if (trial != NULL) {
    trial[TRIAL_BLOCKS_HELD] += blocks;
  }
}

static void *add_block(arena *memory, size_t bytes) {
  if (bytes + OVERHEAD > arena_room(memory) || trial_refuses(memory->trial)) {
    return NULL;
  }
  char *allocation = calloc(bytes + OVERHEAD, 1);
  if (allocation == NULL) {
    return NULL;
  }
  trial_hold(memory->trial, 1);
  char *start = allocation + OVERHEAD;
  start -= (uintptr_t)start % ALIGNMENT;
  ASAN_POISON_MEMORY_REGION(start + bytes, allocation + OVERHEAD - start);
  arena_block *block = (arena_block *)(void *)start - 1;
  *block = (arena_block){memory->newest, NULL, allocation, bytes};
  if (memory->newest != NULL) {
    memory->newest->newer = block;
  }
  memory->newest = block;
  memory->used += bytes + OVERHEAD;
  if (memory->used > memory->peak) {
    memory->peak = memory->used;
  }
  return start;
}

static void remove_block(arena *memory, arena_block *block) {
  if (block->older != NULL) {
    block->older->newer = block->newer;
  }
  if (block == memory->newest) {
    memory->newest = block->older;
  } else {
    block->newer->older = block->older;
  }
  memory->used -= block->bytes + OVERHEAD;
  free(block->allocation);
  trial_hold(memory->trial, -1);
}

void *arena_alloc(arena *memory, size_t count, size_t size) {
  const bool overflows = size != 0 && count > (SIZE_MAX - OVERHEAD) / size;
  void *start = NULL;
#ifdef _OPENMP
#pragma omp critical(boolspec_arena)
#endif
  {
    start = overflows ? NULL : add_block(memory, count * size);
    memory->refusals += start == NULL;
  }
  return start;
}

void *arena_grow(arena *memory, void *block, size_t count, size_t size) {
  void *larger = arena_alloc(memory, count, size);
  if (larger != NULL && block != NULL) {
    memcpy(larger, block, ((const arena_block *)block - 1)->bytes);
    arena_free(memory, block);
  }
  return larger;
}

void arena_free(arena *memory, void *block) {
  if (block == NULL) {
    return;
  }
#ifdef _OPENMP
#pragma omp critical(boolspec_arena)
#endif
  remove_block(memory, (arena_block *)block - 1);
}

void arena_free_all(arena *memory) {
  while (memory->newest != NULL) {
    remove_block(memory, memory->newest);
  }
}

void arena_free_since(arena *memory, void *block) {
  arena_block *oldest = (arena_block *)block - 1;
  while (memory->newest != oldest) {
    remove_block(memory, memory->newest);
  }
  remove_block(memory, oldest);
}
