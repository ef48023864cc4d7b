// The screen of counting must lose no rule, on any kernel: a search with it
// gives what one without it gives, and in the same steps on every kernel.
#undef NDEBUG
#include <assert.h>
#include <math.h>

#include "base/bits.h"
#include "search/run/search.h"

enum { MOST_ROWS = 600, MOST_TOP = 8, PROBLEMS = 20 };

static uint64_t state = 0;

static int below(int limit) {
  return (int)(bits_mix(++state * 0x2545f4914f6cdd1d) % (uint64_t)limit);
}

// A condition is new, or nested in the one before, or a near-copy of it.
static condition_set random_conditions(int count, size_t rows, arena *memory) {
  const size_t words = bits_words(rows);
  uint64_t *bits = arena_alloc(memory, (size_t)count * words, sizeof *bits);
  int32_t *column = arena_alloc(memory, (size_t)count, sizeof *column);
  for (int c = 0; c < count; c++) {
    uint64_t *own = bits + (size_t)c * words;
    const int kind = c > 0 ? below(4) : 0;
    column[c] = c == 0 ? 1 : column[c - 1] + (kind < 2);
    for (size_t row = 0; row < rows; row++) {
      const bool before = c > 0 && bits_get(own - words, row);
      if (kind == 0   ? below(2)
          : kind == 1 ? before != (below(20) == 0)
                      : before && below(5) > 0) {
        bits_set(own, row);
      }
    }
  }
  return (condition_set){
      .rows = rows,
      .words = words,
      .count = count,
      .column = column,
      .plain_negation = arena_alloc(memory, (size_t)count, sizeof(int32_t)),
      .bits = bits};
}

// Classes, one of which may be rare, or a quantity with a long tail.
static void random_outcome(const condition_set *set, double *y,
                           double *weights) {
  const uint64_t *last = set->bits + (size_t)(set->count - 1) * set->words;
  const int kind = below(3);
  const int most_weight = below(2) ? 1 : 1000;
  for (size_t row = 0; row < set->rows; row++) {
    const bool holds = bits_get(set->bits, row) && !bits_get(last, row);
    const bool is_high = row < 2 ? row : holds != (below(4) == 0);
    y[row] = kind == 2 ? is_high + 30.0 / (1 + below(100))
                       : 2 * (is_high && (kind == 0 || row % 8 == 1)) - 1;
    weights[row] = row > 1 && below(9) == 0 ? 0 : 1 + below(most_weight) / 3.0;
  }
}

// Fills `scores`, and returns the nodes.
static double run(search_data data, const search_request *request,
                  const double *y, const double *weights, double *scores) {
  meter spent = meter_start(meter_no_limits(), (meter_listener){0});
  search_prepare(&data, request->max_order, &spent);
  search_result result;
  const bool has_result =
      search_run(&data, request, y, weights, &spent, &result);
  assert(has_result && result.exact);
  for (size_t i = 0; i < MOST_TOP; i++) {
    scores[i] = i < result.count ? result.found[i].score : 0;
  }
  return spent.nodes;
}

static void check_problem(int number, arena *memory) {
  // The first two have more lines than a table, and more slots than a tile.
  const int order = 3 + number % 2;
  const int count = number == 0 ? 270 : number == 1 ? 66 : 4 + below(14);
  const size_t rows = 20 + (size_t)below(number < 2 ? 100 : MOST_ROWS - 20);
  search_data data = {.conditions = random_conditions(count, rows, memory),
                      .kernels = kernels_for((machine_level)3),
                      .paths = {.method = METHOD_COUNTS, .wide_lanes = true},
                      .threads = 1,
                      .memory = memory};
  double y[MOST_ROWS];
  double weights[MOST_ROWS];
  random_outcome(&data.conditions, y, weights);
  const int bases = 1 + below(7);
  const search_request request = {.top = 1 + (size_t)below(MOST_TOP),
                                  .basis = {bases & 1, bases & 2, bases & 4},
                                  .max_order = order,
                                  .score = (score_kind)(below(2) * below(3)),
                                  .min_support = below(2) / 20.0,
                                  .negations = true,
                                  .redundant = below(2)};
  double expected[MOST_TOP];
  run(data, &request, y, weights, expected);
  data.paths.wide_lanes = false;
  double first_nodes = 0;
  for (int level = 0; level < 4; level++) {
    double found[MOST_TOP];
    data.kernels = kernels_for((machine_level)level);
    const double nodes = run(data, &request, y, weights, found);
    first_nodes = level == 0 ? nodes : first_nodes;
    assert(nodes == first_nodes);
    for (int i = 0; i < MOST_TOP; i++) {
      assert(found[i] == expected[i]);
    }
  }
}

int main(void) {
  for (int number = 0; number < PROBLEMS; number++) {
    arena memory = arena_new(SIZE_MAX);
    check_problem(number, &memory);
    arena_free_all(&memory);
  }
  return 0;
}
