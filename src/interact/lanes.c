#include "lanes.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

enum { WORD_LANES = BLOCK_LANES / GROUP_LANES };
// Fewer columns than this are tabulated as quickly row by row.
enum { FEWEST_LANES = 8 };

static double count_both(const lane_set *lanes, const uint64_t *a,
                         const uint64_t *b) {
  double counts[2];
  lanes->kernels->count(a, b, b, bits_words(lanes->data->rows), counts);
  return counts[0];
}

static placed_column place_column(const lane_set *lanes, int j,
                                  uint64_t *sets) {
  const cut_column *x = lanes->data->columns + j;
  const size_t words = bits_words(lanes->data->rows);
  placed_column place = {j, x->levels, .others = INFINITY};
  level_sets(x, sets);
  for (int level = 0; level < x->levels; level++, sets += words) {
    const double others =
        (double)lanes->data->rows - count_both(lanes, sets, sets);
    if (others < place.others) {
      place.others = others;
      place.commonest = level;
    }
  }
  place.has_gaps = count_both(lanes, sets, sets) > 0;
  return place;
}

static int by_place(const void *first, const void *second) {
  const placed_column *a = first;
  const placed_column *b = second;
  if (a->levels != b->levels) {
    return b->levels - a->levels;
  }
  if (a->others != b->others) {
    return a->others < b->others ? -1 : 1;
  }
  return a->column - b->column;
}

void placed_sets(const lane_set *lanes, int place, uint64_t *sets) {
  const placed_column *own = lanes->places + place;
  const size_t words = bits_words(lanes->data->rows);
  level_sets(lanes->data->columns + own->column, sets);
  uint64_t *commonest = sets + (size_t)own->commonest * words;
  for (size_t word = 0; word < words; word++) {
    const uint64_t first = sets[word];
    sets[word] = commonest[word];
    commonest[word] = first;
  }
}

// Transposes the two squares of 32 by 32 bits in the halves of the words.
static void transpose(uint64_t words[WORD_LANES]) {
  uint64_t mask = UINT64_C(0x0000ffff0000ffff);
  for (int step = 16; step > 0; step /= 2, mask ^= mask << step) {
    for (int k = 0; k < WORD_LANES; k = (k + step + 1) & ~step) {
      const uint64_t swap = (words[k] >> step ^ words[k + step]) & mask;
      words[k + step] ^= swap;
      words[k] ^= swap << step;
    }
  }
}

// Writes one word of each row of a plane, from sets that lie `stride` apart.
static void fill_plane(uint32_t *plane, const uint64_t *sets, size_t stride,
                       size_t rows) {
  for (size_t first = 0; first < rows; first += 64, sets++) {
    uint64_t words[WORD_LANES];
    for (size_t bit = 0; bit < WORD_LANES; bit++) {
      words[bit] = sets[bit * stride];
    }
    transpose(words);
    for (size_t i = 0; i < 64 && first + i < rows; i++) {
      plane[(first + i) * GROUP_LANES] =
          (uint32_t)(words[i % WORD_LANES] >> (i & WORD_LANES));
    }
  }
}

// Leaves the lane's sets by level as in a cell_job, and adds up its totals.
static void read_lane(const lane_set *lanes, lane_block *block, int lane,
                      uint64_t *sets) {
  const size_t words = bits_words(lanes->data->rows);
  const size_t levels = (size_t)lanes->places[block->first + lane].levels;
  const size_t channels = (size_t)study_channels(lanes->data);
  placed_sets(lanes, block->first + lane, sets);
  memcpy(sets, sets + levels * words, words * sizeof *sets);
  memset(sets + levels * words, 0, words * sizeof *sets);
  block->lost[lane] = (float)layers_squares(&lanes->layers, sets, words);
  for (size_t level = 0; level < levels; level++, sets += words) {
    const size_t line = (size_t)(lane / GROUP_LANES) * block->levels + level;
    int32_t *totals =
        block->totals + line * channels * GROUP_LANES + lane % GROUP_LANES;
    for (int i = 0; i < lanes->layers.count; i++) {
      const layer *own = lanes->layers.items + i;
      totals[(size_t)own->channel * GROUP_LANES] +=
          (int32_t)count_both(lanes, sets, own->rows) << own->shift;
    }
  }
}

