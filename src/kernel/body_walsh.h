// The Walsh transform of doubles. Every instruction set adds in the order of
// the radix-2 loop, so all give the same bits.

// R aligns its vectors only as doubles.
typedef double vector_loose VECTOR __attribute__((aligned(8)));

#define LANES vector_loose
#define NAMED(name) name##_double
#include "walsh/butterflies.h"
#undef LANES
#undef NAMED

// The stages whose pairs lie within one vector.
TARGET static inline vector_double walsh_within(vector_double v) {
#if VECTOR_BYTES == 64
  v = (vector_double){v[1], v[0], v[3], v[2], v[5], v[4], v[7], v[6]} +
      v * (vector_double){1, -1, 1, -1, 1, -1, 1, -1};
  v = (vector_double){v[2], v[3], v[0], v[1], v[6], v[7], v[4], v[5]} +
      v * (vector_double){1, 1, -1, -1, 1, 1, -1, -1};
  return (vector_double){v[4], v[5], v[6], v[7], v[0], v[1], v[2], v[3]} +
         v * (vector_double){1, 1, 1, 1, -1, -1, -1, -1};
#elif VECTOR_BYTES == 32
  v = (vector_double){v[1], v[0], v[3], v[2]} +
      v * (vector_double){1, -1, 1, -1};
  return (vector_double){v[2], v[3], v[0], v[1]} +
         v * (vector_double){1, 1, -1, -1};
#else
  return (vector_double){v[1], v[0]} + v * (vector_double){1, -1};
#endif
}

TARGET static void walsh_block(const double *in, double *out, size_t length,
                               double scale) {
  const vector_loose *from = (const vector_loose *)in;
  vector_loose *to = (vector_loose *)out;
  const size_t vectors = length / WORDS_A_VECTOR;
  for (size_t start = 0; start < vectors; start += 8) {
    vector_loose eight[8];
    UNROLLED
    for (size_t i = 0; i < 8; i++) {
      eight[i] = walsh_within(from[start + i] * scale);
    }
    walsh_eight_double(eight, 1, to + start, 1);
  }
  walsh_double(to, vectors, 8);
}

TARGET static void walsh_join(double *data, size_t step, size_t count) {
  vector_loose *x = (vector_loose *)data;
  const size_t stride = step / WORDS_A_VECTOR;
  for (size_t i = 0; i < count / WORDS_A_VECTOR; i++) {
    walsh_eight_double(x + i, stride, x + i, stride);
  }
}
