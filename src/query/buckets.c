#include "query/buckets.h"

#include <math.h>
#include <string.h>

#include "base/bits.h"

// The model on a block, by the inverse transform. No input is numbered 0.
static void model_values(const bucket_probe *probe, int flipped,
                         double *values) {
  memset(values, 0, probe->size * sizeof *values);
  for (size_t i = 0; i < probe->model.count; i++) {
    const term t = probe->model.terms[i];
    int bucket = 0;
    int odd = 0;
    for (size_t k = 0; k < t.order; k++) {
      bucket ^= probe->code[t.input[k] - 1];
      odd ^= probe->shifted[t.input[k] - 1] ^ (t.input[k] == flipped);
    }
    values[bucket] += (1 - 2 * odd) * probe->model.coefficient[i];
  }
  walsh_in_place(probe->kernels, values, probe->size);
}

static void bucket_sums(const bucket_probe *probe, size_t block, double *sums) {
  const double *y = probe->answers + block * probe->size;
  probe->poll();
  model_values(probe, block > 0 ? probe->flipped.input[block - 1] : 0, sums);
  for (size_t u = 0; u < probe->size; u++) {
    sums[u] = probe->boost ? y[u] / (1 + exp(y[u] * sums[u])) : y[u] - sums[u];
  }
  walsh_in_place(probe->kernels, sums, probe->size);
}

bool buckets_decode(const bucket_probe *probe, bucket_findings *found,
                    arena *memory) {
  const size_t size = probe->size;
  const size_t flips = probe->flipped.order;
  const size_t words = bits_words(flips);
  double *base = arena_alloc(memory, size, sizeof *base);
  double *sums = arena_alloc(memory, size, sizeof *sums);
  size_t *checksum = arena_alloc(memory, size, sizeof *checksum);
  size_t *block_of_code = arena_alloc(memory, size, sizeof *block_of_code);
  found->members = arena_alloc(memory, size * words, sizeof(uint64_t));
  found->strength = arena_alloc(memory, size, sizeof(double));
  if (!base || !sums || !checksum || !block_of_code || !found->members ||
      !found->strength) {
    return false;
  }

  bucket_sums(probe, 0, base);
  for (size_t k = 0; k < flips; k++) {
    const size_t code = (size_t)probe->code[probe->flipped.input[k] - 1];
    block_of_code[code] = k + 1;
    bucket_sums(probe, k + 1, sums);
    for (size_t j = 0; j < size; j++) {
      const uint64_t turned = base[j] * sums[j] < 0;
      found->members[j * words + k / 64] |= turned << (k % 64);
      checksum[j] ^= turned * code;
      found->strength[j] += fabs(sums[j]) / (double)(size * flips);
    }
  }

  // A checksum that is off by one input's code says which sign was misread.
  for (size_t j = 0; j < size; j++) {
    if (checksum[j] == j) {
      continue;
    }
    const size_t misread = block_of_code[checksum[j] ^ j];
    if (misread > 0) {
      bits_flip(found->members + j * words, misread - 1);
    } else {
      found->strength[j] = 0;
    }
  }
  return true;
}