static bool allocate_block(const lane_set *lanes, lane_block *block,
                           arena *memory) {
  const size_t refusals = memory->refusals;
  bool has_gaps = false;
  for (int lane = 0; lane < block->count; lane++) {
    has_gaps |= lanes->places[block->first + lane].has_gaps;
  }
  block->levels = lanes->places[block->first].levels;
  for (int level = !has_gaps; level < block->levels; level++) {
    block->planes[level] =
        arena_alloc(memory, lanes->data->rows + 1, BLOCK_LANES / 8);
  }
  block->totals =
      arena_alloc(memory, (size_t)block->levels * study_channels(lanes->data),
                  BLOCK_LANES * sizeof(int32_t));
  block->lost = arena_alloc(memory, BLOCK_LANES, sizeof(float));
  return memory->refusals == refusals;
}

static bool pack_block(const lane_set *lanes, lane_block *block, arena *memory,
                       meter *spent) {
  if (!allocate_block(lanes, block, memory)) {
    return false;
  }
  const size_t words = bits_words(lanes->data->rows);
  const size_t stride = (size_t)(block->levels + 1) * words;
  uint64_t *sets = arena_alloc(memory, WORD_LANES * stride, sizeof *sets);
  if (sets == NULL) {
    return false;
  }
  for (int word = 0; word < GROUP_LANES && word < block->count; word++) {
    memset(sets, 0, WORD_LANES * stride * sizeof *sets);
    for (int lane = word; lane < block->count; lane += GROUP_LANES) {
      read_lane(lanes, block, lane, sets + lane / GROUP_LANES * stride);
      meter_tick(spent);
    }
    for (int level = 0; level < block->levels; level++) {
      if (block->planes[level] != NULL) {
        fill_plane(block->planes[level] + word, sets + level * words, stride,
                   lanes->data->rows);
      }
    }
  }
  arena_free(memory, sets);
  return true;
}

// The columns of too many levels make one block, which is not packed.
static bool make_blocks(lane_set *lanes, arena *memory, meter *spent) {
  const int count = lanes->data->count;
  int first = 0;
  while (first < count && lanes->places[first].levels > MOST_LANE_LEVELS) {
    first++;
  }
  first = count - first < FEWEST_LANES ? count : first;
  lanes->blocks[lanes->block_count++] = (lane_block){.count = first};
  for (; first < count; first += BLOCK_LANES) {
    lane_block *block = lanes->blocks + lanes->block_count++;
    block->first = first;
    block->count = count - first < BLOCK_LANES ? count - first : BLOCK_LANES;
    if (!pack_block(lanes, block, memory, spent)) {
      return false;
    }
  }
  return true;
}

bool lanes_make(lane_set *lanes, const study *data, const kernel_set *kernels,
                arena *memory, meter *spent) {
  const size_t count = (size_t)data->count;
  *lanes =
      (lane_set){data, kernels,
                 .places = arena_alloc(memory, count, sizeof(placed_column)),
                 .blocks = arena_alloc(memory, count / BLOCK_LANES + 2,
                                       sizeof(lane_block))};
  uint64_t *sets = arena_alloc(memory, (size_t)study_sizes(data).levels + 1,
                               bits_words(data->rows) * sizeof *sets);
  if (lanes->places == NULL || lanes->blocks == NULL || sets == NULL ||
      !layers_make(&lanes->layers, data, memory)) {
    return false;
  }
  for (int j = 0; j < data->count; j++) {
    lanes->places[j] = place_column(lanes, j, sets);
    meter_tick(spent);
  }
  arena_free(memory, sets);
  qsort(lanes->places, count, sizeof *lanes->places, by_place);
  return make_blocks(lanes, memory, spent);
}
