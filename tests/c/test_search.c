// Runs the search on random problems, down every path and under every limit, so
// that the sanitizers see it all. Its strengths must be those of brute force.
#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/bits.h"
#include "search/run/search.h"

enum { MOST_ROWS = 300, MOST_CONDITIONS = 140, MOST_TOP = 40 };

static uint64_t state = 0;

static int below(int limit) {
  return (int)(bits_mix(++state * 0x2545f4914f6cdd1d) % (uint64_t)limit);
}

typedef struct {
  condition_set set;
  bool holds[MOST_CONDITIONS][MOST_ROWS];
  double y[MOST_ROWS];
  double weights[MOST_ROWS];
} problem;

// Half of the conditions are nested in the one before, as thresholds are.
static void fill_conditions(problem *p, int32_t *column) {
  for (int c = 0; c < p->set.count; c++) {
    const bool is_nested = c > 0 && below(2);
    const int chance = 1 + below(9);
    column[c] = c == 0 ? 1 : column[c - 1] + !is_nested;
    for (size_t row = 0; row < p->set.rows; row++) {
      p->holds[c][row] =
          below(10) < chance && (!is_nested || p->holds[c - 1][row]);
    }
  }
}

static void pack(problem *p, arena *memory) {
  const size_t count = (size_t)p->set.count;
  uint64_t *bits = arena_alloc(memory, count * p->set.words, sizeof *bits);
  double *start = arena_alloc(memory, count + 1, sizeof *start);
  int32_t *rows = arena_alloc(memory, count * p->set.rows, sizeof *rows);
  int32_t *flipped = arena_alloc(memory, count, sizeof *flipped);
  for (size_t c = 0; c < count; c++) {
    flipped[c] = below(2);
    start[c + 1] = start[c];
    for (size_t row = 0; row < p->set.rows; row++) {
      if (p->holds[c][row]) {
        bits_set(bits + c * p->set.words, row);
      }
      if (p->holds[c][row] != flipped[c]) {
        rows[(size_t)start[c + 1]++] = (int32_t)row;
      }
    }
  }
  p->set.bits = below(2) ? bits : NULL;
  p->set.start = start;
  p->set.row = rows;
  p->set.flipped = flipped;
}

static void make_problem(problem *p, int count, arena *memory) {
  const size_t rows = 2 + (size_t)below(MOST_ROWS - 1);
  int32_t *column = arena_alloc(memory, (size_t)count, sizeof *column);
  p->set = (condition_set){
      .rows = rows,
      .words = bits_words(rows),
      .count = count,
      .column = column,
      .plain_negation = arena_alloc(memory, (size_t)count, sizeof(int32_t))};
  fill_conditions(p, column);
  pack(p, memory);
  const bool has_classes = below(2);
  const int most_weight = below(2) ? 1 : 1000;
  for (size_t row = 0; row < rows; row++) {
    p->y[row] = has_classes ? 2 * below(2) - 1 : (below(1000) - 400) / 7.0;
    p->weights[row] =
        row > 0 && below(9) == 0 ? 0 : 1 + below(most_weight) / 3.0;
  }
}

static void keep_largest(double *best, size_t top, double strength) {
  for (size_t i = 0; i < top; i++) {
    const double smaller = fmin(best[i], strength);
    best[i] = fmax(best[i], strength);
    strength = smaller;
  }
}

// The agreement of every rule that adds later conditions to one of `order`,
// whose true conditions in each row are counted in `ones`.
static void brute_force(const problem *p, const search_request *request,
                        const int *ones, int order, int next, double *best) {
  for (int basis = 0; basis < BASIS_COUNT; basis++) {
    double sum = 0;
    double total = 0;
    for (size_t row = 0; row < p->set.rows; row++) {
      const bool is_true[] = {ones[row] == order, ones[row] > 0, ones[row] % 2};
      sum += p->weights[row] * (is_true[basis] ? p->y[row] : -p->y[row]);
      total += p->weights[row];
    }
    if (order < 2 ? basis == 0 : request->basis[basis]) {
      keep_largest(best, request->top, fabs(sum) / total);
    }
  }
  for (int i = 0; i < request->verdicts.count; i++) {
    double sum = 0;
    double total = 0;
    for (size_t row = 0;
         request->verdicts.order[i] == order && row < p->set.rows; row++) {
      const bool is_true = request->verdicts.table[i] >> ones[row] & 1;
      sum += p->weights[row] * (is_true ? p->y[row] : -p->y[row]);
      total += p->weights[row];
    }
    if (total > 0) {
      keep_largest(best, request->top, fabs(sum) / total);
    }
  }
  for (int c = next; c < p->set.count && order < request->max_order; c++) {
    int more[MOST_ROWS];
    for (size_t row = 0; row < p->set.rows; row++) {
      more[row] = ones[row] + p->holds[c][row];
    }
    brute_force(p, request, more, order + 1, c + 1, best);
  }
}

static search_data random_data(const problem *p, arena *memory) {
  return (search_data){
      .conditions = p->set,
      .kernels = kernels_for((machine_level)below(4)),
      .paths = {below(3), below(3), below(2), below(2), below(2), below(2)},
      .threads = machine_threads(1 + below(2)),
      .memory = memory};
}

