// The steps of the parity tree (search/tree/parity_tree.c), for 32 parities at
// once: a value has one lane for each subset of the first five inputs.

#define VALUE_VECTORS (LANE_COUNT / LANES_A_VECTOR)

// All bits set where the label meets `pattern` an odd number of times, else 0.
TARGET static inline LANE NAMED(odd_mask)(parity_label label,
                                          const uint64_t *pattern) {
  uint64_t shared = label.bits[0] & pattern[0];
  if (__builtin_expect(label.words > 1, 0)) {
    for (size_t i = 1; i < label.words; i++) {
      shared ^= label.bits[i] & pattern[i];
    }
  }
  return (LANE)-__builtin_parityll(shared);
}

TARGET static void NAMED(merge)(void *values, const merge_list *list,
                                parity_label label) {
  const merge_list merges = *list;
  LANES *value = values;
  LANES *out = value + merges.first_target * VALUE_VECTORS;
  for (size_t i = 0; i < merges.count; i++, out += VALUE_VECTORS) {
    const LANES *a = value + (size_t)merges.source[2 * i] * VALUE_VECTORS;
    const LANES *b = value + (size_t)merges.source[2 * i + 1] * VALUE_VECTORS;
    const LANE odd =
        NAMED(odd_mask)(label, merges.difference + i * label.words);
    UNROLLED
    for (size_t v = 0; v < VALUE_VECTORS; v++) {
      out[v] = a[v] + ((b[v] ^ odd) - odd);
    }
  }
}

TARGET static inline int32_t NAMED(largest_lane)(const LANES *value) {
  LANE lanes[LANE_COUNT];
  memcpy(lanes, value, sizeof lanes);
  LANE largest = 0;
  for (int i = 0; i < LANE_COUNT; i++) {
    largest = (LANE)(lanes[i] > largest ? lanes[i] : largest);
  }
  return largest;
}

// Merges as for the child without the next input, and gives the bounds of both
// children: what adds up in one of them cancels in the other.
TARGET static void NAMED(split)(void *values, const merge_list *list,
                                parity_label label, const void *bound,
                                void *child_bounds, int32_t peak[2]) {
  const merge_list merges = *list;
  LANES *value = values;
  LANES *out = value + merges.first_target * VALUE_VECTORS;
  LANES without[VALUE_VECTORS];
  LANES with[VALUE_VECTORS];
  memcpy(without, bound, sizeof without);
  memcpy(with, bound, sizeof with);
  for (size_t i = 0; i < merges.count; i++, out += VALUE_VECTORS) {
    const LANES *a = value + (size_t)merges.source[2 * i] * VALUE_VECTORS;
    const LANES *b = value + (size_t)merges.source[2 * i + 1] * VALUE_VECTORS;
    const LANE odd =
        NAMED(odd_mask)(label, merges.difference + i * label.words);
    UNROLLED
    for (size_t v = 0; v < VALUE_VECTORS; v++) {
      const LANES first = a[v];
      const LANES second = (b[v] ^ odd) - odd;
      const LANES apart = NAMED(abs)(first) + NAMED(abs)(second);
      out[v] = first + second;
      without[v] -= apart - NAMED(abs)(first + second);
      with[v] -= apart - NAMED(abs)(first - second);
    }
  }
  memcpy(child_bounds, without, sizeof without);
  memcpy((LANES *)child_bounds + VALUE_VECTORS, with, sizeof with);
  peak[0] = NAMED(largest_lane)(without);
  peak[1] = NAMED(largest_lane)(with);
}

// Puts a leaf's values in place, and does the first three stages on the way.
TARGET static inline void NAMED(gather_eights)(const LANES *values,
                                               leaf_list leaf,
                                               parity_label label, LANES *out) {
  for (size_t first = 0; first < (size_t)1 << leaf.inputs; first += 8) {
    const LANES *in[8];
    LANE odd[8];
    UNROLLED
    for (size_t i = 0; i < 8; i++) {
      in[i] = values + (size_t)leaf.source[first + i] * VALUE_VECTORS;
      odd[i] = NAMED(odd_mask)(label, leaf.pattern + (first + i) * label.words);
    }
    for (size_t v = 0; v < VALUE_VECTORS; v++) {
      LANES eight[8];
      UNROLLED
      for (size_t i = 0; i < 8; i++) {
        eight[i] = (in[i][v] ^ odd[i]) - odd[i];
      }
      NAMED(walsh_eight)
      (eight, 1, out + first * VALUE_VECTORS + v, VALUE_VECTORS);
    }
  }
}

// Whether the last three stages give a coefficient above `limit`. The larger of
// |a + b| and |a - b| is |a| + |b|, so the last is not needed, nor any store.
TARGET static inline bool NAMED(ends_above)(const LANES *data, size_t step,
                                            LANE limit) {
  LANES above = {0};
  for (const LANES *x = data; x < data + step; x++) {
    LANES half[8];
    UNROLLED
    for (size_t i = 0; i < 8; i += 4) {
      const LANES *y = x + i * step;
      half[i] = (y[0] + y[step]) + (y[2 * step] + y[3 * step]);
      half[i + 1] = (y[0] - y[step]) + (y[2 * step] - y[3 * step]);
      half[i + 2] = (y[0] + y[step]) - (y[2 * step] + y[3 * step]);
      half[i + 3] = (y[0] - y[step]) - (y[2 * step] - y[3 * step]);
    }
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
      above |= limit - (NAMED(abs)(half[i]) + NAMED(abs)(half[i + 4]));
    }
  }
  return NAMED(above)(~above, -1) != 0; // Some lane went below zero.
}

// The coefficients of all parities that the free inputs can add to the label.
// It may give up, and return false, if none is above `limit` in size.
TARGET static bool NAMED(transform)(const void *values, const leaf_list *leaf,
                                    parity_label label, int32_t limit,
                                    void *spectrum) {
  const size_t length = VALUE_VECTORS << leaf->inputs;
  LANES *out = spectrum;
  NAMED(gather_eights)(values, *leaf, label, out);
  size_t step = 8 * VALUE_VECTORS;
  if (leaf->inputs >= 6) {
    const size_t eighth = length / 8;
    for (size_t start = 0; start < length; start += eighth) {
      NAMED(walsh)(out + start, eighth, step);
    }
    if (limit >= 0 && !NAMED(ends_above)(out, eighth, (LANE)limit)) {
      return false;
    }
    step = eighth;
  }
  NAMED(walsh)(out, length, step);
  return true;
}

// The first lane at or after `from` whose absolute value is above `limit`, or
// `count` when there is none.
TARGET static size_t NAMED(next_above)(const void *spectrum, size_t from,
                                       size_t count, int32_t limit) {
  const LANES *vectors = spectrum;
  uint64_t wanted = UINT64_MAX << from % LANES_A_VECTOR;
  for (size_t v = from / LANES_A_VECTOR; v < count / LANES_A_VECTOR; v++) {
    const uint64_t above =
        NAMED(above)(NAMED(abs)(vectors[v]), (LANE)limit) & wanted;
    if (above != 0) {
      return v * LANES_A_VECTOR + bits_lowest(above);
    }
    wanted = UINT64_MAX;
  }
  return count;
}

#undef VALUE_VECTORS
