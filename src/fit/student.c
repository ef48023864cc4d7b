#include "student.h"

#include "constants.h"
#include "mend.h"

// A model grows by a third a round, so this many are only for one that cycles.
enum { MOST_ROUNDS = 100 };

bool student_fit(rule_model *model, feature_list given, double price,
                 arena *memory) {
  prospect_finder finder = finder_new(model, given, memory);
  if (memory->refusals > 0) {
    return false;
  }
  double asked = model_size(model) > 0 ? price : INFINITY;
  int last_rounds = 0;
  for (int round = 0; round < MOST_ROUNDS; round++) {
    model->price = price;
    model_settle(model);
    asked = fmax(price, fmin(asked, PRICE_SHARE * find_prospects(&finder)));
    const bool is_full = model_size(model) == model->problem.max_rules;
    const bool is_last_price = is_full || asked == price;
    model->price = is_last_price ? price : asked;
    const int added = add_prospects(&finder);
    model_settle(model);
    const int mended = mend_rules(model);
    asked /= added == 0 ? 2 : 1;
    last_rounds += is_last_price;
    const bool is_slowing =
        last_rounds >= LAST_ROUNDS && (added <= 1 || is_full);
    if (is_last_price && (added + mended == 0 || is_slowing)) {
      break;
    }
  }
  model_settle(model);
  return true;
}
