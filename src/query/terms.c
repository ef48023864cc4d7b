#include "query/terms.h"

#include <math.h>
#include <string.h>

enum { CHUNK_WORDS = 32 }; // its values stay in the first cache

// The values of four rows, for each pattern of their bits.
typedef struct {
  double of[16][4];
} nibbles;

static nibbles nibble_values(double p) {
  const double spread = sqrt(p * (1 - p));
  const double value[2] = {p / spread, (p - 1) / spread};
  nibbles table;
  for (unsigned pattern = 0; pattern < 16; pattern++) {
    for (unsigned k = 0; k < 4; k++) {
      table.of[pattern][k] = value[(pattern >> k) & 1U];
    }
  }
  return table;
}

static const uint64_t *input_set(const term_rows *rows, int input) {
  return rows->bits + (size_t)(input - 1) * rows->words;
}

static void multiply(const uint64_t *set, size_t words, double p,
                     double *restrict values) {
  const nibbles table = nibble_values(p);
  for (size_t word = 0; word < words; word++) {
    for (unsigned shift = 0; shift < 64; shift += 4, values += 4) {
      const double *factor = table.of[(set[word] >> shift) & 15U];
      for (unsigned k = 0; k < 4; k++) {
        values[k] *= factor[k];
      }
    }
  }
}

// The inputs with p = 0.5 cost only one XOR a word each.
static void chunk_values(const term_rows *rows, term t, size_t first,
                         size_t words, double *values) {
  uint64_t odd[CHUNK_WORDS] = {0};
  for (size_t k = 0; k < t.order; k++) {
    if (rows->p[t.input[k] - 1] == 0.5) {
      const uint64_t *set = input_set(rows, t.input[k]) + first;
      for (size_t word = 0; word < words; word++) {
        odd[word] ^= set[word];
      }
    }
  }
  const nibbles signs = nibble_values(0.5);
  double *next = values;
  for (size_t word = 0; word < words; word++) {
    for (unsigned shift = 0; shift < 64; shift += 4, next += 4) {
      memcpy(next, signs.of[(odd[word] >> shift) & 15U], sizeof signs.of[0]);
    }
  }
  for (size_t k = 0; k < t.order; k++) {
    const double p = rows->p[t.input[k] - 1];
    if (p != 0.5) {
      multiply(input_set(rows, t.input[k]) + first, words, p, values);
    }
  }
}

static size_t chunk_words(size_t left) {
  return left < CHUNK_WORDS ? left : CHUNK_WORDS;
}

void term_values(const term_rows *rows, term t, size_t first, size_t words,
                 double *values) {
  for (size_t done = 0; done < words; done += CHUNK_WORDS) {
    chunk_values(rows, t, first + done, chunk_words(words - done),
                 values + 64 * done);
  }
}

void term_totals(const term_rows *rows, const term_sum *sum, double *totals,
                 void (*poll)(void)) {
  double values[64 * CHUNK_WORDS];
  for (size_t first = 0; first < rows->words; first += CHUNK_WORDS) {
    const size_t words = chunk_words(rows->words - first);
    double *restrict part = totals + 64 * first;
    poll();
    memset(part, 0, 64 * words * sizeof *part);
    for (size_t i = 0; i < sum->count; i++) {
      const double coefficient = sum->coefficient[i];
      chunk_values(rows, sum->terms[i], first, words, values);
      for (size_t row = 0; row < 64 * words; row++) {
        part[row] += coefficient * values[row];
      }
    }
  }
}
