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

static bool choose_searched_form(const form_context *with, form *f) {
  if (f->order >= 2 && f->basis == BASIS_AND) {
    return choose_conjunction(with, f);
  }
  if (f->order >= 2) {
    choose_parity(with, f);
    return with->request->basis[BASIS_XOR];
  }
  // Every basis has the constant and the single conditions.
  f->basis = first_basis(with->request);
  if (f->order == 1) {
    choose_parity(with, f);
  } else {
    f->rows = f->basis == BASIS_AND ? with->total : (tally){0, 0};
  }
  return true;
}

bool choose_form(const form_context *with, form *f) {
  return choose_searched_form(with, f) &&
         (with->request->direction == 0 || has_direction(with, f));
}
