#include "beam.h"

#include <math.h>
#include <string.h>

#include "search/offer.h"

enum { BEAM_WIDTH = 16, MOST_BEAM_ORDER = 16 };

typedef struct {
  basis_kind basis; // AND, which stands for OR too, or XOR
  bool plain;       // literals that may be added
  bool negated;
} beam_kind;

typedef struct {
  int32_t literal[MOST_BEAM_ORDER];
  double strength;
  tally rows;
} beam_rule;

typedef struct {
  int order;
  int count;
  beam_rule rules[BEAM_WIDTH]; // strongest first
} beam;

// Equal sums mostly mean the same rule, reached in another order.
static void keep_if_strong(beam *next, const beam_rule *added) {
  int at = next->count;
  for (; at > 0 && next->rules[at - 1].strength <= added->strength; at--) {
    const tally other = next->rules[at - 1].rows;
    if (other.weight == added->rows.weight &&
        other.signal == added->rows.signal) {
      return;
    }
  }
  if (at < BEAM_WIDTH) {
    next->count += next->count < BEAM_WIDTH;
    memmove(next->rules + at + 1, next->rules + at,
            (size_t)(next->count - 1 - at) * sizeof *added);
    next->rules[at] = *added;
  }
}

static bool uses(const beam_rule *r, int order, int condition) {
  for (int i = 0; i < order; i++) {
    if (literal_condition(r->literal[i]) == condition) {
      return true;
    }
  }
  return false;
}

static void extend(search *run, beam_kind kind, const beam_rule *parent,
                   beam *next) {
  worker *self = main_worker(run);
  beam_rule child = *parent;
  const rule r = {kind.basis, next->order, child.literal};
  for (int32_t literal = 0; literal < 2 * run->data->conditions.count;
       literal++) {
    if (!(literal_negated(literal) ? kind.negated : kind.plain) ||
        uses(parent, r.order - 1, literal_condition(literal))) {
      continue;
    }
    child.literal[r.order - 1] = literal;
    child.rows = rule_tally(&self->rows, r);
    child.strength = strength_of(&run->score, child.rows);
    self->work += tally_work(&run->y) * (1 + r.order / 4.0);
    if (r.order > run->finished_order) {
      offer(self, r, child.rows, false);
    }
    if (has_support(&run->score, child.rows) &&
        child.rows.weight != parent->rows.weight) {
      keep_if_strong(next, &child);
    }
    if (literal % 128 > 125 && !meter_tick(run->spent)) {
      return;
    }
  }
  self->nodes++;
}

static int last_order(const search *run) {
  const int most = run->request->max_order;
  return most < MOST_BEAM_ORDER ? most : MOST_BEAM_ORDER;
}

// It gives up after two orders that bring nothing stronger.
static bool grow_beam(search *run, beam_kind kind) {
  beam current = {.count = 1, .rules = {{.rows = {-1, 0}}}};
  double strongest = 0;
  int best_order = run->request->min_order;
  while (current.order < last_order(run) && current.order < best_order + 2) {
    beam next = {.order = current.order + 1};
    for (int i = 0; i < current.count; i++) {
      if (!meter_allows_more(run->spent)) {
        return false;
      }
      extend(run, kind, current.rules + i, &next);
      charge_meter(run, run->workers);
    }
    current = next;
    if (current.count > 0 && current.rules[0].strength > strongest) {
      strongest = current.rules[0].strength;
      best_order = current.order > best_order ? current.order : best_order;
    }
  }
  return run->spent->stop == STOP_NONE;
}

bool run_beam(search *run) {
  const search_request *request = run->request;
  const bool both = request->negations;
  const bool has_and = request->basis[BASIS_AND];
  const bool has_or = request->basis[BASIS_OR];
  return (!(has_and || (has_or && both)) ||
          grow_beam(run, (beam_kind){BASIS_AND, true, both})) &&
         (!has_or || both ||
          grow_beam(run, (beam_kind){BASIS_AND, false, true})) &&
         (!request->basis[BASIS_XOR] ||
          grow_beam(run, (beam_kind){BASIS_XOR, true, false}));
}

double beam_work(const search *run) {
  const double rules = 3.0 * run->data->conditions.count * BEAM_WIDTH;
  return rules * fmin(last_order(run), 6) * 2 * tally_work(&run->y);
}
