// The largest spectral norm of phi_S g over the basis functions phi_S of a
// product distribution.
//
// The coefficient of phi_T in phi_S g is the mean of phi_S phi_T g, which
// factors into a 2 x 2 step for each input, chosen by whether S holds it. A
// walk over those choices shares the steps, so all S take about 4^inputs
// operations. No entry of a step exceeds 1, so a chance near 0 or 1 loses no
// precision.
#ifndef BOOLSPEC_DEGREE_H
#define BOOLSPEC_DEGREE_H

#include "base/arena.h"

// The same as `most_degree_inputs` in R.
enum { DEGREE_MOST_INPUTS = 16 };

// `values` is g's truth table. Negative without enough memory.
double degree_largest_norm(const double *values, const double *p, size_t inputs,
                           arena *memory, void (*poll)(void));

#endif
