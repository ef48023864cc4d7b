// Boosting with one rule a round: AdaBoost for two classes, and least squares
// on the residuals for a quantity.
#ifndef BOOLSPEC_BOOST_H
#define BOOLSPEC_BOOST_H

#include "search/run/search.h"

typedef struct {
  const search_data *data; // prepared
  search_request request;  // for the one rule of greatest agreement
  const double *y;         // +1 or -1 for classes; else from -1 to 1
  const double *weights;   // NULL, or none negative and with a sum near 1
  bool has_classes;
  size_t rounds;
  double least_error; // stands for an error of 0, whose vote would be infinite
  // Fills `out` with uniform numbers between 0 and 1. With it, each round of
  // AdaBoost searches a sample of the rows. May be NULL.
  void (*draw)(double *out, size_t count);
} boost_task;

// The rounds of several tasks share one set of limits.
typedef struct {
  meter spent;
  double rounds_left;
} boost_budget;

typedef struct {
  double intercept;
  size_t count;
  rule *rules; // each comes once
  double *coefficient;
  double *support;
  size_t rounds;    // that added to the model
  stop_reason stop; // of the first search that was stopped
  int exact_order;  // the least of the stopped searches
  double bound;     // the greatest of the stopped searches
} boost_model;

// The model lives in the data's arena. False when memory is short.
bool boost_fit(const boost_task *task, boost_budget *budget,
               boost_model *model);

#endif
