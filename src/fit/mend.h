// Improves the rules that a model has: it moves thresholds and the ends of
// ramps, regroups levels, and drops idle factors and rules.
#ifndef BOOLSPEC_FIT_MEND_H
#define BOOLSPEC_FIT_MEND_H

#include "model.h"

// Goes through the rules once, and returns the number of moves.
int mend_rules(rule_model *model);

#endif
