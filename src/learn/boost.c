// A rule with the weighted error e gets the vote log((1 - e) / e) / 2, and the
// rows that it gets wrong then gain weight by the factor (1 - e) / e.
//
// A row's weight is its case weight times an emphasis that is kept to a fixed
// number of binary places. So whole case weights add up exactly, and break ties
// as repeated rows do. No logarithm feeds back into the weights, since
// libraries round it differently.
#include "boost.h"

#include <math.h>
#include <string.h>

#include "base/bits.h"
#include "search/rounding.h"

enum { MOST_SEEDS = 100 };

static const double EMPHASIS_UNIT = 0x1p-26;
static const double MOST_EMPHASIS = 1e200;
// Below these, an agreement is only rounding error.
static const double LEAST_EDGE = 1e-6;
static const double LEAST_COVARIANCE = 1e-12;

typedef struct {
  const boost_task *task;
  boost_model *model;
  size_t rows;
  double *target; // the classes, or the residuals
  double *emphasis;
  double *weight;
  double *sample; // how often each row was drawn
  double *drawn;
  double *running; // total of the weights, up to each row
  double votes;    // the sum of their sizes
  // The round's rule.
  rule best;
  double score;
  int32_t *literal;
  uint64_t *holds;
  uint64_t *all_rows;
  uint64_t *scratch;
} booster;

static double case_weight(const booster *b, size_t row) {
  return b->task->weights != NULL ? b->task->weights[row] : 1;
}

static bool booster_init(booster *b, const boost_task *task,
                         boost_model *model) {
  arena *memory = task->data->memory;
  const size_t rows = task->data->conditions.rows;
  const size_t words = bits_words(rows);
  double *numbers =
      arena_alloc(memory, (task->draw ? 6 : 3) * rows, sizeof *numbers);
  uint64_t *sets =
      arena_alloc(memory, (2 + RULE_SCRATCH_SETS) * words, sizeof *sets);
  int32_t *literal =
      arena_alloc(memory, (size_t)task->request.max_order, sizeof *literal);
  *model = (boost_model){
      .rules = arena_alloc(memory, task->rounds, sizeof(rule)),
      .coefficient = arena_alloc(memory, task->rounds, sizeof(double)),
      .support = arena_alloc(memory, task->rounds, sizeof(double)),
      .exact_order = task->request.max_order};
  if (numbers == NULL || sets == NULL || literal == NULL ||
      model->rules == NULL || model->coefficient == NULL ||
      model->support == NULL) {
    return false;
  }
  *b = (booster){.task = task,
                 .model = model,
                 .rows = rows,
                 .target = numbers,
                 .emphasis = numbers + rows,
                 .weight = numbers + 2 * rows,
                 .literal = literal,
                 .holds = sets,
                 .all_rows = sets + words,
                 .scratch = sets + 2 * words};
  if (task->draw != NULL) {
    b->sample = numbers + 3 * rows;
    b->drawn = numbers + 4 * rows;
    b->running = numbers + 5 * rows;
  }
  bits_fill(b->all_rows, rows);
  for (size_t row = 0; row < rows; row++) {
    b->target[row] = task->y[row];
    b->emphasis[row] = 1;
    b->weight[row] = case_weight(b, row);
  }
  return true;
}