// Fills `strengths`, with -1 past the last rule, and returns the strength above
// which they are certain. All memory must come back.
static double run(search_data data, const search_request *request,
                  const problem *p, bool is_limited, double *strengths) {
  const size_t used = data.memory->used;
  void *first_block = arena_alloc(data.memory, 1, 1);
  const bool limits_memory = is_limited && below(2);
  const double nodes = is_limited && !limits_memory ? 1 + below(300) : INFINITY;
  data.memory->limit = limits_memory ? used + (size_t)below(300000) : SIZE_MAX;
  meter spent = meter_start((meter_limits){nodes, INFINITY, INFINITY, INFINITY},
                            (meter_listener){0});
  search_prepare(&data, request->max_order, &spent);
  search_result result;
  double certain = INFINITY;
  search_trace trace = {0};
  search_request traced = *request;
  traced.trace = data.engine == ENGINE_BEST_FIRST && below(2) ? &trace : NULL;
  if (search_run(&data, &traced, p->y, p->weights, &spent, &result)) {
    assert(traced.trace == NULL || (double)trace.count == spent.nodes);
    assert(result.exact || (is_limited && spent.stop != STOP_NONE));
    certain = result.exact ? -2 : result.bound;
    for (size_t i = 0; i < request->top; i++) {
      strengths[i] = i < result.count ? fabs(result.found[i].score) : -1;
    }
    search_release(&data, &result);
  }
  assert(is_limited || certain < 0);
  data.memory->limit = SIZE_MAX;
  arena_free_since(data.memory, first_block);
  assert(data.memory->used == used);
  return certain;
}

static void check_runs(const problem *p, const search_request *request,
                       bool is_thesis, const double *expected, arena *memory) {
  for (int i = 0; i < 6; i++) {
    search_data data = random_data(p, memory);
    data.engine =
        is_thesis && below(2) ? ENGINE_BEST_FIRST : ENGINE_DEPTH_FIRST;
    double found[MOST_TOP];
    const double certain = run(data, request, p, i >= 2, found);
    for (size_t k = 0; k < request->top && expected[k] > certain + 1e-9; k++) {
      assert(fabs(found[k] - expected[k]) < 1e-9);
    }
  }
}

// For the partial score: each row's share v of the weight, and v times a
// covariate that has mean 0 and variance 1 under those shares.
static covariate_matrix random_covariates(const problem *p, arena *memory) {
  const size_t rows = p->set.rows;
  double *v = arena_alloc(memory, 2 * rows, sizeof *v);
  double *q = v + rows;
  double sums[3] = {0, 0, 0};
  for (size_t row = 0; row < rows; row++) {
    q[row] = p->holds[0][row] + below(2) * (double)row / (double)rows;
    for (int power = 0; power < 3; power++) {
      sums[power] += p->weights[row] * pow(q[row], power);
    }
  }
  const double mean = sums[1] / sums[0];
  const double variance = sums[2] / sums[0] - mean * mean;
  for (size_t row = 0; row < rows; row++) {
    v[row] = p->weights[row] / sums[0];
    q[row] = v[row] * (q[row] - mean) / sqrt(variance);
  }
  return (covariate_matrix){v, variance > 1e-3 ? 2 : 1};
}

static void check_problem(problem *p, arena *memory) {
  const bool is_wide = below(16) == 0;
  const int count = is_wide ? 60 + below(MOST_CONDITIONS - 60) : 1 + below(11);
  make_problem(p, count, memory);
  const int bases = 1 + below(7);
  search_request request = {.top = 1 + (size_t)below(MOST_TOP),
                            .basis = {bases & 1, bases & 2, bases & 4},
                            .max_order = is_wide ? 2 : count,
                            .score = SCORE_AGREEMENT,
                            .redundant = true};
  // Exactly one of 3, two or more of 4, and exactly two of 6.
  const verdict_list verdicts = {3, (const int[]){3, 4, 6},
                                 (const int[]){2, 28, 4},
                                 (const int[]){2, 2, 12, 14, 4, 4}};
  const bool has_tables = !is_wide && below(3) == 0;
  if (has_tables) {
    request.verdicts = verdicts;
  }
  double expected[MOST_TOP];
  for (int i = 0; i < MOST_TOP; i++) {
    expected[i] = -1;
  }
  brute_force(p, &request, (int[MOST_ROWS]){0}, 0, 0, expected);
  check_runs(p, &request, !is_wide && !has_tables, expected, memory);

  // For the other settings, every path must agree with the first one tried.
  request.score = (score_kind)below(3);
  if (request.score == SCORE_CORRELATION && below(2)) {
    request.covariates = random_covariates(p, memory);
  }
  request.min_order = below(3);
  request.max_order = is_wide ? 2 + (count < 80) : 1 + below(count);
  request.min_support = below(3) / 10.0;
  request.negations = below(2);
  request.direction = below(3) - 1;
  request.redundant = below(2);
  run(random_data(p, memory), &request, p, false, expected);
  check_runs(p, &request, false, expected, memory);

  // Seeds change nothing.
  const int32_t literals[] = {literal_of(0, below(2)),
                              literal_of(count - 1, false)};
  const rule seed = {(basis_kind)below(3), count > 1 ? 2 : 1, literals};
  request.seeds = &seed;
  request.seed_count = request.negations || !literal_negated(literals[0]);
  check_runs(p, &request, false, expected, memory);
}

int main(void) {
  machine_init();
  problem *p = malloc(sizeof *p);
  for (int i = 0; i < 64; i++) {
    arena memory = arena_new(SIZE_MAX);
    check_problem(p, &memory);
    arena_free_all(&memory);
  }
  free(p);
  return 0;
}
