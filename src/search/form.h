// A rule and its opposite say the same thing. This picks the one to list.
#ifndef BOOLSPEC_SEARCH_FORM_H
#define BOOLSPEC_SEARCH_FORM_H

#include "request.h"

// A rule whose literals can be changed.
typedef struct {
  basis_kind basis;
  int order;
  int32_t *literal;
  tally rows;
} form;

typedef struct {
  const search_request *request; // for its bases and negations
  const int32_t *plain_negation;
  tally total;
} form_context;

// `f` has ascending literals. For an AND or an XOR, false if neither it nor its
// opposite is searched and has the direction asked for. A tabled rule is left
// as it is, and is refused unless it is the form to list.
bool choose_form(const form_context *with, form *f);

// As best_shorter() takes them; NULL unless `r` is a tabled rule that is
// searched.
const int *shorter_tables(const search_request *request, rule r);

// The basis under which the constant and the single conditions are listed.
static inline basis_kind first_basis(const search_request *request) {
  for (basis_kind basis = BASIS_AND; basis < BASIS_COUNT; basis++) {
    if (request->basis[basis]) {
      return basis;
    }
  }
  return BASIS_AND;
}

// Whether the AND of `order` literals, or its opposite, is searched.
static inline bool is_searched(const search_request *request, int order,
                               int negated) {
  return (request->basis[BASIS_AND] && (request->negations || negated == 0)) ||
         (request->basis[BASIS_OR] && (request->negations || negated == order));
}

// The direction that an offered AND of two or more literals must have, or 0 if
// either may do.
static inline int conjunction_direction(const search_request *request) {
  return request->direction *
         (request->basis[BASIS_AND] - request->basis[BASIS_OR]);
}

#endif
