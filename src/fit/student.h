// The student: a short sum of rules that imitates the teacher.
//
// It works in rounds. A round adds the rules that are worth the price, and then
// mends every rule. The price starts high and falls to the one that was asked,
// so that strong rules come first.
#ifndef BOOLSPEC_FIT_STUDENT_H
#define BOOLSPEC_FIT_STUDENT_H

#include "prospects.h"

// Goes on from the model's rules. It finds products by itself, one factor at a
// time; `given` rules are tried beside those. False without memory.
bool student_fit(rule_model *model, feature_list given, double price,
                 arena *memory);

#endif
