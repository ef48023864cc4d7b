#include "verdicts.h"

#include <math.h>

#include "block.h"
#include "rooms.h"
#include "search/offer.h"

enum { MOST_PARTS = 1 << MOST_TABLED_ORDER };

// More than the rounding of doubles can add to a lead, over all the parts.
static const double LEAD_SLACK = 4.0 * MOST_PARTS;

// The verdicts of one order, and a set of slots. Bit i of a part's number says
// whether slot i holds, and bit i of a pattern whether it is negated.
struct verdict_job {
  const counter *count;
  worker *self;
  const int *table;
  int tables;
  int order;
  int32_t literal[MOST_TABLED_ORDER];
  int b;
  int c;
  size_t pair; // its place in the block
  int first_pattern;
  int end_pattern;
  tally part[MOST_PARTS];
  tally by_count[MOST_PARTS][MOST_TABLED_ORDER + 1]; // for each pattern
  float room[TABLE_COUNT][MOST_PARTS];               // for each table
};

// Gives how many have this order, and the `first` of their tables.
static int tables_of_order(const search *run, int order, const int **first) {
  const verdict_list *verdicts = &run->request->verdicts;
  int tables = 0;
  for (int i = verdicts->count - 1; i >= 0; i--) {
    if (verdicts->order[i] == order) {
      *first = verdicts->table + i;
      tables++;
    }
  }
  return tables;
}

static double bound_work(int order) {
  return 5.0 * (1 << order);
}

static double pattern_work(const search *run, int order, int tables) {
  const double each = order * order / 4.0 + 6 * tables;
  const double passes = 1 + (double)run->covariates.columns / CHANNELS;
  return passes * (run->request->negations ? each * (1 << order) : each);
}

double verdict_work(const search *run, int order) {
  // The share of the sets that pass the bound, which the partial score lacks.
  const double passing = run->covariates.columns > 0 ? 1 : 0.25;
  const int *table = NULL;
  const int tables = tables_of_order(run, order, &table);
  double sets = tables > 0;
  for (int i = 0; i < order; i++) {
    sets = sets * (run->data->layout.slots - i) / (i + 1);
  }
  return sets *
         (bound_work(order) + passing * pattern_work(run, order, tables));
}

size_t scratch_count(const search *run) {
  const int passes =
      run->request->verdicts.count > 0 ? run->covariates.columns / CHANNELS : 0;
  return (size_t)(1 + passes) * (size_t)run->data->threads;
}

static count_scratch *pass_scratch(const counter *count, const search *run,
                                   int pass) {
  return count->scratch + (size_t)(pass + 1) * (size_t)run->data->threads;
}

void sum_verdict_covariates(const counter *count, worker *self,
                            const count_place *at) {
  const int *table = NULL;
  if (tables_of_order(self->run, count->order, &table) == 0) {
    return;
  }
  counter pass = *count;
  pass.pass_count = 0;
  for (int i = 0; i < count->pass_count; i++) {
    pass.y = count->passes[i];
    pass.scratch = pass_scratch(count, self->run, i);
    count_scratch *own = pass.scratch + self->number;
    if (own->order != count->order &&
        !count_scratch_init(own, &pass, self->run)) {
      self->out_of_memory = true;
      return;
    }
    list_cell_rows(&pass, self, at);
    sum_block(&pass, self, at);
  }
}

// `unit` is what 1 stands for in each channel.
static void read_parts(verdict_job *job, const count_scratch *by_thread,
                       const tally unit[CHANNELS]) {
  const cell_sums *cell = by_thread[job->self->number].cells;
  const int cells = 1 << (job->order - 2);
  for (int i = 0; i < cells; i++, cell++) {
    double sums[CHANNELS][4];
    for (int k = 0; k < CHANNELS; k++) {
      sums[k][3] = cell->pairs[k][job->pair];
      sums[k][2] = cell->singles[k][job->c] - sums[k][3];
      sums[k][1] = cell->singles[k][job->b] - sums[k][3];
      sums[k][0] = cell->total[k] - sums[k][1] - sums[k][2] - sums[k][3];
    }
    for (int q = 0; q < 4; q++) {
      job->part[i + q * cells] =
          (tally){sums[0][q] * unit[0].weight + sums[1][q] * unit[1].weight,
                  sums[0][q] * unit[0].signal + sums[1][q] * unit[1].signal};
    }
  }
}

