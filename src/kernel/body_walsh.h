// One transform of doubles: see walsh/butterflies.h for what must be defined.
// Every instruction set adds in the order of the radix-2 loop, so all give the
// same bits.

// R aligns its vectors only as doubles.
typedef double NAMED(vector_loose)
VECTOR __attribute__((aligned(8)));
#define LANES NAMED(vector_loose)

#include "walsh/butterflies.h"

// The stages whose pairs lie within one vector. A pair (x, y) becomes
// (a x + b y, c x + d y).
TARGET static inline vector_double NAMED(walsh_within)(vector_double v) {
  const double a = PAIR_LOW(1, 0);
  const double b = PAIR_LOW(0, 1);
  const double c = PAIR_HIGH(1, 0);
  const double d = PAIR_HIGH(0, 1);
#if VECTOR_BYTES == 64
  v = (vector_double){v[1], v[0], v[3], v[2], v[5], v[4], v[7], v[6]} *
          (vector_double){b, c, b, c, b, c, b, c} +
      v * (vector_double){a, d, a, d, a, d, a, d};
  v = (vector_double){v[2], v[3], v[0], v[1], v[6], v[7], v[4], v[5]} *
          (vector_double){b, b, c, c, b, b, c, c} +
      v * (vector_double){a, a, d, d, a, a, d, d};
  return (vector_double){v[4], v[5], v[6], v[7], v[0], v[1], v[2], v[3]} *
             (vector_double){b, b, b, b, c, c, c, c} +
         v * (vector_double){a, a, a, a, d, d, d, d};
#elif VECTOR_BYTES == 32
  v = (vector_double){v[1], v[0], v[3], v[2]} * (vector_double){b, c, b, c} +
      v * (vector_double){a, d, a, d};
  return (vector_double){v[2], v[3], v[0], v[1]} * (vector_double){b, b, c, c} +
         v * (vector_double){a, a, d, d};
#else
  return (vector_double){v[1], v[0]} * (vector_double){b, c} +
         v * (vector_double){a, d};
#endif
}

TARGET static void NAMED(walsh_short)(const double *in, double *out,
                                      size_t length, double scale) {
  for (size_t i = 0; i < length; i++) {
    out[i] = scale * in[i];
  }
  for (size_t half = 1; half < length; half *= 2) {
    for (size_t start = 0; start < length; start += 2 * half) {
      for (double *x = out + start; x < out + start + half; x++) {
        const double low = PAIR_LOW(x[0], x[half]);
        x[half] = PAIR_HIGH(x[0], x[half]);
        x[0] = low;
      }
    }
  }
}

TARGET static void NAMED(walsh_block)(const double *in, double *out,
                                      size_t length, double scale) {
  const size_t vectors = length / WORDS_A_VECTOR;
  if (vectors < 8) {
    NAMED(walsh_short)(in, out, length, scale);
    return;
  }
  const LANES *from = (const LANES *)in;
  LANES *to = (LANES *)out;
  for (size_t start = 0; start < vectors; start += 8) {
    LANES eight[8];
    UNROLLED
    for (size_t i = 0; i < 8; i++) {
      eight[i] = NAMED(walsh_within)(from[start + i] * scale);
    }
    NAMED(walsh_eight)(eight, 1, to + start, 1);
  }
  NAMED(walsh)(to, vectors, 8);
}

TARGET static void NAMED(walsh_join)(double *data, size_t step, size_t count) {
  LANES *x = (LANES *)data;
  const size_t stride = step / WORDS_A_VECTOR;
  for (size_t i = 0; i < count / WORDS_A_VECTOR; i++) {
    NAMED(walsh_eight)(x + i, stride, x + i, stride);
  }
}

#undef LANES
#undef NAMED
