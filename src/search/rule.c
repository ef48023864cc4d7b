#include "rule.h"

#include <math.h>
#include <string.h>

#include "base/bits.h"

bool evaluator_init(evaluator *out, const condition_set *conditions,
                    const kernel_set *kernels, const outcome *y,
                    arena *memory) {
  const size_t stride = (conditions->words + 7) / 8 * 8;
  uint64_t *sets =
      arena_alloc(memory, stride, (3 + RULE_SCRATCH_SETS) * sizeof *sets);
  if (sets == NULL) {
    return false;
  }
  *out = (evaluator){
      conditions,       kernels, y, sets, {sets + stride, sets + 2 * stride},
      sets + 3 * stride};
  return true;
}

void narrow_rows(const evaluator *with, uint64_t *out, const uint64_t *rows,
                 int32_t literal) {
  const row_set holds = literal_rows(with->conditions, literal, with->sparse);
  with->kernels->intersect(out, rows, holds.bits, holds.flip, with->y->words);
}

// How many of a rule's literals must be true.
typedef enum { NEEDS_ALL, NEEDS_ODD, NEEDS_TABLE } count_kind;

// A dual verdict is the opposite of that count, taken on the negated literals:
// an OR is false exactly where all of them are true.
typedef struct {
  count_kind count;
  bool is_dual;
} verdict;

// There is no default, so that the compiler asks about each new basis.
static verdict verdict_of(basis_kind basis) {
  switch (basis) {
  case BASIS_AND:
    return (verdict){NEEDS_ALL, false};
  case BASIS_OR:
    return (verdict){NEEDS_ALL, true};
  case BASIS_XOR:
    return (verdict){NEEDS_ODD, false};
  case BASIS_COUNT:
  case BASIS_LAST_TABLED:
    break;
  }
  return (verdict){NEEDS_TABLE, false};
}

static int32_t as_conjunct(rule r, int i) {
  return r.literal[i] ^ verdict_of(r.basis).is_dual;
}

// Each row's count of true literals has its three bits in three sets.
static void tabled_rows(const condition_set *conditions, rule r,
                        const uint64_t *among, uint64_t *out,
                        uint64_t *scratch) {
  const size_t words = conditions->words;
  uint64_t *twos = scratch + words;
  uint64_t *fours = twos + words;
  memset(out, 0, words * sizeof *out);
  memset(twos, 0, 2 * words * sizeof *twos);
  for (int i = 0; i < r.order; i++) {
    const row_set holds = literal_rows(conditions, r.literal[i], scratch);
    for (size_t w = 0; w < words; w++) {
      const uint64_t more = holds.bits[w] ^ holds.flip;
      fours[w] |= twos[w] & out[w] & more;
      twos[w] ^= out[w] & more;
      out[w] ^= more;
    }
  }
  for (size_t w = 0; w < words; w++) {
    uint64_t rows = 0;
    for (int left = basis_table(r.basis); left != 0; left &= left - 1) {
      const int k = __builtin_ctz((unsigned)left);
      rows |= (k & 1 ? out[w] : ~out[w]) & (k & 2 ? twos[w] : ~twos[w]) &
              (k & 4 ? fours[w] : ~fours[w]);
    }
    out[w] = rows & among[w];
  }
}

void rule_rows_among(const condition_set *conditions, const kernel_set *kernels,
                     rule r, const uint64_t *among, uint64_t *out,
                     uint64_t *scratch) {
  const size_t words = conditions->words;
  const verdict needs = verdict_of(r.basis);
  if (needs.count == NEEDS_TABLE) {
    tabled_rows(conditions, r, among, out, scratch);
    return;
  }
  uint64_t flip = needs.is_dual ? UINT64_MAX : 0;
  memset(out, needs.count == NEEDS_ALL ? 0xff : 0, words * sizeof *out);
  for (int i = 0; i < r.order; i++) {
    const row_set holds = literal_rows(conditions, as_conjunct(r, i), scratch);
    if (needs.count == NEEDS_ODD) {
      kernels->toggle(out, out, holds.bits, words);
      flip ^= holds.flip;
    } else {
      kernels->intersect(out, out, holds.bits, holds.flip, words);
    }
  }
  kernels->intersect(out, among, out, flip, words);
}

const uint64_t *rule_rows(const evaluator *with, rule r) {
  rule_rows_among(with->conditions, with->kernels, r, with->y->active,
                  with->rows, with->sparse);
  return with->rows;
}

