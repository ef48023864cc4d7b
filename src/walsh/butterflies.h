// The fast Walsh transform over whole vectors, unnormalised and in natural
// order. Include it once for each vector type, with LANES defined as that type
// and NAMED(name) as the name for it.

// Three stages at once, so that each vector is loaded and stored once for them.
TARGET static void NAMED(walsh_three_stages)(LANES *data, size_t length,
                                             size_t step) {
  for (size_t start = 0; start < length; start += 8 * step) {
    for (LANES *x = data + start; x < data + start + step; x++) {
      const LANES a0 = x[0] + x[step];
      const LANES a1 = x[0] - x[step];
      const LANES a2 = x[2 * step] + x[3 * step];
      const LANES a3 = x[2 * step] - x[3 * step];
      const LANES a4 = x[4 * step] + x[5 * step];
      const LANES a5 = x[4 * step] - x[5 * step];
      const LANES a6 = x[6 * step] + x[7 * step];
      const LANES a7 = x[6 * step] - x[7 * step];
      x[0] = (a0 + a2) + (a4 + a6);
      x[step] = (a1 + a3) + (a5 + a7);
      x[2 * step] = (a0 - a2) + (a4 - a6);
      x[3 * step] = (a1 - a3) + (a5 - a7);
      x[4 * step] = (a0 + a2) - (a4 + a6);
      x[5 * step] = (a1 + a3) - (a5 + a7);
      x[6 * step] = (a0 - a2) - (a4 - a6);
      x[7 * step] = (a1 - a3) - (a5 - a7);
    }
  }
}

TARGET static void NAMED(walsh_one_stage)(LANES *data, size_t length,
                                          size_t step) {
  for (size_t start = 0; start < length; start += 2 * step) {
    for (LANES *x = data + start; x < data + start + step; x++) {
      const LANES sum = x[0] + x[step];
      x[step] = x[0] - x[step];
      x[0] = sum;
    }
  }
}

// Transforms `length` vectors in place. Each run of `step` vectors is one
// element, and both numbers are powers of two.
TARGET static void NAMED(walsh)(LANES *data, size_t length, size_t step) {
  for (; 8 * step <= length; step *= 8) {
    NAMED(walsh_three_stages)(data, length, step);
  }
  for (; 2 * step <= length; step *= 2) {
    NAMED(walsh_one_stage)(data, length, step);
  }
}
