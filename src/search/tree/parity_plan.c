#include "parity_plan.h"

#include <math.h>
#include <string.h>

#include "search/rounding.h"

// Look-ups spent on choosing one input; with more groups, a sample votes.
enum { MOST_PROBES = 1 << 16 };

// What is known of a distinct row while it stands for a group.
typedef struct {
  int32_t value;  // the number of its group's value
  int32_t joined; // the row whose group its own has joined; itself until then
} member;

typedef struct {
  parity_plan *plan;
  group_index index;
  group *groups; // `row` is a distinct row, and `value` the lead at stake
  size_t count;
  member *members;
  uint64_t *free;
  double *votes;
  int32_t *source;      // for the next merge
  uint64_t *difference; // likewise
} planner;

// The lanes get the inputs with the largest leads. Good parities mix those
// freely, so the lanes of a node tend to survive or to be pruned together.
static void choose_lane_inputs(planner *p, const search *run) {
  parity_plan *plan = p->plan;
  const int inputs = run->data->conditions.count;
  double *lead = p->votes;
  for (int i = 0; i < inputs; i++) {
    const int32_t literal = literal_of(i, false);
    const tally rows =
        rule_tally(&run->workers->rows, (rule){BASIS_XOR, 1, &literal});
    lead[i] = fabs(rows.signal - product(run->score.slope, rows.weight) -
                   run->score.offset);
  }
  for (int lane = 0; lane < plan->lane_inputs; lane++) {
    int best = 0;
    for (int i = 1; i < inputs; i++) {
      best = lead[i] > lead[best] ? i : best;
    }
    plan->input[lane] = best;
    lead[best] = -1;
  }
}

// The input whose removal merges the most lead. Where none merges any, the one
// that tells the most groups apart brings merges soonest.
static int choose_input(planner *p, int inputs, int free_inputs) {
  double *merged = p->votes;
  double *ones = p->votes + inputs;
  memset(p->votes, 0, 2 * (size_t)inputs * sizeof *p->votes);
  const size_t step = 1 + p->count * (size_t)free_inputs / MOST_PROBES;
  double voters = 0;
  for (size_t i = 0; i < p->count; i += step) {
    const group *g = p->groups + i;
    const uint64_t *pattern = pattern_of(&p->index, g->row);
    voters++;
    for (size_t w = 0; w < p->index.words; w++) {
      for (uint64_t word = pattern[w] & p->free[w]; word; word &= word - 1) {
        const size_t input = 64 * w + bits_lowest(word);
        const int32_t partner = find_partner(&p->index, g, input);
        ones[input]++;
        if (partner >= 0) {
          const double other = p->groups[partner].value;
          merged[input] += g->value < other ? g->value : other;
        }
      }
    }
  }
  int best = -1;
  for (int i = 0; i < inputs; i++) {
    if (bits_get(p->free, (size_t)i) &&
        (best < 0 || merged[i] > merged[best] ||
         (merged[i] == merged[best] &&
          fabs(2 * ones[i] - voters) < fabs(2 * ones[best] - voters)))) {
      best = i;
    }
  }
  return best;
}

static void record_merge(planner *p, merge_list *merges, int32_t kept,
                         int32_t gone) {
  const uint64_t *a = pattern_of(&p->index, kept);
  const uint64_t *b = pattern_of(&p->index, gone);
  for (size_t w = 0; w < p->index.words; w++) {
    *p->difference++ = a[w] ^ b[w];
  }
  *p->source++ = p->members[kept].value;
  *p->source++ = p->members[gone].value;
  p->members[kept].value = (int32_t)p->plan->values++;
  merges->count++;
}

// `merges` is NULL for an input of the lanes.
static void remove_input(planner *p, size_t input, merge_list *merges) {
  if (merges != NULL) {
    *merges = (merge_list){p->source, p->difference, 0, p->plan->values};
  }
  for (size_t i = 0; i < p->count; i++) {
    const group *g = p->groups + i;
    const int32_t partner = bits_get(pattern_of(&p->index, g->row), input)
                                ? find_partner(&p->index, g, input)
                                : -1;
    if (partner >= 0) {
      group *kept = p->groups + partner;
      kept->value += g->value;
      p->members[g->row].joined = kept->row;
      if (merges != NULL) {
        record_merge(p, merges, kept->row, g->row);
      }
    }
  }
  size_t left = 0;
  for (size_t i = 0; i < p->count; i++) {
    group g = p->groups[i];
    const uint64_t is_true = bits_get(pattern_of(&p->index, g.row), input);
    g.key ^= p->index.input_key[input] & (0 - is_true);
    p->groups[left] = g;
    left += p->members[g.row].joined == g.row;
  }
  p->count = left;
  bits_flip(p->free, input);
}

static uint32_t gather_bits(const uint64_t *pattern, const int32_t *input,
                            int count) {
  uint32_t bits = 0;
  for (int i = 0; i < count; i++) {
    bits |= (uint32_t)bits_get(pattern, (size_t)input[i]) << i;
  }
  return bits;
}

static void number_first_values(planner *p) {
  parity_plan *plan = p->plan;
  for (size_t i = 0; i < p->count; i++) {
    p->members[p->groups[i].row].value = (int32_t)i;
  }
  plan->first_values = p->count;
  plan->values = p->count;
  for (size_t row = 0; row < plan->rows; row++) {
    int32_t leader = (int32_t)row;
    while (p->members[leader].joined != leader) {
      leader = p->members[leader].joined;
    }
    plan->first_value[row] = p->members[leader].value;
    plan->lane_pattern[row] = (uint8_t)gather_bits(
        pattern_of(&p->index, (int32_t)row), plan->input, plan->lane_inputs);
  }
}

