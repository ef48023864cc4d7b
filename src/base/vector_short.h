// More for vector.h: bytes and 16-bit lanes.
//   ones_8(bits)        1 in the bytes whose bit is set, else 0
//   low_*, high_*(v)    half of the bytes widened, or half of the lanes twice
//   max_16(a, b)        the larger in each lane
//   high_product(a, b)  the upper 16 bits of each product
//   any_above(a, b)     whether a is above b in any lane
#ifndef BOOLSPEC_VECTOR_SHORT_H
#define BOOLSPEC_VECTOR_SHORT_H

#include <stdbool.h>
#include <string.h>

#include "vector.h"

#if VECTOR_BYTES == 64

TARGET static inline vector_u16 ones_8(uint64_t bits) {
  return (vector_u16)_mm512_maskz_mov_epi8(bits, _mm512_set1_epi8(1));
}

TARGET static inline vector_u16 low_bytes(vector_u16 v) {
  return (vector_u16)_mm512_cvtepu8_epi16(_mm512_castsi512_si256((__m512i)v));
}

TARGET static inline vector_u16 high_bytes(vector_u16 v) {
  return (vector_u16)_mm512_cvtepu8_epi16(
      _mm512_extracti64x4_epi64((__m512i)v, 1));
}

TARGET static inline vector_u32 low_twice(vector_u16 v) {
  const vector_u32 once =
      (vector_u32)_mm512_cvtepu16_epi32(_mm512_castsi512_si256((__m512i)v));
  return once | once << 16;
}

TARGET static inline vector_u32 high_twice(vector_u16 v) {
  const vector_u32 once = (vector_u32)_mm512_cvtepu16_epi32(
      _mm512_extracti64x4_epi64((__m512i)v, 1));
  return once | once << 16;
}

TARGET static inline vector_16 max_16(vector_16 a, vector_16 b) {
  return (vector_16)_mm512_max_epi16((__m512i)a, (__m512i)b);
}

TARGET static inline vector_u16 high_product(vector_u16 a, vector_u16 b) {
  return (vector_u16)_mm512_mulhi_epu16((__m512i)a, (__m512i)b);
}

TARGET static inline bool any_above(vector_16 a, vector_16 b) {
  return _mm512_cmpgt_epi16_mask((__m512i)a, (__m512i)b) != 0;
}

#elif VECTOR_BYTES == 32

TARGET static inline vector_u16 ones_8(uint64_t bits) {
  const uint64_t each = UINT64_C(0x0101010101010101);
  const vector_words byte = {0, each, 2 * each, 3 * each};
  const vector_words spread = (vector_words)_mm256_shuffle_epi8(
      _mm256_set1_epi32((int32_t)bits), (__m256i)byte);
  return (vector_u16)_mm256_min_epu8(
      (__m256i)(spread & UINT64_C(0x8040201008040201)), _mm256_set1_epi8(1));
}

TARGET static inline vector_u16 low_bytes(vector_u16 v) {
  return (vector_u16)_mm256_cvtepu8_epi16(_mm256_castsi256_si128((__m256i)v));
}

TARGET static inline vector_u16 high_bytes(vector_u16 v) {
  return (vector_u16)_mm256_cvtepu8_epi16(
      _mm256_extracti128_si256((__m256i)v, 1));
}

TARGET static inline vector_u32 low_twice(vector_u16 v) {
  const vector_u32 once =
      (vector_u32)_mm256_cvtepu16_epi32(_mm256_castsi256_si128((__m256i)v));
  return once | once << 16;
}

TARGET static inline vector_u32 high_twice(vector_u16 v) {
  const vector_u32 once = (vector_u32)_mm256_cvtepu16_epi32(
      _mm256_extracti128_si256((__m256i)v, 1));
  return once | once << 16;
}

TARGET static inline vector_16 max_16(vector_16 a, vector_16 b) {
  return (vector_16)_mm256_max_epi16((__m256i)a, (__m256i)b);
}

TARGET static inline vector_u16 high_product(vector_u16 a, vector_u16 b) {
  return (vector_u16)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}

TARGET static inline bool any_above(vector_16 a, vector_16 b) {
  return _mm256_movemask_epi8((__m256i)(a > b)) != 0;
}

#else

// Compilers turn these short loops into one or two instructions.

typedef uint8_t vector_u8 VECTOR;

TARGET static inline vector_u16 ones_8(uint64_t bits) {
  const uint64_t each = UINT64_C(0x0101010101010101);
  const vector_words spread = {(bits & 255) * each, (bits >> 8 & 255) * each};
  const vector_u8 lane = {1, 2, 4, 8, 16, 32, 64, 128,
                          1, 2, 4, 8, 16, 32, 64, 128};
  return (vector_u16)((((vector_u8)spread & lane) == lane) & 1);
}

TARGET static inline vector_u16 widen_bytes(vector_u16 v, int half) {
  uint8_t bytes[VECTOR_BYTES];
  uint16_t lanes[VECTOR_BYTES];
  memcpy(bytes, &v, sizeof v);
  for (int i = 0; i < VECTOR_BYTES; i++) {
    lanes[i] = bytes[i];
  }
  memcpy(&v, half ? lanes + SHORTS_A_VECTOR : lanes, sizeof v);
  return v;
}

TARGET static inline vector_u16 low_bytes(vector_u16 v) {
  return widen_bytes(v, 0);
}

TARGET static inline vector_u16 high_bytes(vector_u16 v) {
  return widen_bytes(v, 1);
}

TARGET static inline vector_u32 low_twice(vector_u16 v) {
  return (vector_u32)(vector_u16){v[0], v[0], v[1], v[1],
                                  v[2], v[2], v[3], v[3]};
}

TARGET static inline vector_u32 high_twice(vector_u16 v) {
  return (vector_u32)(vector_u16){v[4], v[4], v[5], v[5],
                                  v[6], v[6], v[7], v[7]};
}

TARGET static inline vector_16 max_16(vector_16 a, vector_16 b) {
  int16_t lanes[2][SHORTS_A_VECTOR];
  memcpy(lanes[0], &a, sizeof a);
  memcpy(lanes[1], &b, sizeof b);
  for (int i = 0; i < SHORTS_A_VECTOR; i++) {
    lanes[0][i] =
        (int16_t)(lanes[0][i] > lanes[1][i] ? lanes[0][i] : lanes[1][i]);
  }
  memcpy(&a, lanes[0], sizeof a);
  return a;
}

TARGET static inline vector_u16 high_product(vector_u16 a, vector_u16 b) {
  uint16_t lanes[2][SHORTS_A_VECTOR];
  memcpy(lanes[0], &a, sizeof a);
  memcpy(lanes[1], &b, sizeof b);
  for (int i = 0; i < SHORTS_A_VECTOR; i++) {
    lanes[0][i] = (uint16_t)((uint32_t)lanes[0][i] * lanes[1][i] >> 16);
  }
  memcpy(&a, lanes[0], sizeof a);
  return a;
}

TARGET static inline bool any_above(vector_16 a, vector_16 b) {
  const vector_words words = (vector_words)(a > b);
  return (words[0] | words[1]) != 0;
}

#endif

#endif
