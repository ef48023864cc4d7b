#include "form.h"

#include "rounding.h"

// Whether the outcome inside differs from that outside in the way asked for.
// For agreement, the sign of the score does not tell.
static bool has_direction(const form_context *with, const form *f) {
  const tally rest = tally_without(with->total, f->rows);
  const double cross = product(f->rows.signal, rest.weight) -
                       product(rest.signal, f->rows.weight);
  return with->request->direction * cross > 0;
}

// Of two opposite forms, the one in the direction asked for is listed. Without
// one, that which prints with fewer negations, then that with less support.
static bool prefers_opposite(const form_context *with, const form *f,
                             int extra_negations) {
  if (with->request->direction != 0) {
    return !has_direction(with, f);
  }
  if (extra_negations != 0) {
    return extra_negations < 0;
  }
  return 2 * f->rows.weight > with->total.weight;
}

static void negate_literal(const form_context *with, form *f, int i) {
  f->literal[i] ^= 1;
  f->rows = tally_without(with->total, f->rows);
}

// Negations of a parity cancel in pairs, so only its last literal keeps one.
static void choose_parity(const form_context *with, form *f) {
  for (int i = 0; i < f->order; i++) {
    if (literal_negated(f->literal[i])) {
      negate_literal(with, f, i);
    }
  }
  const int last = f->order - 1;
  const int32_t *is_plain = with->plain_negation;
  if (with->request->negations &&
      prefers_opposite(with, f,
                       !is_plain[literal_condition(f->literal[last])])) {
    negate_literal(with, f, last);
  }
}

// An AND, or the OR of its negated literals. False when neither is searched.
static bool choose_conjunction(const form_context *with, form *f) {
  const search_request *request = with->request;
  const int32_t *is_plain = with->plain_negation;
  int negated = 0;
  int extra_negations = 0;
  for (int i = 0; i < f->order; i++) {
    negated += literal_negated(f->literal[i]);
    if (!is_plain[literal_condition(f->literal[i])]) {
      extra_negations += literal_negated(f->literal[i]) ? -1 : 1;
    }
  }
  if (!is_searched(request, f->order, negated)) {
    return false;
  }
  bool as_or = negated > 0;
  if (request->negations) {
    as_or = !request->basis[BASIS_AND] ||
            (request->basis[BASIS_OR] &&
             prefers_opposite(with, f, extra_negations));
  }
  if (as_or) {
    for (int i = 0; i < f->order; i++) {
      f->literal[i] ^= 1;
    }
    f->basis = BASIS_OR;
    f->rows = tally_without(with->total, f->rows);
  }
  return true;
}

static const int *find_verdict(const search_request *request, int order,
                               int table) {
  const verdict_list *verdicts = &request->verdicts;
  for (size_t i = 0; i < (size_t)verdicts->count; i++) {
    if (verdicts->order[i] == order && verdicts->table[i] == table) {
      return verdicts->shorter + 2 * i;
    }
  }
  return NULL;
}

const int *shorter_tables(const search_request *request, rule r) {
  return is_tabled(r.basis)
             ? find_verdict(request, r.order, basis_table(r.basis))
             : NULL;
}

// The same verdict, on the count of literals that are false.
static int mirrored_table(int table, int order) {
  int mirrored = 0;
  for (int k = 0; k <= order; k++) {
    mirrored |= (table >> k & 1) << (order - k);
  }
  return mirrored;
}

// Another label of the same split: what its form has more than the rule's own.
typedef struct {
  int table;
  int negations; // that print
  double weight;
  int tie; // below 0 if it comes first
} rival;

static bool yields_to(const form_context *with, const form *f, rival other) {
  if (find_verdict(with->request, f->order, other.table) == NULL) {
    return false;
  }
  if (other.negations != 0) {
    return other.negations < 0;
  }
  return other.weight != 0 ? other.weight < 0 : other.tie < 0;
}

// A rule has a twin, with its literals negated and its table mirrored, and each
// of the two has an opposite. Of a parity, only the last literal is negated.
static bool is_listed_table(const form_context *with, const form *f) {
  const search_request *request = with->request;
  const int table = basis_table(f->basis);
  const int all = (2 << f->order) - 1;
  const bool is_parity = ((table ^ table >> 1) & all >> 1) == all >> 1;
  const int first = is_parity ? f->order - 1 : 0;
  int extra = 0;
  for (int i = 0; i < f->order; i++) {
    const bool is_negated = literal_negated(f->literal[i]);
    if (is_negated && (i < first || !request->negations)) {
      return false;
    }
    if (i >= first && !with->plain_negation[literal_condition(f->literal[i])]) {
      extra += is_negated ? -1 : 1;
    }
  }
  const int twin = is_parity ? all ^ table : mirrored_table(table, f->order);
  const int tie = literal_negated(f->literal[first]) ? -1 : 1;
  const double more = with->total.weight - 2 * f->rows.weight;
  const bool has_twin = request->negations;
  const bool has_opposite = request->direction == 0;
  const rival opposite = {all ^ table, 0, more, (all ^ table) - table};
  return find_verdict(request, f->order, table) != NULL &&
         !(has_twin && yields_to(with, f, (rival){twin, extra, 0, tie})) &&
         !(has_opposite && yields_to(with, f, opposite)) &&
         !(has_twin && has_opposite &&
           yields_to(with, f, (rival){all ^ twin, extra, more, tie}));
}

static bool choose_searched_form(const form_context *with, form *f) {
  if (is_tabled(f->basis)) {
    return is_listed_table(with, f);
  }
  if (f->order >= 2 && f->basis == BASIS_AND) {
    return choose_conjunction(with, f);
  }
  if (f->order >= 2) {
    choose_parity(with, f);
    return with->request->basis[BASIS_XOR];
  }
  // Each of the three has the single conditions, and any search the constant.
  f->basis = first_basis(with->request);
  if (f->order == 1) {
    choose_parity(with, f);
  } else {
    f->rows = f->basis == BASIS_AND ? with->total : (tally){0, 0};
  }
  return f->order == 0 || with->request->basis[f->basis];
}

bool choose_form(const form_context *with, form *f) {
  return choose_searched_form(with, f) &&
         (with->request->direction == 0 || has_direction(with, f));
}
