// Logarithms of upper tails, which do not underflow. R's own functions would
// do, but threads may not call them.
#ifndef BOOLSPEC_TAILS_H
#define BOOLSPEC_TAILS_H

double chi_squared_log_tail(double statistic, double df);

// Of the F test, from its two sums of squares.
double f_log_tail(double explained, double df, double left, double left_df);

// A chi-squared just below the one that has this tail.
double chi_squared_cutoff(double log_tail, double df);

#endif
