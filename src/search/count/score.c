#include "score.h"

#include <math.h>

#include "base/bits.h"
#include "rooms.h"
#include "search/offer.h"
#include "verdicts.h"

enum { MOST_PARTS = 1 << MOST_COUNTED_ORDER };

// What the sieve's floats can be off by for each cell, in a sum of at most 1.
static const double FLOAT_ERROR = 2e-6;
// (x + e)^2 <= (1 + k) x^2 + (1 + 1 / k) e^2 for any k > 0. This is k.
static const double SLOPE_MARGIN = 0.004;

// `error` is that of a lead, and `float_error` that of a share of the weight.
static void set_partial_test(sieve_test *test, const counter *count,
                             const scorer *score, double strength, double error,
                             double float_error) {
  const double total = score->total.weight;
  const double factor = score->covariates->factor * count->y.lead_scale;
  // A lower slope only passes more, and this one fits in a float.
  const double root = strength > PARTIAL_STEP && factor > 0
                          ? fmin((strength - PARTIAL_STEP) / factor, 1e15)
                          : 0;
  const double slope = root * root / (1 + SLOPE_MARGIN);
  test->slope = (float)slope;
  test->slack =
      (float)(slope * room_error(count, score) + error * error / SLOPE_MARGIN);
  // A rule without rows scores 0.
  const double least = root > 0 ? score->least_spread : 0;
  test->floor = (float)(least / total / total - count->y.weight_error / total -
                        float_error);
}

static sieve_test test_for_cutoff(const counter *count, const worker *self) {
  const scorer *score = &self->run->score;
  const count_outcome *y = &count->y;
  const double total = score->total.weight;
  const double float_error = FLOAT_ERROR * (1 << (count->order - 2));
  const double error = y->lead_error / y->lead_scale + float_error;
  const double strength = self->best->cutoff.strength;

  sieve_test test = {.lead_offset = (float)(-score->offset / y->lead_scale)};
  for (int i = 0; i < CHANNELS; i++) {
    const tally unit = y->unit[i];
    test.weight[i] = (float)(unit.weight / total);
    test.lead[i] =
        (float)((unit.signal - score->slope * unit.weight) / y->lead_scale);
  }
  if (score->covariates != NULL) {
    set_partial_test(&test, count, score, strength, error, float_error);
    return test;
  }
  const double least = lead_needed(score, strength, 0) / y->lead_scale - error;
  test.floor = (float)(least > 0 ? least * least : 0);
  if (score->kind == SCORE_CORRELATION) {
    const double root =
        lead_needed(score, strength, total * total) / y->lead_scale;
    const double slope = root > 0 ? root * root / (1 + SLOPE_MARGIN) : 0;
    test.slope = (float)slope;
    test.slack = (float)(slope * (y->weight_error / total + float_error) +
                         error * error / SLOPE_MARGIN);
  }
  return test;
}

// The rows of a set of slots, in parts: bit i of a part's number says whether
// slot i holds.
typedef struct {
  int order;
  int32_t literal[MOST_COUNTED_ORDER];
  tally part[MOST_PARTS];
  tally total;
} slot_set;

static tally tally_from(const count_outcome *y, double first, double second) {
  return (tally){first * y->unit[0].weight + second * y->unit[1].weight,
                 first * y->unit[0].signal + second * y->unit[1].signal};
}

static void read_parts(const counter *count, const cell_sums *cells, int b,
                       int c, size_t at, slot_set *set) {
  const count_outcome *y = &count->y;
  const int cell_count = 1 << (set->order - 2);
  set->literal[set->order - 2] = count->layout->literal[b];
  set->literal[set->order - 1] = count->layout->literal[c];
  for (int i = 0; i < cell_count; i++) {
    const cell_sums *cell = cells + i;
    const tally all = tally_from(y, cell->total[0], cell->total[1]);
    const tally all_b = tally_from(y, cell->singles[0][b], cell->singles[1][b]);
    const tally all_c = tally_from(y, cell->singles[0][c], cell->singles[1][c]);
    const tally both = tally_from(y, cell->pairs[0][at], cell->pairs[1][at]);
    const tally only_c = tally_without(all_c, both);
    set->part[i] = tally_without(tally_without(all, all_b), only_c);
    set->part[i + cell_count] = tally_without(all_b, both);
    set->part[i + 2 * cell_count] = only_c;
    set->part[i + 3 * cell_count] = both;
  }
}

