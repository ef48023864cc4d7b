// Why an unmarked line holds no good rule. A rule reaches the cutoff only if
// its lead is at least what its weight needs, which for correlation grows with
// the root of the spread. Each row's lead is rounded to 16 bits, and the most
// that this moves any sum is added back. Weights are rounded down, which can
// only lower a spread, and so is every factor of the test.
//
// A light rule needs little lead, but cannot have much either: no more than the
// rows with the most lead for their weight. The least weight at which those
// rows suffice therefore puts a floor under the lead of every good rule, and
// most lines fail on their leads alone.

#include "screen.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

// Leaves room below 2^15 for the errors of rounding, twice over.
static const double MOST_LEAD = 28000;
enum {
  // With more rows those errors would blunt the test.
  MOST_SCREEN_ROWS = 4096,
  // Without chains the screen saves less counting, and stops paying sooner.
  MOST_UNCHAINED_ROWS = 1280,
  // With fewer slots there is too little to save.
  LEAST_SCREEN_SLOTS = 32,
  // With more, a search is likely to be stopped at order 2, where bins win.
  MOST_REARRANGED_SLOTS = 4096,
  NO_SLOT = -1
};

// The tables that a thread keeps: of all rows, of the last slot of the prefix,
// of both its slots, and of a group of first slots.
enum { WHOLE_TABLE, LAST_TABLE, BOTH_TABLE, FIRST_TABLES };

// A table of the rows where up to two slots hold.
typedef struct {
  screen_table *sums;
  pair_block block;
  int slot;
  int other;
} kept_table;

typedef struct {
  kept_table tables[FIRST_TABLES + SCREEN_GROUP];
  double cutoff; // that the test is for
  screen_test test;
  bool has_test;
  char apart[64]; // from the next thread's cache line
} screen_scratch;

typedef struct {
  double weight;
  double lead;
} row_lead;

struct screen {
  row_lead *ranked; // by lead for their weight
  size_t rows;
  double unit[PLANES];
  int16_t *values[PLANES]; // by row
  uint16_t total_weight;
  double error; // of a lead, in its unit
  // Rows are added in one or two kinds. For each, `each` and `values` are set.
  screen_rows kind[2];
  const uint64_t *kind_rows[2];
  screen_scratch *scratch; // by thread
};

// Its bound does not hold for tabled verdicts or the partial score.
static bool suits_screen(const search *run) {
  const search_data *data = run->data;
  const size_t most_rows =
      data->layout.has_chains ? MOST_SCREEN_ROWS : MOST_UNCHAINED_ROWS;
  return run->request->verdicts.count == 0 && run->score.covariates == NULL &&
         run->y.rows <= most_rows && !data->paths.wide_lanes &&
         (data->layout.slots >= LEAST_SCREEN_SLOTS ||
          data->paths.method == METHOD_COUNTS);
}

bool has_screen(const search *run, int order) {
  return (order == 3 || order == 4) && run->data->layout.kind == LAYOUT_TILES &&
         suits_screen(run);
}

bool screen_arrange(search_data *data, const search *run) {
  count_layout *layout = &data->layout;
  if (!data->has_layout || layout->kind == LAYOUT_TILES ||
      data->paths.layout != LAYOUT_ANY || run->request->max_order < 3 ||
      layout->slots > MOST_REARRANGED_SLOTS || !suits_screen(run)) {
    return true;
  }
  layout->kind = LAYOUT_TILES;
  layout->patterns = row_patterns(&data->conditions, layout->literal,
                                  data->memory, run->spent);
  return layout->patterns != NULL;
}

static double row_lead_of(const search *run, size_t row) {
  return run->y.signal[row] - product(run->score.slope, run->y.weight[row]);
}

static int compare_leads(const void *first, const void *second) {
  const row_lead *a = first;
  const row_lead *b = second;
  const double left = a->lead / a->weight;
  const double right = b->lead / b->weight;
  return left != right ? (left > right) - (left < right)
                       : (a->weight > b->weight) - (a->weight < b->weight);
}

// The least unit from `unit` up that leaves a common value whole.
static double unit_for(double unit, double common) {
  return common >= unit ? common / floor(common / unit) : unit;
}

static void choose_units(screen *out, const search *run) {
  const outcome *y = &run->y;
  double side[2] = {0, 0};
  for (size_t i = 0; i < y->rows; i++) {
    if (y->weight[i] > 0) {
      const double lead = row_lead_of(run, i);
      out->ranked[out->rows++] = (row_lead){y->weight[i], lead};
      side[lead < 0] += fabs(lead);
    }
  }
  qsort(out->ranked, out->rows, sizeof *out->ranked, compare_leads);
  // The lead that a correlation of 1 needs must fit too.
  const double perfect =
      run->score.kind == SCORE_CORRELATION
          ? lead_needed(&run->score, 1,
                        spread_of(&run->score, y->total.weight / 2))
          : 0;
  const double most = fmax(fmax(side[0], side[1]), fmax(perfect, 1));
  const double common = y->countable ? out->ranked[out->rows / 2].lead : 0;
  out->unit[LEAD] = unit_for(most / MOST_LEAD, fabs(common));
  out->unit[WEIGHT] = unit_for(y->total.weight / UINT16_MAX, y->least_weight);
}

