// The terms as bits: by term, and by row for the sums over pairs of them.

#include <string.h>

#include "base/bits.h"
#include "sparse_fit.h"

void term_rows(const sparse_fit *fit, const term *t, uint64_t *out) {
  rule_rows_among(&fit->data->conditions, fit->data->kernels, rule_of(t),
                  fit->all_rows, out, fit->spare_rows);
}

static void load_word(sparse_fit *fit, const term *terms, int count,
                      uint64_t *rows, size_t word) {
  row_set sets[64];
  for (int i = 0; i < count; i++, rows += fit->words) {
    term_rows(fit, terms + i, rows);
    sets[i] = (row_set){rows, 0};
  }
  fill_pattern_word(sets, (size_t)count, fit->rows, fit->patterns + word,
                    fit->pattern_words);
  fit->clock.work += (double)fit->words * (150 + 2.0 * count) + 30.0 * count;
}

void load_terms(sparse_fit *fit) {
  for (int first = 0; first < fit->sum->count; first += 64) {
    const int left = fit->sum->count - first;
    load_word(fit, fit->sum->terms + first, left < 64 ? left : 64,
              fit->term_rows + (size_t)first * fit->words, (size_t)first / 64);
  }
}

void load_tile(sparse_fit *fit, const term *terms, int count) {
  load_word(fit, terms, count, fit->tile_rows, fit->pattern_words - 1);
}

// Eight terms at a time, through a table of the sums of their subsets.
void sum_terms(const sparse_fit *fit, const double *coefficient, double *out) {
  memset(out, 0, fit->rows * sizeof *out);
  for (int first = 0; first < fit->sum->count; first += 8) {
    double subset[256] = {0};
    for (int i = 0; i < 8 && first + i < fit->sum->count; i++) {
      for (int lower = 0; lower < 1 << i; lower++) {
        subset[(1 << i) + lower] = subset[lower] + coefficient[first + i];
      }
    }
    const uint64_t *pattern = fit->patterns + first / 64;
    for (size_t row = 0; row < fit->rows; row++) {
      out[row] += subset[pattern[row * fit->pattern_words] >> first % 64 & 255];
    }
  }
}

void cross_curvature(sparse_fit *fit, int end, size_t word) {
  const int first_c = 64 * (int)word;
  memset(fit->cross, 0, (size_t)end * TILE_WIDTH * sizeof *fit->cross);
  for (int first = 0; first < end; first += TILE_HEIGHT) {
    memset(fit->singles, 0, 64 * fit->pattern_words * sizeof *fit->singles);
    const int last = end - first < TILE_HEIGHT ? end : first + TILE_HEIGHT;
    const tile_job job = {.patterns = fit->patterns,
                          .pattern_words = fit->pattern_words,
                          .rows = fit->active_list,
                          .values = fit->curvature,
                          .count = fit->active_count,
                          .block = {first, last, first_c, first_c + TILE_WIDTH},
                          .pairs = fit->cross + (size_t)first * TILE_WIDTH,
                          .singles = fit->singles,
                          .scratch = fit->tile};
    fit->data->kernels->wide.add_tile(&job);
  }
  fit->clock.work += (double)fit->active_count * (8 + end / 4.0);
  meter_tick(&fit->clock);
}
