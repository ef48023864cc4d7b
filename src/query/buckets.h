// Finds the large coefficients of a function under the uniform distribution.
//
// Each input has a random code, and a parity's bucket is the XOR of its inputs'
// codes. On the queries of draw_coset(), the Walsh transform gives each bucket
// the sum of its coefficients, with signs. Flipping one input in every query
// changes the sign of just the parities that hold it. So where one parity
// dominates a bucket, the signs spell it out, and its code is a checksum.
#ifndef BOOLSPEC_BUCKETS_H
#define BOOLSPEC_BUCKETS_H

#include <stdbool.h>

#include "base/arena.h"
#include "query/terms.h"
#include "walsh/walsh.h"

typedef struct {
  size_t size;           // of a block and of the table: a power of two
  const int *code;       // for each input, below `size`
  const int *shifted;    // for each input, 0 or 1
  term flipped;          // the input that each block after the first flips
  const double *answers; // block after block
  // The function searched is the answers less the model or, with `boost`, the
  // answers times the model's logistic weights.
  term_sum model;
  bool boost;
  const walsh_kernels *kernels;
  void (*poll)(void);
} bucket_probe;

typedef struct {
  uint64_t *members; // for each bucket, a set of places in `flipped`
  double *strength;  // its mean size, or 0 if the checksum fails
} bucket_findings;

// False when out of memory.
bool buckets_decode(const bucket_probe *probe, bucket_findings *found,
                    arena *memory);

#endif
