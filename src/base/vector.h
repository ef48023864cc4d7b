// Vectors of the processor's own width. A file of kernels defines VECTOR_BYTES
// (16, 32 or 64) and TARGET (the attribute for its instruction set), and then
// includes this and the kernels. Arithmetic comes from the vector types of GCC
// and Clang; what they lack is here.
#ifndef BOOLSPEC_VECTOR_H
#define BOOLSPEC_VECTOR_H

#include <stdint.h>

#if VECTOR_BYTES > 16
#include <immintrin.h>
#endif

#define VECTOR __attribute__((vector_size(VECTOR_BYTES), may_alias))

// For a loop over the vectors of one value, which -O2 would leave rolled.
// Under the sanitizers that would only slow the compiler.
#if defined(__SANITIZE_ADDRESS__)
#define UNROLLED
#elif defined(__clang__)
#define UNROLLED _Pragma("unroll")
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif

// For a function whose loops unroll only once its arguments are known.
#define INLINED inline __attribute__((always_inline))

typedef int16_t vector_16 VECTOR;
typedef uint16_t vector_u16 VECTOR;
typedef int32_t vector_32 VECTOR;
typedef uint32_t vector_u32 VECTOR;
typedef float vector_float VECTOR;
typedef double vector_double VECTOR;
// Bit sets come from R, which aligns them only as words.
typedef uint64_t vector_words VECTOR __attribute__((aligned(8)));

enum {
  WORDS_A_VECTOR = VECTOR_BYTES / 8,
  FLOATS_A_VECTOR = VECTOR_BYTES / 4,
  SHORTS_A_VECTOR = VECTOR_BYTES / 2
};

// In each version:
//   abs_*(v)             the absolute value of each lane
//   where_*(bits, value) `value` in the lanes whose bit is set, else 0
//   above_*(v, n)        one bit a lane, set where it is above n
//   popcounts(v)         the number of set bits in each word

#if VECTOR_BYTES == 64

TARGET static inline vector_16 abs_16(vector_16 v) {
  return (vector_16)_mm512_abs_epi16((__m512i)v);
}

TARGET static inline vector_32 abs_32(vector_32 v) {
  return (vector_32)_mm512_abs_epi32((__m512i)v);
}

TARGET static inline vector_16 where_16(uint64_t bits, int16_t value) {
  return (vector_16)_mm512_maskz_mov_epi16((__mmask32)bits,
                                           _mm512_set1_epi16(value));
}

TARGET static inline vector_32 where_32(uint64_t bits, int32_t value) {
  return (vector_32)_mm512_maskz_mov_epi32((__mmask16)bits,
                                           _mm512_set1_epi32(value));
}

TARGET static inline vector_double where_double(uint64_t bits,
                                                vector_double values) {
  return (vector_double)_mm512_maskz_mov_pd((__mmask8)bits, (__m512d)values);
}

TARGET static inline uint64_t above_16(vector_16 v, int16_t limit) {
  return _mm512_cmpgt_epi16_mask((__m512i)v, _mm512_set1_epi16(limit));
}

TARGET static inline uint64_t above_32(vector_32 v, int32_t limit) {
  return _mm512_cmpgt_epi32_mask((__m512i)v, _mm512_set1_epi32(limit));
}

TARGET static inline vector_words popcounts(vector_words v) {
  return (vector_words)_mm512_popcnt_epi64((__m512i)v);
}

#elif VECTOR_BYTES == 32

TARGET static inline vector_16 abs_16(vector_16 v) {
  return (vector_16)_mm256_abs_epi16((__m256i)v);
}

TARGET static inline vector_32 abs_32(vector_32 v) {
  return (vector_32)_mm256_abs_epi32((__m256i)v);
}

TARGET static inline vector_16 where_16(uint64_t bits, int16_t value) {
  const vector_16 lane = {1,   2,   4,    8,    16,   32,   64,    128,
                          256, 512, 1024, 2048, 4096, 8192, 16384, INT16_MIN};
  return (vector_16)((lane & (int16_t)bits) == lane) & value;
}

TARGET static inline vector_32 where_32(uint64_t bits, int32_t value) {
  const vector_32 lane = {1, 2, 4, 8, 16, 32, 64, 128};
  return (vector_32)((lane & (int32_t)bits) == lane) & value;
}

TARGET static inline vector_double where_double(uint64_t bits,
                                                vector_double values) {
  const vector_words lane = {1, 2, 4, 8};
  return (vector_double)((vector_words)((lane & bits) == lane) &
                         (vector_words)values);
}

TARGET static inline uint64_t above_16(vector_16 v, int16_t limit) {
  const __m256i above = (__m256i)(v > limit);
  return (uint64_t)_mm_movemask_epi8(_mm_packs_epi16(
      _mm256_castsi256_si128(above), _mm256_extracti128_si256(above, 1)));
}

TARGET static inline uint64_t above_32(vector_32 v, int32_t limit) {
  return (uint64_t)_mm256_movemask_ps((__m256)(v > limit));
}

// Looks up the count of each half byte.
TARGET static inline vector_words popcounts(vector_words v) {
  const __m256i counts = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const uint64_t halves = UINT64_C(0x0f0f0f0f0f0f0f0f);
  const __m256i low = _mm256_shuffle_epi8(counts, (__m256i)(v & halves));
  const __m256i high = _mm256_shuffle_epi8(counts, (__m256i)(v >> 4 & halves));
  return (vector_words)_mm256_sad_epu8(_mm256_add_epi8(low, high),
                                       _mm256_setzero_si256());
}

#else

TARGET static inline vector_16 abs_16(vector_16 v) {
  return (v ^ (v >> 15)) - (v >> 15);
}

TARGET static inline vector_32 abs_32(vector_32 v) {
  return (v ^ (v >> 31)) - (v >> 31);
}

TARGET static inline vector_16 where_16(uint64_t bits, int16_t value) {
  const vector_16 lane = {1, 2, 4, 8, 16, 32, 64, 128};
  return (vector_16)((lane & (int16_t)bits) == lane) & value;
}

TARGET static inline vector_32 where_32(uint64_t bits, int32_t value) {
  const vector_32 lane = {1, 2, 4, 8};
  return (vector_32)((lane & (int32_t)bits) == lane) & value;
}

TARGET static inline vector_double where_double(uint64_t bits,
                                                vector_double values) {
  static const vector_words masks[] = {
      {0, 0}, {UINT64_MAX, 0}, {0, UINT64_MAX}, {UINT64_MAX, UINT64_MAX}};
  return (vector_double)(masks[bits & 3] & (vector_words)values);
}

TARGET static inline uint64_t above_16(vector_16 v, int16_t limit) {
  const vector_16 lane = {1, 2, 4, 8, 16, 32, 64, 128};
  const vector_words halves = (vector_words)((vector_16)(v > limit) & lane);
  // The product adds the four lanes of a word into its highest.
  return (halves[0] | halves[1]) * UINT64_C(0x0001000100010001) >> 48;
}

TARGET static inline uint64_t above_32(vector_32 v, int32_t limit) {
  const vector_32 lane = {1, 2, 4, 8};
  const vector_words halves = (vector_words)((vector_32)(v > limit) & lane);
  const uint64_t both = halves[0] | halves[1];
  return (both | both >> 32) & 15;
}

TARGET static inline vector_words popcounts(vector_words v) {
  const vector_words counts = {(uint64_t)__builtin_popcountll(v[0]),
                               (uint64_t)__builtin_popcountll(v[1])};
  return counts;
}

#endif

#endif