tally rule_tally(const evaluator *with, rule r) {
  return outcome_tally(with->y, with->kernels, rule_rows(with, r));
}

double tally_work(const outcome *y) {
  return 15 + (double)y->words * (y->countable ? 0.5 : 5);
}

// Leaves the rows that meet every literal in `all`, and those that miss at most
// one in `nearly`.
static void find_near_misses(const evaluator *with, rule r, uint64_t *all,
                             uint64_t *nearly) {
  const size_t words = with->y->words;
  memcpy(all, with->y->active, words * sizeof *all);
  memcpy(nearly, with->y->active, words * sizeof *nearly);
  for (int i = 0; i < r.order; i++) {
    const row_set holds =
        literal_rows(with->conditions, as_conjunct(r, i), with->sparse);
    for (size_t w = 0; w < words; w++) {
      const uint64_t meets = holds.bits[w] ^ holds.flip;
      nearly[w] = (nearly[w] & meets) | all[w];
      all[w] &= meets;
    }
  }
}

static shorter_rule best_shorter_tabled(const evaluator *with,
                                        const scorer *score, rule r,
                                        const int *tables) {
  shorter_rule best = {-1, 0};
  for (int dropped = 0; dropped < r.order; dropped++) {
    int32_t rest[MOST_TABLED_ORDER];
    for (int i = 0; i < r.order - 1; i++) {
      rest[i] = r.literal[i + (i >= dropped)];
    }
    for (int k = tables[0] == tables[1]; k < 2; k++) {
      const rule shorter = {tabled_basis(tables[k]), r.order - 1, rest};
      const double strength =
          fabs(rule_score(with, score, shorter, rule_tally(with, shorter)));
      if (strength > best.strength) {
        best = (shorter_rule){strength, r.literal[dropped]};
      }
    }
  }
  return best;
}

// A rule and its opposite are equally strong, so either side's rows will do.
shorter_rule best_shorter(const evaluator *with, const scorer *score, rule r,
                          const int *tables) {
  const size_t words = with->y->words;
  uint64_t *shorter = with->spare[0];
  uint64_t *nearly = with->spare[1];
  const count_kind count = verdict_of(r.basis).count;
  if (count == NEEDS_TABLE) {
    return best_shorter_tabled(with, score, r, tables);
  }
  shorter_rule best = {0, 0};
  if (count == NEEDS_ODD) {
    rule_rows(with, r);
  } else {
    find_near_misses(with, r, with->rows, nearly);
  }
  for (int i = 0; i < r.order; i++) {
    // The rows that change sides when this literal is dropped.
    const uint64_t *changed = shorter;
    if (count == NEEDS_ODD) {
      changed = literal_rows(with->conditions, r.literal[i], with->sparse).bits;
    } else {
      narrow_rows(with, shorter, nearly, as_conjunct(r, i) ^ 1);
    }
    with->kernels->toggle(shorter, changed, with->rows, words);
    const tally sums = outcome_tally(with->y, with->kernels, shorter);
    if (score->covariates != NULL) {
      with->kernels->intersect(shorter, shorter, with->y->active, 0, words);
    }
    const double strength = fabs(
        score->covariates == NULL
            ? score_of(score, sums)
            : partial_score(score->covariates, with->kernels, shorter, sums));
    if (i == 0 || strength > best.strength) {
      best = (shorter_rule){strength, r.literal[i]};
    }
  }
  return best;
}

uint64_t rule_split_hash(const evaluator *with, rule r) {
  const uint64_t *rows = rule_rows(with, r);
  const uint64_t *active = with->y->active;
  size_t first = 0;
  while (active[first] == 0) {
    first++;
  }
  // Take the side that lacks the first row.
  const uint64_t flip = 0 - (rows[first] >> bits_lowest(active[first]) & 1);
  uint64_t hash = 0;
  for (size_t w = first; w < with->y->words; w++) {
    const uint64_t salt = (w + 1) * UINT64_C(0xd6e8feb86659fd93);
    hash += bits_mix(((rows[w] ^ flip) & active[w]) + salt);
  }
  return hash;
}

uint64_t rule_columns_hash(const condition_set *conditions, rule r) {
  uint64_t hash = 1;
  int32_t previous = 0;
  for (int i = 0; i < r.order; i++) {
    const int32_t column = conditions->column[literal_condition(r.literal[i])];
    if (column != previous) {
      hash = bits_mix(hash) + (uint64_t)column;
    }
    previous = column;
  }
  return bits_mix(hash);
}