// No union of parts is stronger. For a correlation that is by Cauchy and
// Schwarz, and is loosest at the least spread; else it takes the parts whose
// leads have one sign.
static double union_bound(const verdict_job *job) {
  const scorer *score = &job->self->run->score;
  const count_outcome *y = &job->count->y;
  const double error = y->lead_error + LEAD_SLACK;
  double all = 0;
  double sizes = 0;
  double squares = 0;
  for (int p = 0; p < 1 << job->order; p++) {
    const tally rows = job->part[p];
    const double lead = rows.signal - score->slope * rows.weight;
    all += lead;
    sizes += fabs(lead);
    squares += lead * lead / (rows.weight > 1 ? rows.weight : 1);
  }
  if (score->kind != SCORE_CORRELATION) {
    const double lead = sizes / 2 + fabs(all / 2 - score->offset);
    return strength_bound(score, lead + error, 0);
  }
  const double total = score->total.weight;
  const double spread =
      score->least_spread + y->weight_error * (total + y->weight_error);
  return strength_bound(score, sqrt(squares * spread / total) + error, 0);
}

// One slot at a time, its bit turns from a part's into a pattern's.
static void count_all_patterns(verdict_job *job) {
  const int parts = 1 << job->order;
  for (int p = 0; p < parts; p++) {
    job->by_count[p][0] = job->part[p];
  }
  for (int i = 0; i < job->order; i++) {
    const int bit = 1 << i;
    for (int p = 0; p < parts; p = ((p | bit) + 1) & ~bit) {
      tally *plain = job->by_count[p];
      tally *negated = job->by_count[p | bit];
      plain[i + 1] = negated[i];
      negated[i + 1] = plain[i];
      for (int k = i; k > 0; k--) {
        plain[k] = tally_sum(plain[k], negated[k - 1]);
        negated[k] = tally_sum(negated[k], plain[k - 1]);
      }
    }
  }
}

// Without negations, the one pattern undoes those of the slots.
static void count_patterns(verdict_job *job) {
  if (job->self->run->request->negations) {
    job->first_pattern = 0;
    job->end_pattern = 1 << job->order;
    count_all_patterns(job);
    return;
  }
  int pattern = 0;
  for (int i = 0; i < job->order; i++) {
    pattern |= literal_negated(job->literal[i]) << i;
  }
  job->first_pattern = pattern;
  job->end_pattern = pattern + 1;
  tally *sums = job->by_count[pattern];
  for (int k = 0; k <= job->order; k++) {
    sums[k] = (tally){0, 0};
  }
  for (int p = 0; p < 1 << job->order; p++) {
    const int k = __builtin_popcount((unsigned)(p ^ pattern));
    sums[k] = tally_sum(sums[k], job->part[p]);
  }
}

static tally verdict_rows(const verdict_job *job, int table, int pattern) {
  tally rows = {0, 0};
  for (unsigned left = (unsigned)job->table[table]; left != 0;
       left &= left - 1) {
    rows = tally_sum(rows, job->by_count[pattern][__builtin_ctz(left)]);
  }
  return rows;
}

// As the kernels do for ANDs: a tally here holds the sums of two covariates.
static void find_rooms(verdict_job *job) {
  const counter *count = job->count;
  for (int i = 0; i < count->pass_count; i++) {
    const channel *source = count->passes[i].channel;
    const tally unit[CHANNELS] = {{source[0].unit / COVARIATE_TOTAL, 0},
                                  {0, source[1].unit / COVARIATE_TOTAL}};
    read_parts(job, pass_scratch(count, job->self->run, i), unit);
    count_patterns(job);
    for (int t = 0; t < job->tables; t++) {
      for (int s = job->first_pattern; s < job->end_pattern; s++) {
        const tally sums = verdict_rows(job, t, s);
        const double before = i == 0 ? sums.weight : job->room[t][s];
        job->room[t][s] = (float)(before - sums.weight * sums.weight -
                                  sums.signal * sums.signal);
      }
    }
  }
}