static void round_rows(screen *out, const search *run) {
  double error[2] = {0, 0};
  for (size_t i = 0; i < run->y.rows; i++) {
    const double lead = row_lead_of(run, i) / out->unit[LEAD];
    const uint16_t weight =
        (uint16_t)(run->y.weight[i] / out->unit[WEIGHT] + 1e-9);
    out->values[LEAD][i] = (int16_t)round_whole(lead);
    out->values[WEIGHT][i] = (int16_t)weight;
    out->total_weight += weight;
    const double off = lead - out->values[LEAD][i];
    error[off < 0] += fabs(off);
  }
  // The offset of agreement is taken for one more error.
  out->error = ceil(fmax(error[0], error[1]) + 0.5 +
                    fabs(run->score.offset) / out->unit[LEAD]);
}

// A plane in which all rows of a kind agree needs them only counted.
static void describe_kind(screen *out, const search *run, int kind) {
  screen_rows *job = out->kind + kind;
  for (int plane = 0; plane < PLANES; plane++) {
    const int16_t *first = NULL;
    bool agree = true;
    for (size_t i = 0; i < run->y.rows && agree; i++) {
      if (bits_get(out->kind_rows[kind], i)) {
        first = first != NULL ? first : out->values[plane] + i;
        agree = *first == out->values[plane][i];
      }
    }
    job->values[plane] = agree ? NULL : out->values[plane];
    job->each[plane] = agree && first != NULL ? (uint16_t)*first : 0;
  }
  job->patterns = run->data->layout.patterns;
  job->pattern_words = (size_t)run->data->layout.width / 64;
}

screen *screen_new(const search *run) {
  arena *memory = run->data->memory;
  const outcome *y = &run->y;
  screen *out = arena_alloc(memory, 1, sizeof *out);
  row_lead *ranked = arena_alloc(memory, y->rows, sizeof *ranked);
  int16_t *values = arena_alloc(memory, y->rows, PLANES * sizeof *values);
  screen_scratch *scratch =
      arena_alloc(memory, (size_t)run->data->threads, sizeof *scratch);
  if (!out || !ranked || !values || !scratch) {
    return NULL;
  }
  *out = (screen){.ranked = ranked,
                  .values = {values, values + y->rows},
                  .kind_rows = {y->countable ? y->positive : y->active,
                                y->countable ? y->negative : NULL},
                  .scratch = scratch};
  choose_units(out, run);
  round_rows(out, run);
  for (int kind = 0; kind < 2 && out->kind_rows[kind] != NULL; kind++) {
    describe_kind(out, run, kind);
  }
  return out;
}

// The floor under a lead of one sign. Of a rule and its opposite, the lighter
// is taken.
static double least_lead(const screen *from, const scorer *score, double cutoff,
                         int sign) {
  const double half = score->total.weight / 2;
  double weight = 0;
  double lead = 0;
  for (size_t i = 0; i < from->rows && weight < half; i++) {
    const row_lead row = from->ranked[sign < 0 ? i : from->rows - 1 - i];
    lead += fmax(sign * row.lead, 0) + 2;
    if (lead >= lead_needed(score, cutoff, spread_of(score, weight))) {
      break;
    }
    weight += row.weight;
  }
  return lead_needed(score, cutoff, spread_of(score, fmin(weight, half)));
}

// False if the cutoff is too low to rule anything out.
static bool find_test(const screen *from, const scorer *score, double cutoff,
                      screen_test *test) {
  const double least = fmin(least_lead(from, score, cutoff, 1),
                            least_lead(from, score, cutoff, -1));
  const double lead = fmin(floor(least / from->unit[LEAD]), INT16_MAX);
  const double floor_square = floor(lead * lead / 0x1p16);
  if (lead <= 0 || floor_square <= from->error * from->error / 0x1p16 ||
      2 * from->error + MOST_LEAD > INT16_MAX) {
    return false;
  }
  const double root = score->kind == SCORE_CORRELATION
                          ? cutoff / score->factor * (1 - 1e-6) *
                                from->unit[WEIGHT] / from->unit[LEAD]
                          : 0;
  *test =
      (screen_test){.total = from->total_weight,
                    .error = (uint16_t)from->error,
                    .slope = (uint16_t)fmin(root * root * 0x1p16, UINT16_MAX),
                    .floor = (uint16_t)floor_square,
                    .safe = (int16_t)(lead - from->error - 1)};
  return true;
}

