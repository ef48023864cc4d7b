// Finds rules to add to a model. A prospect is a parent (a rule of the model,
// or nearly one) times some factor on one column. A quick guess ranks all of
// them, and a scan then gives the best few their factor and their worth.
#ifndef BOOLSPEC_FIT_PROSPECTS_H
#define BOOLSPEC_FIT_PROSPECTS_H

#include "model.h"

typedef struct {
  const feature *rule;
  int count;
} feature_list;

typedef struct {
  feature rule; // the parent, until the factor is known
  int column;   // of the factor that is yet to be found, or -1
  double worth; // the gain for each unit of cost
} prospect;

typedef struct {
  prospect *item; // best first
  int count;
  int capacity;
} prospect_list;

typedef struct {
  rule_model *model;
  feature_list given;
  feature *parent;
  int parents;
  prospect_list singles;
  prospect_list products;
  prospect_list best;
} prospect_finder;

// `given` rules are prospects too. The caller checks the arena.
prospect_finder finder_new(rule_model *model, feature_list given,
                           arena *memory);

// Fills the finder's `best`, and returns the highest worth.
double find_prospects(prospect_finder *finder);

// Adds those that are worth the model's price, and returns how many.
int add_prospects(prospect_finder *finder);

#endif
