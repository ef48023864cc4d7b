// The number that stands for a gap between two values.
#ifndef BOOLSPEC_DECIMAL_H
#define BOOLSPEC_DECIMAL_H

// Reads a number as strtod() does. It must be the reader that will read the
// printed rule, since readers differ in the last bit.
typedef double (*decimal_reader)(const char *text, char **end);

// The shortest decimal t with below <= t < above; of several, the one nearest
// the midpoint, and then the lower.
double decimal_between(double below, double above, decimal_reader read);

#endif