static bool is_rounded(const count_outcome *y) {
  return y->weight_error > 0 || y->lead_error > 0;
}

typedef struct {
  double low;
  double high;
} strength_range;

static strength_range range_of(const counter *count, const scorer *score,
                               const slot_set *set, tally rows) {
  const count_outcome *y = &count->y;
  if (!is_rounded(y)) {
    const double strength = strength_of(score, rows);
    return (strength_range){strength, strength};
  }
  // The side with less weight has less error.
  if (2 * rows.weight > set->total.weight) {
    rows = tally_without(set->total, rows);
  }
  const double of_side =
      y->lead_error_a_weight * (rows.weight + y->weight_error);
  const double error = 4 + (of_side < y->lead_error ? of_side : y->lead_error);
  const double lead = fabs(lead_of(score, rows));
  const double spread = spread_of(score, rows.weight);
  const double spread_error = y->weight_error * score->total.weight;
  const double low = strength_bound(score, lead - error, spread + spread_error);
  return (strength_range){
      low * (1 - 1e-9),
      strength_bound(score, lead + error, spread - spread_error)};
}

// A quick test, without roots or divisions, that rules out most rules.
static bool passes(const sieve_test *test, const counter *count,
                   const scorer *score, tally rows) {
  const double lead = lead_of(score, rows) * (1 / count->y.lead_scale);
  const double weight = rows.weight * (1 / score->total.weight);
  return lead * lead >= test->floor &&
         lead * lead + test->slack >= test->slope * weight * (1 - weight);
}

// The rows where an odd number of the slots in `slots` hold.
static tally odd_rows(const slot_set *set, unsigned slots) {
  tally rows = {0, 0};
  for (unsigned part = 1; part < 1U << set->order; part++) {
    if (__builtin_parity(part & slots)) {
      rows = tally_sum(rows, set->part[part]);
    }
  }
  return rows;
}

static rule rule_of_part(worker *self, const slot_set *set, int part) {
  for (int i = 0; i < set->order; i++) {
    self->draft[i] = set->literal[i] ^ (part >= 0 && !(part >> i & 1));
  }
  return (rule){part < 0 ? BASIS_XOR : BASIS_AND, set->order, self->draft};
}

static bool is_searched_part(const search_request *request, const slot_set *set,
                             int part) {
  int negated = 0;
  for (int i = 0; i < set->order; i++) {
    negated += literal_negated(set->literal[i]) == (part >> i & 1);
  }
  return is_searched(request, set->order, negated);
}

// Rules that point the wrong way never raise the cutoff, so there may be very
// many above it. This spares them an offer.
static bool points_away(const counter *count, const search *run, tally rows) {
  const double lead = lead_of(&run->score, rows);
  return run->score.kind != SCORE_AGREEMENT &&
         conjunction_direction(run->request) * lead < -count->y.lead_error - 4;
}

// Offers the AND that is one part, or with `part` below 0 the XOR.
static void examine(const counter *count, worker *self, const slot_set *set,
                    int part, tally rows) {
  const scorer *score = &self->run->score;
  const unsigned all_slots = (1U << set->order) - 1;
  const double high = range_of(count, score, set, rows).high;
  if (!may_enter(self, high, set->order) ||
      (count->y.weight_error == 0 && !has_support(score, rows))) {
    return;
  }
  const rule r = rule_of_part(self, set, part);
  if (pool_outranks_columns(&self->run->best, r, high)) {
    return;
  }
  for (int i = 0; !self->run->request->redundant && i < set->order; i++) {
    const tally shorter = part < 0 ? odd_rows(set, all_slots ^ 1U << i)
                                   : tally_sum(rows, set->part[part ^ 1 << i]);
    // No weight is rounded to zero, so equal weights here mean the same rows.
    if ((part >= 0 && shorter.weight == rows.weight) ||
        range_of(count, score, set, shorter).low >= high) {
      return;
    }
  }
  if (is_rounded(&count->y)) {
    offer_rule(self, r);
  } else {
    offer(self, r, rows, true);
  }
}

