// One search can be cut into shards, which run apart and never communicate.
//
// Counting and each tree give every rule an owner, by a key that depends only
// on the data, so that shards with different cutoffs still agree on it. Each
// method has owners of its own. The whole is therefore finished only if every
// shard counted all its orders, or if every shard finished its trees.
//
// A shard returns its whole pool, unlisted rules too. As with threads, those
// are merged under the highest cutoff, and pool_is_complete() has the last
// word.
#ifndef BOOLSPEC_SEARCH_SHARD_H
#define BOOLSPEC_SEARCH_SHARD_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  int index; // from 0
  int count; // 0 for a search that is not cut
} shard;

static inline bool is_shard(shard part) {
  return part.count > 0;
}

static inline bool shard_owns(shard part, uint64_t key) {
  return key % (uint64_t)part.count == (uint64_t)part.index;
}

#endif
