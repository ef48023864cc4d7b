#include "layers.h"

#include "base/bits.h"

enum { DIGITS = 31 };
// A step is this share of the standard error of the mean. The errors together
// then move the root of a chi-squared by about 0.15.
static const double STEP = 0.5;

// Adds `amount` for a row to a channel. A layer is made when first needed.
static bool add_amount(layer_set *layers, const study *data, size_t row,
                       int channel, uint32_t amount, arena *memory) {
  layers->total[channel] += (int32_t)amount;
  for (; amount != 0; amount &= amount - 1) {
    const int shift = (int)bits_lowest(amount);
    layer *own = layers->items + (size_t)channel * DIGITS + shift;
    if (own->rows == NULL) {
      *own =
          (layer){arena_alloc(memory, bits_words(data->rows), sizeof(uint64_t)),
                  channel, shift};
    }
    if (own->rows == NULL) {
      return false;
    }
    bits_set(own->rows, row);
    layers->entries++;
  }
  return true;
}

static bool add_quantity(layer_set *layers, const study *data, arena *memory) {
  double low = INFINITY;
  double sum = 0;
  double squares = 0;
  for (size_t row = 0; row < data->rows; row++) {
    low = fmin(low, data->y[row]);
    sum += study_count(data, row) * data->y[row];
    squares += study_count(data, row) * data->y[row] * data->y[row];
  }
  const double height = sum - low * layers->cases;
  const double step = fmax(STEP * sqrt(squares) / layers->cases,
                           fmax(height / MOST_CASES, 1e-300));
  layers->centre = (int32_t)fmax(height / layers->cases / step + 0.5, 0);
  layers->square = arena_alloc(memory, data->rows, sizeof(double));
  bool fits = layers->square != NULL;
  double errors = 0;
  for (size_t row = 0; fits && row < data->rows; row++) {
    const double count = study_count(data, row);
    const double exact = (data->y[row] - low) / step;
    const double steps = floor(exact + 0.5);
    errors += count * (exact - steps) * (exact - steps);
    layers->square[row] = count * pow(steps - layers->centre, 2);
    layers->squares += layers->square[row];
    fits = add_amount(layers, data, row, 1, (uint32_t)(count * steps), memory);
  }
  layers->error = sqrt(errors);
  return fits;
}

bool layers_make(layer_set *layers, const study *data, arena *memory) {
  const size_t channels = (size_t)study_channels(data);
  *layers = (layer_set){
      .items = arena_alloc(memory, channels * DIGITS, sizeof(layer)),
      .total = arena_alloc(memory, channels, sizeof(int32_t))};
  bool fits = layers->items != NULL && layers->total != NULL;
  for (size_t row = 0; fits && row < data->rows; row++) {
    const int channel = data->classes > 0 ? data->label[row] - 1 : 0;
    layers->cases += study_count(data, row);
    fits = add_amount(layers, data, row, channel,
                      (uint32_t)study_count(data, row), memory);
  }
  fits = fits && (data->classes > 0 || add_quantity(layers, data, memory));
  for (size_t i = 0; fits && i < channels * DIGITS; i++) {
    if (layers->items[i].rows != NULL) {
      layers->items[layers->count++] = layers->items[i];
    }
  }
  return fits;
}

double layers_squares(const layer_set *layers, const uint64_t *rows,
                      size_t words) {
  double sum = 0;
  for (size_t word = 0; layers->square != NULL && word < words; word++) {
    for (uint64_t left = rows[word]; left != 0; left &= left - 1) {
      sum += layers->square[64 * word + bits_lowest(left)];
    }
  }
  return sum;
}
