// A rule, and the rows where it is true.
#ifndef BOOLSPEC_SEARCH_RULE_H
#define BOOLSPEC_SEARCH_RULE_H

#include "conditions.h"
#include "score.h"

// Any verdict but AND, OR and XOR is a table: its bit k says whether the rule
// is true where k of the literals are.
enum { MOST_TABLED_ORDER = 6, TABLE_COUNT = 2 << MOST_TABLED_ORDER };

// The first three are in the tie order, which is that of `rule_bases` in
// R/rule-basis.R. Then comes one for each table.
typedef enum {
  BASIS_AND,
  BASIS_OR,
  BASIS_XOR,
  BASIS_COUNT,
  BASIS_LAST_TABLED = BASIS_COUNT + TABLE_COUNT - 1
} basis_kind;

static inline bool is_tabled(basis_kind basis) {
  return basis >= BASIS_COUNT;
}

static inline basis_kind tabled_basis(int table) {
  return (basis_kind)(BASIS_COUNT + table);
}

static inline int basis_table(basis_kind basis) {
  return (int)basis - BASIS_COUNT;
}

typedef struct {
  basis_kind basis;
  int order;
  const int32_t *literal;
} rule;

enum { RULE_SCRATCH_SETS = 3 };

// out = the rows of `among` where the rule is true. `scratch` holds
// RULE_SCRATCH_SETS bit sets.
void rule_rows_among(const condition_set *conditions, const kernel_set *kernels,
                     rule r, const uint64_t *among, uint64_t *out,
                     uint64_t *scratch);

// One thread's room for working out rules.
typedef struct {
  const condition_set *conditions;
  const kernel_set *kernels;
  const outcome *y;
  uint64_t *rows;
  uint64_t *spare[2];
  uint64_t *sparse; // for literal_rows() and rule_rows_among()
} evaluator;

// False without memory.
bool evaluator_init(evaluator *out, const condition_set *conditions,
                    const kernel_set *kernels, const outcome *y, arena *memory);

// out = rows where the literal holds, among `rows`.
void narrow_rows(const evaluator *with, uint64_t *out, const uint64_t *rows,
                 int32_t literal);

// The rows with weight where the rule is true, left in `with->rows`.
const uint64_t *rule_rows(const evaluator *with, rule r);

tally rule_tally(const evaluator *with, rule r);

// `sums` is the rule's tally.
static inline double rule_score(const evaluator *with, const scorer *score,
                                rule r, tally sums) {
  return score->covariates == NULL
             ? score_of(score, sums)
             : partial_score(score->covariates, with->kernels,
                             rule_rows(with, r), sums);
}

// The work of rule_tally(), or of one step of best_shorter().
double tally_work(const outcome *y);

// The best rule with one condition dropped.
typedef struct {
  double strength;
  int32_t dropped; // the literal; 0 for a rule that has none
} shorter_rule;

// A table does not say what it becomes with a literal less. For a tabled rule,
// `tables` has the two that it may become, which can be the same.
shorter_rule best_shorter(const evaluator *with, const scorer *score, rule r,
                          const int *tables);

// Equal for rules that split the rows in the same way, opposites included.
uint64_t rule_split_hash(const evaluator *with, rule r);

// Equal for rules that use the same set of columns. The literals are sorted.
uint64_t rule_columns_hash(const condition_set *conditions, rule r);

#endif