static void add_rows(const counter *count, const worker *self,
                     const kept_table *table, bool is_first) {
  const count_scratch *scratch = count->scratch + self->number;
  const screen *from = count->screen;
  int32_t *rows[2] = {scratch->rows[0], scratch->rows[1]};
  size_t listed[2] = {0, 0};
  for (size_t w = 0; w < self->run->y.words; w++) {
    const uint64_t second = from->kind_rows[1] ? from->kind_rows[1][w] : 0;
    for (uint64_t word = self->rows.rows[w]; word != 0; word &= word - 1) {
      // Without a branch, which could not be predicted.
      const size_t bit = bits_lowest(word);
      rows[0][listed[0]] = rows[1][listed[1]] = (int32_t)(64 * w + bit);
      listed[0] += ~second >> bit & 1;
      listed[1] += second >> bit & 1;
    }
  }
  for (int kind = 0; kind < 2 && from->kind_rows[kind] != NULL; kind++) {
    screen_rows job = from->kind[kind];
    job.rows = rows[kind];
    job.count = listed[kind];
    job.block = table->block;
    job.table = table->sums;
    job.is_first = is_first && kind == 0;
    job.scratch = scratch->tile;
    self->run->data->kernels->screen_add(&job);
  }
}

// Brings a table to the rows of `slot` and `other`, for the lines after both.
// From the slot before in a chain, only the rows between the two are added.
static const screen_table *table_of(const counter *count, worker *self,
                                    int number, pair_block block, int slot,
                                    int other) {
  const count_layout *layout = count->layout;
  kept_table *table = count->screen->scratch[self->number].tables + number;
  const int base = screen_base(block);
  const bool is_near = table->sums != NULL && table->other == other &&
                       table->block.first_c == block.first_c &&
                       screen_base(table->block) == base;
  if (is_near && table->slot == slot) {
    return table->sums;
  }
  const bool follows = is_near && slot != NO_SLOT && table->slot == slot - 1 &&
                       layout->chain_start[slot] != slot;
  if (table->sums == NULL) {
    table->sums = arena_alloc(self->run->data->memory, 1, sizeof *table->sums);
    if (table->sums == NULL) {
      return NULL;
    }
  }
  const int after = (slot > other ? slot : other) + 1;
  block.first_b = after > base ? after : base;
  block.end_b = screen_end(layout, block);
  *table = (kept_table){table->sums, block, slot, other};

  const evaluator *with = &self->rows;
  const uint64_t *rows = with->y->active;
  if (slot == NO_SLOT) {
    with->kernels->intersect(with->rows, rows, rows, 0, with->y->words);
  } else {
    narrow_rows(with, with->rows, rows, layout->literal[slot]);
  }
  if (other != NO_SLOT) {
    narrow_rows(with, with->rows, with->rows, layout->literal[other]);
  }
  if (follows) {
    narrow_rows(with, with->rows, with->rows, layout->literal[slot - 1] ^ 1);
  }
  add_rows(count, self, table, !follows);
  return table->sums;
}

bool screen_block(const counter *count, worker *self, const count_place *at,
                  uint64_t marked[SCREEN_HEIGHT / 64]) {
  const search *run = self->run;
  screen_scratch *scratch = count->screen->scratch + self->number;
  if (scratch->cutoff != self->best->cutoff.strength) {
    scratch->cutoff = self->best->cutoff.strength;
    scratch->has_test =
        find_test(count->screen, &run->score, scratch->cutoff, &scratch->test);
  }
  if (!scratch->has_test) {
    memset(marked, 0, SCREEN_HEIGHT / 8);
    for (int b = at->block.first_b; b < at->block.end_b; b++) {
      bits_set(marked, (size_t)b % SCREEN_HEIGHT);
    }
    return true;
  }
  const pair_block block = at->block;
  const int first = at->prefix[0];
  const int last = at->prefix[count->order - 3];
  screen_job job = {
      .tables = {table_of(count, self, WHOLE_TABLE, block, NO_SLOT, NO_SLOT),
                 table_of(count, self, LAST_TABLE, block, last, NO_SLOT)},
      .block = block,
      .test = scratch->test,
      .conjunctions = searches_conjunctions(run->request),
      .parities = run->request->basis[BASIS_XOR],
      .marked = marked,
      .scratch = count->scratch[self->number].tile};
  if (count->order == 4) {
    job.tables[2] = table_of(count, self, FIRST_TABLES + first % SCREEN_GROUP,
                             block, first, NO_SLOT);
    job.tables[3] = table_of(count, self, BOTH_TABLE, block, first, last);
  }
  for (int i = 0; i < 1 << (count->order - 2); i++) {
    if (job.tables[i] == NULL) {
      return false;
    }
  }
  run->data->kernels->screen_lines(&job);
  return true;
}
