#include "best.h"

static bool is_worse(const tested_set *a, const tested_set *b) {
  if (a->log_p != b->log_p) {
    return a->log_p > b->log_p;
  }
  int f = 0;
  while (f + 1 < MOST_ORDER && a->column[f] == b->column[f]) {
    f++;
  }
  return a->column[f] > b->column[f];
}

void best_offer(best_sets *best, const tested_set *set) {
  tested_set *heap = best->sets;
  size_t at = 0;
  if (best->count < best->capacity) {
    for (at = best->count++; at > 0 && is_worse(set, heap + (at - 1) / 2);
         at = (at - 1) / 2) {
      heap[at] = heap[(at - 1) / 2];
    }
  } else if (is_worse(heap, set)) {
    for (size_t child = 1; child < best->count; child = 2 * at + 1) {
      child +=
          child + 1 < best->count && is_worse(heap + child + 1, heap + child);
      if (!is_worse(heap + child, set)) {
        break;
      }
      heap[at] = heap[child];
      at = child;
    }
  } else {
    return;
  }
  heap[at] = *set;
}

double best_cutoff(const best_sets *best) {
  return best->count < best->capacity ? 0 : best->sets[0].log_p;
}
