// Sets of rows: combining them, and adding up what is in them.

TARGET static void intersect(uint64_t *out, const uint64_t *a,
                             const uint64_t *b, uint64_t flip, size_t words) {
  size_t i = 0;
  for (; i + WORDS_A_VECTOR <= words; i += WORDS_A_VECTOR) {
    *(vector_words *)(out + i) = *(const vector_words *)(a + i) &
                                 (*(const vector_words *)(b + i) ^ flip);
  }
  for (; i < words; i++) {
    out[i] = a[i] & (b[i] ^ flip);
  }
}

TARGET static void toggle(uint64_t *out, const uint64_t *a, const uint64_t *b,
                          size_t words) {
  size_t i = 0;
  for (; i + WORDS_A_VECTOR <= words; i += WORDS_A_VECTOR) {
    *(vector_words *)(out + i) =
        *(const vector_words *)(a + i) ^ *(const vector_words *)(b + i);
  }
  for (; i < words; i++) {
    out[i] = a[i] ^ b[i];
  }
}

TARGET static void count_in_both(const uint64_t *rows, const uint64_t *first,
                                 const uint64_t *second, size_t words,
                                 double counts[2]) {
  // There are fewer than 2^31 rows, so the two counts share a word.
  vector_words lanes = {0};
  size_t i = 0;
  for (; i + WORDS_A_VECTOR <= words; i += WORDS_A_VECTOR) {
    const vector_words some = *(const vector_words *)(rows + i);
    lanes += popcounts(some & *(const vector_words *)(first + i));
    lanes += popcounts(some & *(const vector_words *)(second + i)) << 32;
  }
  uint64_t both = 0;
  for (int lane = 0; lane < WORDS_A_VECTOR; lane++) {
    both += lanes[lane];
  }
  for (; i < words; i++) {
    both += (uint64_t)__builtin_popcountll(rows[i] & first[i]);
    both += (uint64_t)__builtin_popcountll(rows[i] & second[i]) << 32;
  }
  counts[0] = (double)(uint32_t)both;
  counts[1] = (double)(uint32_t)(both >> 32);
}

TARGET static void sum_both(const uint64_t *rows, const double *first,
                            const double *second, size_t words,
                            double sums[2]) {
  enum { VECTORS_A_WORD = 64 / WORDS_A_VECTOR };
  vector_double first_lanes = {0};
  vector_double second_lanes = {0};
  double first_sum = 0;
  double second_sum = 0;
  for (size_t i = 0; i < words; i++, first += 64, second += 64) {
    uint64_t word = rows[i];
    if (2 * __builtin_popcountll(word) < VECTORS_A_WORD) {
      for (; word != 0; word &= word - 1) {
        first_sum += first[bits_lowest(word)];
        second_sum += second[bits_lowest(word)];
      }
      continue;
    }
    const vector_double *a = (const vector_double *)first;
    const vector_double *b = (const vector_double *)second;
    for (int v = 0; v < VECTORS_A_WORD; v += 2) {
      const uint64_t next = word >> WORDS_A_VECTOR;
      first_lanes += where_double(word, a[v]) + where_double(next, a[v + 1]);
      second_lanes += where_double(word, b[v]) + where_double(next, b[v + 1]);
      word = next >> WORDS_A_VECTOR;
    }
  }
  for (int lane = 0; lane < WORDS_A_VECTOR; lane++) {
    first_sum += first_lanes[lane];
    second_sum += second_lanes[lane];
  }
  sums[0] = first_sum;
  sums[1] = second_sum;
}

// Unsigned, since entries that are never read may wrap.
TARGET static void subtract(int32_t *out, const int32_t *a, const int32_t *b,
                            size_t count) {
  for (size_t i = 0; i < count; i += FLOATS_A_VECTOR) {
    *(vector_u32 *)(out + i) =
        *(const vector_u32 *)(a + i) - *(const vector_u32 *)(b + i);
  }
}
