// A rule and its opposite say the same thing. This picks the one to list.
#ifndef BOOLSPEC_SEARCH_FORM_H
#define BOOLSPEC_SEARCH_FORM_H

#include "search.h"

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

// `f` is an AND or an XOR with ascending literals. False if neither it nor its
// opposite is searched and has the direction asked for.
bool choose_form(const form_context *with, form *f);

// The basis under which the constant and the single conditions are listed.
static inline basis_kind first_basis(const search_request *request) {
  if (request->basis[BASIS_AND]) {
    return BASIS_AND;
  }
  return request->basis[BASIS_OR] ? BASIS_OR : BASIS_XOR;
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