// The order of the free inputs is not chosen yet, so the groups are only noted.
typedef struct {
  int32_t row;
  int32_t value;
} leaf_group;

typedef struct {
  leaf_group groups[2 << MOST_LEAF_INPUTS]; // from 2^k on, for k free inputs
  size_t count[MOST_LEAF_INPUTS + 1];
} leaf_notes;

static void note_leaf(const planner *p, leaf_notes *notes, int free_inputs) {
  notes->count[free_inputs] = p->count;
  for (size_t i = 0; i < p->count; i++) {
    const int32_t row = p->groups[i].row;
    notes->groups[((size_t)1 << free_inputs) + i] =
        (leaf_group){row, p->members[row].value};
  }
}

static bool list_leaves(const planner *p, const leaf_notes *notes,
                        arena *memory) {
  parity_plan *plan = p->plan;
  const int32_t zero = (int32_t)plan->values++;
  const int32_t *end_input = plan->input + plan->lane_inputs + plan->levels;
  for (int k = 0; k <= MOST_LEAF_INPUTS && k <= plan->levels; k++) {
    const size_t size = k > 3 ? (size_t)1 << k : 8;
    int32_t *source = arena_alloc(memory, size, sizeof *source);
    uint64_t *patterns =
        arena_alloc(memory, size, plan->words * sizeof *patterns);
    if (source == NULL || patterns == NULL) {
      return false;
    }
    for (size_t i = 0; i < size; i++) {
      source[i] = zero;
    }
    for (size_t i = 0; i < notes->count[k]; i++) {
      const leaf_group g = notes->groups[((size_t)1 << k) + i];
      const uint64_t *pattern = pattern_of(&p->index, g.row);
      const size_t at = gather_bits(pattern, end_input - k, k);
      source[at] = g.value;
      memcpy(patterns + at * plan->words, pattern,
             plan->words * sizeof *pattern);
    }
    plan->leaves[k] = (leaf_list){source, patterns, k};
  }
  return true;
}

static bool start_planner(planner *p, search *run) {
  parity_plan *plan = p->plan;
  arena *memory = run->data->memory;
  const size_t inputs = (size_t)run->data->conditions.count;
  if (!group_rows(&p->index, run, &p->groups, &plan->sums, &p->count)) {
    return false;
  }
  const size_t rows = p->count;
  const size_t words = p->index.words;
  plan->rows = rows;
  plan->words = words;
  plan->input = arena_alloc(memory, inputs, sizeof *plan->input);
  plan->merges = arena_alloc(memory, inputs, sizeof *plan->merges);
  plan->first_value = arena_alloc(memory, rows, sizeof *plan->first_value);
  plan->lane_pattern = arena_alloc(memory, rows, sizeof *plan->lane_pattern);
  p->members = arena_alloc(memory, rows, sizeof *p->members);
  p->free = arena_alloc(memory, words, sizeof *p->free);
  p->votes = arena_alloc(memory, inputs, 2 * sizeof *p->votes);
  p->source = arena_alloc(memory, rows, 2 * sizeof *p->source);
  p->difference = arena_alloc(memory, rows, words * sizeof *p->difference);
  if (!plan->input || !plan->merges || !plan->first_value ||
      !plan->lane_pattern || !p->members || !p->free || !p->votes ||
      !p->source || !p->difference) {
    return false;
  }
  // From here on, rows are numbered among the distinct ones.
  for (size_t i = 0; i < rows; i++) {
    const tally sums = plan->sums[i];
    memmove(p->index.patterns + i * words,
            pattern_of(&p->index, p->groups[i].row), words * sizeof(uint64_t));
    p->groups[i].row = (int32_t)i;
    p->groups[i].value =
        fabs(sums.signal - product(run->score.slope, sums.weight));
    p->members[i].joined = (int32_t)i;
  }
  bits_fill(p->free, inputs);
  return true;
}

bool parity_plan_init(parity_plan *plan, search *run) {
  const int inputs = run->data->conditions.count;
  const int lane_inputs = inputs < LANE_INPUTS ? inputs : LANE_INPUTS;
  *plan =
      (parity_plan){.lane_inputs = lane_inputs, .levels = inputs - lane_inputs};
  planner p = {.plan = plan};
  leaf_notes *notes = arena_alloc(run->data->memory, 1, sizeof *notes);
  if (notes == NULL || !start_planner(&p, run)) {
    return false;
  }
  choose_lane_inputs(&p, run);
  for (int done = 0; done < inputs; done++) {
    if (!meter_tick(run->spent)) {
      return false;
    }
    const int level = done - lane_inputs;
    index_groups(&p.index, p.groups, p.count, p.free);
    if (level >= 0) {
      plan->input[done] = choose_input(&p, inputs, inputs - done);
    }
    remove_input(&p, (size_t)plan->input[done],
                 level >= 0 ? plan->merges + level : NULL);
    if (level == -1) {
      number_first_values(&p);
    }
    if (level >= -1 && inputs - done - 1 <= MOST_LEAF_INPUTS) {
      note_leaf(&p, notes, inputs - done - 1);
    }
  }
  run->spent->work += parity_plan_work(run);
  return list_leaves(&p, notes, run->data->memory);
}

double parity_plan_work(const search *run) {
  const double inputs = run->data->conditions.count;
  const double rows = (double)run->y.rows;
  return inputs * (8 * rows + fmin(rows * inputs / 2, MOST_PROBES));
}
