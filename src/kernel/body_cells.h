// Counts the tables of many sets of columns at once, and sieves them.
//
// Counting goes down the rows of each cell of the anchor, and adds up their
// lines of a plane bit by bit. So it skips the anchor's commonest cell, and
// needs no popcount.

// Adds two planes of bits to a third, and gives the carries. Only one step
// waits for `sum`, which every addition needs.
TARGET static inline vector_u32 add_bits(vector_u32 *sum, vector_u32 a,
                                         vector_u32 b) {
  const vector_u32 odd = a ^ b;
  const vector_u32 carry = (a & b) | (odd & *sum);
  *sum ^= odd;
  return carry;
}

TARGET static inline vector_u32
add_four(vector_u32 bits[8], const uint32_t *plane, const uint32_t *rows) {
  vector_u32 line[4];
  UNROLLED for (int i = 0; i < 4; i++) {
    line[i] = *(const vector_u32 *)(plane + (size_t)rows[i] * GROUP_LANES);
  }
  const vector_u32 first = add_bits(bits, line[0], line[1]);
  return add_bits(bits + 1, first, add_bits(bits, line[2], line[3]));
}

// Afterwards byte b of bits[k] is the count of the lane at bit 8 b + k.
TARGET static inline void bits_to_bytes(vector_u32 bits[8]) {
  static const uint32_t masks[] = {0x55555555, 0x33333333, 0x0f0f0f0f};
  UNROLLED for (int stage = 0; stage < 3; stage++) {
    const int step = 1 << stage;
    UNROLLED for (int k = 0; k < 8; k++) {
      if ((k & step) == 0) {
        const vector_u32 swap =
            (bits[k] >> step ^ bits[k + step]) & masks[stage];
        bits[k + step] ^= swap;
        bits[k] ^= swap << step;
      }
    }
  }
}

// Meanwhile it fetches the list of the `coming` run, which lies elsewhere.
TARGET static inline void add_run(const uint32_t *plane, row_run run,
                                  row_run coming, int32_t *sums,
                                  size_t stride) {
  vector_u32 bits[8] = {{0}};
  for (int i = 0; i < run.count; i += RUN_STEP) {
    __builtin_prefetch(coming.rows + (i < coming.count ? i : 0));
    const vector_u32 first = add_four(bits, plane, run.rows + i);
    vector_u32 carry =
        add_bits(bits + 2, first, add_four(bits, plane, run.rows + i + 4));
    UNROLLED for (int k = 3; k < 8; k++) {
      const vector_u32 higher = bits[k] & carry;
      bits[k] ^= carry;
      carry = higher;
    }
  }
  bits_to_bytes(bits);
  for (int byte = 0; byte < 4; byte++) {
    UNROLLED for (int k = 0; k < 8; k++, sums += stride) {
      *(vector_u32 *)sums += (bits[k] & 255) << run.shift;
      bits[k] >>= 8;
    }
  }
}

// `stride` leads from one group of lanes in `sums` to the next.
TARGET static void add_runs(const uint32_t *plane, const row_run *runs,
                            size_t count, int32_t *sums, size_t stride) {
  for (size_t r = 0; r < count; r++) {
    for (int lane = 0; lane < GROUP_LANES; lane += FLOATS_A_VECTOR) {
      add_run(plane + lane, runs[r], runs[r + 1 < count ? r + 1 : r],
              sums + (size_t)runs[r].slot * GROUP_LANES + lane, stride);
    }
  }
}

// Keeps 0 / 0 at 0, and is too small to matter beside a count.
static const float NEARLY_ZERO = 1e-20F;
// A sweep refits each column's effects. After this many, little more is gained.
enum { MOST_SWEEPS = 3 };

TARGET static inline vector_32 *slot_at(const int32_t *slots, int slot) {
  return (vector_32 *)(slots + (size_t)slot * GROUP_LANES);
}

// One bit a lane, from a comparison, which gives -1 for true.
TARGET static inline uint64_t true_lanes(vector_32 comparison) {
  return above_32(-comparison, 0);
}

// Two variants and two channels. With its loops unrolled, this is several times
// as fast as the same code for any table.
#define NAMED(name) name##_variants
#define EACH UNROLLED
#define ROOM 18
#define ORDER 2
#define ANCHOR_CELLS 3
#define LANE_LEVELS 3
#define WIDTH 2
#define FIRST_LEVEL(f) (3 * (f))
#define LEVEL(cell, f) ((f) == 0 ? (cell) / 3 : 3 + (cell) % 3)
#include "body_bounds.h"

#define NAMED(name) name##_any
#define EACH
#define ROOM MOST_TOTALS
#define ORDER job->order
#define ANCHOR_CELLS job->anchor_cells
#define LANE_LEVELS job->lane_levels
#define WIDTH job->channels
#define FIRST_LEVEL(f) job->first_level[f]
#define LEVEL(cell, f) job->level[cell][f]
#include "body_bounds.h"

// Moves job->first on, to the end or past the first vector where a set passes.
TARGET static void sieve_cells(cell_job *job, cell_finds *finds) {
  const bool are_variants = job->order == 2 && job->anchor_cells == 3 &&
                            job->lane_levels == 3 && job->channels == 2;
  finds->passed = 0;
  finds->untested = 0;
  while (finds->passed == 0 && job->first < job->end) {
    const int lane = job->first - job->first % FLOATS_A_VECTOR;
    const int end =
        lane + FLOATS_A_VECTOR < job->end ? lane + FLOATS_A_VECTOR : job->end;
    const uint64_t open =
        (UINT64_C(1) << (end - lane)) - (UINT64_C(1) << (job->first - lane));
    finds->first = lane;
    finds->passed = are_variants ? sieve_variants(job, lane, open, finds)
                                 : sieve_any(job, lane, open, finds);
    job->first = end;
  }
}
