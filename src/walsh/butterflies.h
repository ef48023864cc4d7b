// A fast transform over whole vectors, in natural order. Include it once for
// each vector type and transform, with LANES defined as that type and
// NAMED(name) as the name for it. Each stage turns a pair of values, where an
// input is false and where it is true, into PAIR_LOW and PAIR_HIGH of the two.

// Three stages at once, so that each vector is loaded and stored once for them.
// `out` may be `in`.
TARGET static inline void NAMED(walsh_eight)(const LANES *in, size_t in_step,
                                             LANES *out, size_t out_step) {
  const LANES a0 = PAIR_LOW(in[0], in[in_step]);
  const LANES a1 = PAIR_HIGH(in[0], in[in_step]);
  const LANES a2 = PAIR_LOW(in[2 * in_step], in[3 * in_step]);
  const LANES a3 = PAIR_HIGH(in[2 * in_step], in[3 * in_step]);
  const LANES a4 = PAIR_LOW(in[4 * in_step], in[5 * in_step]);
  const LANES a5 = PAIR_HIGH(in[4 * in_step], in[5 * in_step]);
  const LANES a6 = PAIR_LOW(in[6 * in_step], in[7 * in_step]);
  const LANES a7 = PAIR_HIGH(in[6 * in_step], in[7 * in_step]);
  out[0] = PAIR_LOW(PAIR_LOW(a0, a2), PAIR_LOW(a4, a6));
  out[out_step] = PAIR_LOW(PAIR_LOW(a1, a3), PAIR_LOW(a5, a7));
  out[2 * out_step] = PAIR_LOW(PAIR_HIGH(a0, a2), PAIR_HIGH(a4, a6));
  out[3 * out_step] = PAIR_LOW(PAIR_HIGH(a1, a3), PAIR_HIGH(a5, a7));
  out[4 * out_step] = PAIR_HIGH(PAIR_LOW(a0, a2), PAIR_LOW(a4, a6));
  out[5 * out_step] = PAIR_HIGH(PAIR_LOW(a1, a3), PAIR_LOW(a5, a7));
  out[6 * out_step] = PAIR_HIGH(PAIR_HIGH(a0, a2), PAIR_HIGH(a4, a6));
  out[7 * out_step] = PAIR_HIGH(PAIR_HIGH(a1, a3), PAIR_HIGH(a5, a7));
}

TARGET static void NAMED(walsh_three_stages)(LANES *data, size_t length,
                                             size_t step) {
  for (size_t start = 0; start < length; start += 8 * step) {
    for (LANES *x = data + start; x < data + start + step; x++) {
      NAMED(walsh_eight)(x, step, x, step);
    }
  }
}

TARGET static void NAMED(walsh_one_stage)(LANES *data, size_t length,
                                          size_t step) {
  for (size_t start = 0; start < length; start += 2 * step) {
    for (LANES *x = data + start; x < data + start + step; x++) {
      const LANES low = PAIR_LOW(x[0], x[step]);
      x[step] = PAIR_HIGH(x[0], x[step]);
      x[0] = low;
    }
  }
}

// Transforms `length` vectors in place, by the stages from `step` on: each run
// of `step` vectors is one element. Both numbers are powers of two.
TARGET static void NAMED(walsh)(LANES *data, size_t length, size_t step) {
  for (; 8 * step <= length; step *= 8) {
    NAMED(walsh_three_stages)(data, length, step);
  }
  for (; 2 * step <= length; step *= 2) {
    NAMED(walsh_one_stage)(data, length, step);
  }
}