// Draws as many rows as there are, with replacement, by their weights.
static void draw_sample(const booster *b) {
  double total = 0;
  for (size_t row = 0; row < b->rows; row++) {
    total += b->weight[row];
    b->running[row] = total;
    b->sample[row] = 0;
  }
  b->task->draw(b->drawn, b->rows);
  for (size_t i = 0; i < b->rows; i++) {
    const double point = b->drawn[i] * total;
    size_t low = 0;
    size_t high = b->rows - 1;
    while (low < high) {
      const size_t middle = low + (high - low) / 2;
      if (b->running[middle] > point) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    b->sample[low]++;
  }
}

static void record_stop(boost_model *model, const search_result *result,
                        stop_reason reason) {
  if (model->stop == STOP_NONE) {
    model->stop = reason;
  }
  if (result->exact_order < model->exact_order) {
    model->exact_order = result->exact_order;
  }
  model->bound = fmax(model->bound, result->bound);
}

// Sets the round's rule, its score and its rows.
static bool find_rule(booster *b, meter *spent) {
  const search_data *data = b->task->data;
  search_request request = b->task->request;
  const size_t known = b->model->count;
  request.seed_count = known < MOST_SEEDS ? known : MOST_SEEDS;
  request.seeds = b->model->rules + (known - request.seed_count);
  search_result result;
  if (!search_run(data, &request, b->target, b->sample ? b->sample : b->weight,
                  spent, &result) ||
      result.count == 0) {
    return false;
  }
  if (!result.exact) {
    record_stop(b->model, &result, spent->stop);
  }
  const rule found = result.found->rule;
  for (int i = 0; i < found.order; i++) {
    b->literal[i] = found.literal[i];
  }
  b->best = (rule){found.basis, found.order, b->literal};
  b->score = result.found->score;
  search_release(data, &result);
  rule_rows_among(&data->conditions, data->kernels, b->best, b->all_rows,
                  b->holds, b->scratch);
  return true;
}

// The case weight and its product with the target, where the rule is false and
// where it is true.
static void tally_sides(const booster *b, tally *side) {
  side[0] = side[1] = (tally){0, 0};
  for (size_t row = 0; row < b->rows; row++) {
    tally *own = side + bits_get(b->holds, row);
    own->weight += case_weight(b, row);
    own->signal += product(case_weight(b, row), b->target[row]);
  }
}

static bool is_same_rule(rule a, rule b) {
  return a.basis == b.basis && a.order == b.order &&
         memcmp(a.literal, b.literal, (size_t)a.order * sizeof *a.literal) == 0;
}

static bool add_rule(const booster *b, double if_false, double if_true) {
  boost_model *model = b->model;
  size_t at = 0;
  while (at < model->count && !is_same_rule(model->rules[at], b->best)) {
    at++;
  }
  if (at == model->count) {
    const size_t order = (size_t)b->best.order;
    int32_t *literal =
        arena_alloc(b->task->data->memory, order, sizeof *literal);
    if (literal == NULL) {
      return false;
    }
    memcpy(literal, b->literal, order * sizeof *literal);
    tally side[2];
    tally_sides(b, side);
    model->rules[at] = (rule){b->best.basis, b->best.order, literal};
    model->support[at] = side[1].weight / (side[0].weight + side[1].weight);
    model->count++;
  }
  model->intercept += if_false;
  model->coefficient[at] += if_true - if_false;
  model->rounds++;
  return true;
}

// A rule with a negative score votes as its opposite.
static bool is_wrong(const booster *b, size_t row) {
  return (bits_get(b->holds, row) == (b->score > 0)) != (b->target[row] > 0);
}

// The share of `weights` on the rows that the rule gets wrong.
static double error_under(const booster *b, const double *weights) {
  double side[2] = {0, 0};
  for (size_t row = 0; row < b->rows; row++) {
    side[is_wrong(b, row)] += weights[row];
  }
  return side[1] / (side[0] + side[1]);
}

// Keeps the mean emphasis at 1, and every row's above 0.
static void emphasise(const booster *b, double odds, double error) {
  const double growth = 1 - error + product(error, odds);
  const double factor[] = {1 / growth, odds / growth};
  for (size_t row = 0; row < b->rows; row++) {
    const double raised =
        fmin(b->emphasis[row] * factor[is_wrong(b, row)], MOST_EMPHASIS);
    b->emphasis[row] = fmax(1, round(raised / EMPHASIS_UNIT)) * EMPHASIS_UNIT;
    b->weight[row] = case_weight(b, row) * b->emphasis[row];
  }
}

typedef enum { ROUND_DONE, ROUND_LAST, ROUND_NO_MEMORY } round_end;

static round_end vote_round(booster *b) {
  if (fabs(b->score) < LEAST_EDGE) {
    // Another sample may do better; the same weights would not.
    return b->sample != NULL ? ROUND_DONE : ROUND_LAST;
  }
  const double on_all = error_under(b, b->weight);
  const double seen = b->sample != NULL ? error_under(b, b->sample) : on_all;
  const double error =
      seen > 0 ? fmax(seen, 1 / MOST_EMPHASIS) : b->task->least_error;
  const double odds = (1 - error) / error;
  // A perfect rule outvotes all the earlier ones.
  const double size = log(odds) / 2 + (on_all == 0 ? b->votes : 0);
  const double vote = copysign(size, b->score);
  if (!add_rule(b, -vote, vote)) {
    return ROUND_NO_MEMORY;
  }
  b->votes += size;
  emphasise(b, odds, on_all);
  return on_all == 0 ? ROUND_LAST : ROUND_DONE;
}

// Takes from the residuals their mean on each side of the rule.
static void remove_means(const booster *b, double *mean) {
  tally side[2];
  tally_sides(b, side);
  for (int i = 0; i < 2; i++) {
    mean[i] = side[i].weight > 0 ? side[i].signal / side[i].weight : 0;
  }
  for (size_t row = 0; row < b->rows; row++) {
    b->target[row] -= mean[bits_get(b->holds, row)];
  }
}

static round_end residual_round(const booster *b) {
  if (fabs(b->score) < LEAST_COVARIANCE) {
    return ROUND_LAST;
  }
  double mean[2];
  remove_means(b, mean);
  return add_rule(b, mean[0], mean[1]) ? ROUND_DONE : ROUND_NO_MEMORY;
}

bool boost_fit(const boost_task *task, boost_budget *budget,
               boost_model *model) {
  booster b;
  if (!booster_init(&b, task, model)) {
    return false;
  }
  if (!task->has_classes) {
    // Before the first search, the rule holds nowhere.
    double mean[2];
    remove_means(&b, mean);
    model->intercept = mean[0];
  }
  const double left_after = budget->rounds_left - (double)task->rounds;
  round_end end = ROUND_DONE;
  for (size_t i = 0; i < task->rounds && end == ROUND_DONE; i++) {
    meter_share(&budget->spent, budget->rounds_left);
    meter_tick(&budget->spent);
    if (b.sample != NULL) {
      draw_sample(&b);
    }
    if (!find_rule(&b, &budget->spent)) {
      return false;
    }
    end = task->has_classes ? vote_round(&b) : residual_round(&b);
    budget->rounds_left--;
  }
  budget->rounds_left = left_after;
  arena_free(task->data->memory, b.target);
  return end != ROUND_NO_MEMORY;
}