// The AND that is one part, or with `part` below 0 the XOR, by the partial
// score. Only offer() can tell how its shorter rules do.
static void examine_partial(const counter *count, worker *self,
                            const slot_set *set, int part, tally rows,
                            double room) {
  const scorer *score = &self->run->score;
  const bool has_exact_weight = count->y.weight_error == 0;
  const double lead = fabs(lead_of(score, rows)) + count->y.lead_error + 4;
  const bool is_constant = rows.weight == 0 || rows.weight == set->total.weight;
  double high = is_constant ? 0 : INFINITY;
  if (!is_constant && room > 0) {
    high = lead * score->covariates->factor / sqrt(room) + PARTIAL_STEP;
  }
  if (!may_enter(self, high, set->order) ||
      (has_exact_weight && !has_support(score, rows))) {
    return;
  }
  const bool needs_gain = part >= 0 && !self->run->request->redundant;
  for (int i = 0; needs_gain && i < set->order; i++) {
    if (set->part[part ^ 1 << i].weight == 0) {
      return;
    }
  }
  const rule r = rule_of_part(self, set, part);
  if (!pool_outranks_columns(&self->run->best, r, high)) {
    offer_rule(self, r);
  }
}

// The set's first room is at `rooms`.
static void examine_partial_set(const counter *count, worker *self,
                                const sieve_job *job, const slot_set *set,
                                const float *rooms) {
  const size_t stride = job->rooms.stride;
  const int cells = job->cell_count;
  const double error = room_error(count, &self->run->score);
  for (int part = 0; job->conjunctions && part < 4 * cells; part++) {
    const size_t line = (size_t)(4 * (part % cells)) + (size_t)(part / cells);
    if (is_searched_part(self->run->request, set, part)) {
      examine_partial(count, self, set, part, set->part[part],
                      rooms[line * stride] - error);
    }
  }
  if (job->parities) {
    examine_partial(count, self, set, -1,
                    odd_rows(set, 4 * (unsigned)cells - 1),
                    rooms[4 * (size_t)cells * stride] - error);
  }
}

static void examine_set(const counter *count, worker *self,
                        const sieve_job *job, const slot_set *set) {
  const search_request *request = self->run->request;
  const scorer *score = &self->run->score;
  const int all_slots = (1 << set->order) - 1;
  for (int part = 0; job->conjunctions && part <= all_slots; part++) {
    if (passes(&job->test, count, score, set->part[part]) &&
        !points_away(count, self->run, set->part[part]) &&
        is_searched_part(request, set, part)) {
      examine(count, self, set, part, set->part[part]);
    }
  }
  if (job->parities) {
    const tally rows = odd_rows(set, (unsigned)all_slots);
    if (passes(&job->test, count, score, rows)) {
      examine(count, self, set, -1, rows);
    }
  }
}

int score_block(const counter *count, worker *self, const count_place *at) {
  const count_scratch *scratch = count->scratch + self->number;
  const pair_block block = at->block;
  const size_t width = (size_t)(block.end_c - block.first_c);
  sieve_job job = {.cells = scratch->cells,
                   .cell_count = 1 << (count->order - 2),
                   .block = block,
                   .conjunctions = searches_conjunctions(self->run->request),
                   .parities = self->run->request->basis[BASIS_XOR],
                   .passed = scratch->passed,
                   .rooms = block_rooms(count, self, block)};
  const kernel_set *kernels = self->run->data->kernels;
  const bool is_partial = self->run->score.covariates != NULL;
  slot_set set = {.order = count->order};
  set.total =
      tally_from(&count->y, count->y.whole.total[0], count->y.whole.total[1]);
  for (int i = 0; i < count->order - 2; i++) {
    set.literal[i] = count->layout->literal[at->prefix[i]];
  }

  double cutoff = NAN;
  for (int b = block.first_b; b < block.end_b; b++) {
    if (self->best->cutoff.strength != cutoff) {
      cutoff = self->best->cutoff.strength;
      job.test = test_for_cutoff(count, self);
    }
    (is_partial ? kernels->sieve_partial : kernels->sieve)(&job, b);
    const size_t start = (size_t)(b - block.first_b) * width;
    for (size_t w = 0; w < width / 64; w++) {
      for (uint64_t word = job.passed[w]; word != 0; word &= word - 1) {
        const size_t column = 64 * w + bits_lowest(word);
        const int c = block.first_c + (int)column;
        if (c > b && c < count->layout->slots) {
          read_parts(count, scratch->cells, b, c, start + column, &set);
          if (is_partial) {
            examine_partial_set(
                count, self, &job, &set,
                rooms_at(job.rooms, job.cell_count, b - block.first_b, column));
          } else {
            examine_set(count, self, &job, &set);
          }
        }
      }
    }
    if (self->run->request->verdicts.count > 0) {
      score_verdicts(count, self, at, b);
    }
    if (self->work >= self->most_work) {
      return b + 1;
    }
  }
  return block.end_b;
}