// `high` is the most that the rule's strength can be.
static void examine(const verdict_job *job, int table, int pattern, tally rows,
                    double high) {
  worker *self = job->self;
  const count_outcome *y = &job->count->y;
  if (!may_enter(self, high, job->order) ||
      (y->weight_error == 0 && !has_support(&self->run->score, rows))) {
    return;
  }
  for (int i = 0; i < job->order; i++) {
    self->draft[i] = job->literal[i] ^ (pattern >> i & 1);
  }
  const rule r = {tabled_basis(job->table[table]), job->order, self->draft};
  self->work += 40;
  if (pool_outranks_columns(&self->run->best, r, high)) {
    return;
  }
  if (y->weight_error > 0 || y->lead_error > 0) {
    offer_rule(self, r);
  } else {
    offer(self, r, rows, false);
  }
}

// A test without roots or divisions rules out most of them.
static void examine_all(const verdict_job *job) {
  const scorer *score = &job->self->run->score;
  const count_outcome *y = &job->count->y;
  const double cutoff = job->self->best->cutoff.strength;
  const double total = score->total.weight;
  const double least = lead_needed(score, cutoff, 0);
  const double root =
      score->kind == SCORE_CORRELATION
          ? fmax(lead_needed(score, cutoff, total * total), 0) / total
          : 0;
  for (int t = 0; t < job->tables; t++) {
    for (int s = job->first_pattern; s < job->end_pattern; s++) {
      const tally rows = verdict_rows(job, t, s);
      const double lead =
          fabs(lead_of(score, rows)) + y->lead_error + LEAD_SLACK;
      const double spread = spread_of(score, rows.weight) -
                            y->weight_error * (total + y->weight_error);
      if (lead >= least && lead * lead >= root * root * spread) {
        examine(job, t, s, rows, strength_bound(score, lead, spread));
      }
    }
  }
}

static void examine_all_partial(const verdict_job *job) {
  const scorer *score = &job->self->run->score;
  const double error = room_error(job->count, score);
  const double least = fmax(job->self->best->cutoff.strength - PARTIAL_STEP, 0);
  for (int t = 0; t < job->tables; t++) {
    for (int s = job->first_pattern; s < job->end_pattern; s++) {
      const tally rows = verdict_rows(job, t, s);
      const double lead =
          fabs(lead_of(score, rows)) + job->count->y.lead_error + LEAD_SLACK;
      const double top = lead * score->covariates->factor;
      const double room = job->room[t][s] - error;
      if (top * top >= least * least * room) {
        examine(job, t, s, rows,
                room > 0 ? top / sqrt(room) + PARTIAL_STEP : INFINITY);
      }
    }
  }
}

static void score_set(verdict_job *job) {
  worker *self = job->self;
  const bool is_partial = self->run->score.covariates != NULL;
  if (is_partial) {
    find_rooms(job);
  }
  read_parts(job, job->count->scratch, job->count->y.unit);
  self->work += bound_work(job->order);
  if (!is_partial && !may_enter(self, union_bound(job), job->order)) {
    return;
  }
  self->work += pattern_work(self->run, job->order, job->tables);
  count_patterns(job);
  (is_partial ? examine_all_partial : examine_all)(job);
}

void score_verdicts(const counter *count, worker *self, const count_place *at,
                    int b) {
  count_scratch *scratch = count->scratch + self->number;
  if (scratch->verdicts == NULL) {
    scratch->verdicts =
        arena_alloc(self->run->data->memory, 1, sizeof(verdict_job));
  }
  verdict_job *job = scratch->verdicts;
  if (job == NULL || self->out_of_memory) {
    self->out_of_memory = true;
    return;
  }
  job->tables = tables_of_order(self->run, count->order, &job->table);
  if (job->tables == 0) {
    return;
  }
  const count_layout *layout = count->layout;
  const pair_block block = at->block;
  const int order = count->order;
  job->count = count;
  job->self = self;
  job->order = order;
  job->b = b;
  for (int i = 0; i < order - 2; i++) {
    job->literal[i] = layout->literal[at->prefix[i]];
  }
  job->literal[order - 2] = layout->literal[b];
  const size_t line =
      (size_t)(b - block.first_b) * (size_t)(block.end_c - block.first_c);
  const int end = block.end_c < layout->slots ? block.end_c : layout->slots;
  for (job->c = b < block.first_c ? block.first_c : b + 1; job->c < end;
       job->c++) {
    job->literal[order - 1] = layout->literal[job->c];
    job->pair = line + (size_t)(job->c - block.first_c);
    score_set(job);
  }
}
