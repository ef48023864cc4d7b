// The recursive spectrum of a data set (Drake 2006, section 3.3).
//
// It decides for one input after another whether it is in the term. The rows
// that agree on the inputs still free then merge into one signed mass, in which
// conflicting rows cancel. A coefficient below a node is a sum of its masses,
// each times basis functions of the free inputs. So none exceeds the sum of the
// absolute masses, each times the largest that those functions can be on its
// rows (1 under the uniform distribution), and a node whose bound is not above
// the threshold is skipped.
#ifndef BOOLSPEC_SEARCH_SPECTRUM_H
#define BOOLSPEC_SEARCH_SPECTRUM_H

#include "base/meter.h"
#include "conditions.h"
#include "walsh/terms.h"

// The coefficient of a term is the sum over the rows of mass times the term's
// basis function.
typedef struct {
  const condition_set *inputs;
  const double *mass;
  const double *p;
  double threshold;
  // Those above the threshold go to one of these. The other is NULL.
  double *dense;
  term_list *terms;
} spectrum_job;

// False without memory or room for the terms. A limit stops it early, which
// `spent` then says.
bool spectrum_recursive(const spectrum_job *job, arena *memory, meter *spent);

#endif
