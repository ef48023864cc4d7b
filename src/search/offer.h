// The one way into the pool. Engines offer sets of rows; here each gets the
// form in which it is listed, and is tested against the request.
#ifndef BOOLSPEC_SEARCH_OFFER_H
#define BOOLSPEC_SEARCH_OFFER_H

#include "form.h"
#include "state.h"

// An engine offers ANDs, which stand for the opposite ORs too, XORs, and
// tabled rules, each label of which stands only for itself. The literals are of
// different conditions, in any order, and `rows` is where the rule is true.
// `has_gain` says that the rule is known to beat its shorter ones.
void offer(worker *self, rule r, tally rows, bool has_gain);

// Works out the rows of any rule, and offers it.
void offer_rule(worker *self, rule r);

// Offers the constant and each single condition.
void offer_lowest_orders(search *run);

#endif
