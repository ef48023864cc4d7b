// Reads a Boolean formula into gates, with a stack on the heap: R's own tools
// recurse, and a long formula nests thousands deep. Negations are moved down to
// the inputs, and a gate inside one of its own kind is merged with it.
#include <math.h>
#include <string.h>

#include "boolean/program.h"
#include "lists.h"

// Code that is an operand of the gate `parent`. Gates count from 1, the root.
typedef struct {
  SEXP code;
  int parent;
  int kind; // of the parent while pending; then its own, or 0 for an input
  bool negated;
} formula_part;

typedef struct {
  formula_part *items;
  size_t count;
  size_t room;
} part_list;

typedef struct {
  const char *name;
  int kind;  // 0 for a call that only passes on its argument
  int arity; // -1 for any
  bool negates;
} operation;

static const operation operations[] = {{"&", GATE_AND, 2, false},
                                       {"|", GATE_OR, 2, false},
                                       {"!", 0, 1, true},
                                       {"(", 0, 1, false},
                                       {"parity", GATE_XOR, -1, false},
                                       {"xor", GATE_XOR, 2, false},
                                       {"!=", GATE_XOR, 2, false},
                                       {"==", GATE_XOR, 2, true},
                                       {"&&", GATE_AND, 2, false},
                                       {"||", GATE_OR, 2, false},
                                       {"ifelse", GATE_IF, 3, false},
                                       {"if", GATE_IF, 3, false}};

static void push(arena *memory, part_list *list, formula_part item) {
  if (list->count == list->room) {
    list->room = 2 * list->room + 64;
    formula_part *larger = ffi_alloc(memory, list->room, sizeof(formula_part));
    if (list->count > 0) {
      memcpy(larger, list->items, list->count * sizeof(formula_part));
      arena_free(memory, list->items);
    }
    list->items = larger;
  }
  list->items[list->count++] = item;
}

// The function's name, or "" unless `code` is a call with unnamed arguments.
static const char *call_name(SEXP code) {
  if (TYPEOF(code) != LANGSXP) {
    return "";
  }
  SEXP head = CAR(code);
  if (TYPEOF(head) == LANGSXP && Rf_length(head) == 3 &&
      CAR(head) == R_DoubleColonSymbol) {
    head = CADDR(head);
  }
  for (SEXP rest = CDR(code); rest != R_NilValue; rest = CDR(rest)) {
    if (TAG(rest) != R_NilValue || CAR(rest) == R_MissingArg) {
      return "";
    }
  }
  return TYPEOF(head) == SYMSXP ? CHAR(PRINTNAME(head)) : "";
}

static bool is_call(SEXP code, const char *name) {
  return strcmp(call_name(code), name) == 0;
}

static const operation *find_operation(SEXP call) {
  const char *name = call_name(call);
  const int arity = Rf_length(call) - 1;
  for (size_t i = 0; i < sizeof operations / sizeof *operations; i++) {
    const operation *known = operations + i;
    if (strcmp(name, known->name) == 0) {
      return known->arity < 0 || known->arity == arity ? known : NULL;
    }
  }
  return NULL;
}

// Gives the kind of gate that `item` is, or 0 if it is none. A constant is a
// gate without operands. Leaves `negated` as the operands must take it.
static int read_gate(formula_part *item, const operation *known) {
  SEXP code = item->code;
  int kind = 0;
  if (known != NULL) {
    item->negated ^= known->negates;
    kind = known->kind == GATE_XOR && CDR(code) == R_NilValue ? GATE_OR
                                                              : known->kind;
  } else if (TYPEOF(code) == LGLSXP && Rf_xlength(code) == 1 &&
             LOGICAL_RO(code)[0] != NA_LOGICAL) {
    kind = LOGICAL_RO(code)[0] ? GATE_AND : GATE_OR;
  }
  if (item->negated && (kind == GATE_AND || kind == GATE_OR)) {
    return GATE_AND + GATE_OR - kind;
  }
  return kind;
}

// Pushes the arguments of `item` so that the first is popped first.
static void push_operands(arena *memory, part_list *pending,
                          formula_part item) {
  const size_t first = pending->count;
  for (SEXP rest = CDR(item.code); rest != R_NilValue; rest = CDR(rest)) {
    formula_part operand = item;
    operand.code = CAR(rest);
    const bool is_first = pending->count == first;
    if ((item.kind == GATE_XOR && !is_first) ||
        (item.kind == GATE_IF && is_first)) {
      operand.negated = false;
    }
    push(memory, pending, operand);
  }
  for (size_t i = first, j = pending->count; i + 1 < j; i++, j--) {
    const formula_part swapped = pending->items[i];
    pending->items[i] = pending->items[j - 1];
    pending->items[j - 1] = swapped;
  }
}

// A comparison's answer where the count is below a number, at it, and above it.
typedef struct {
  const char *name;
  bool holds[3];
} comparison;

static const comparison comparisons[] = {
    {"<", {1, 0, 0}},  {"<=", {1, 1, 0}}, {"==", {0, 1, 0}},  {"!=", {1, 0, 1}},
    {">=", {0, 1, 1}}, {">", {0, 0, 1}},  {"%in%", {0, 1, 0}}};

// NULL unless `code` compares a call to n_true() with something.
static const comparison *find_comparison(SEXP code) {
  if (TYPEOF(code) != LANGSXP || Rf_length(code) != 3 ||
      !is_call(CADR(code), "n_true")) {
    return NULL;
  }
  for (size_t i = 0; i < sizeof comparisons / sizeof *comparisons; i++) {
    if (is_call(code, comparisons[i].name)) {
      return comparisons + i;
    }
  }
  return NULL;
}

// NaN unless it is one number.
static double number_in(SEXP code) {
  const bool is_number = TYPEOF(code) == REALSXP || TYPEOF(code) == INTSXP;
  return is_number && Rf_xlength(code) == 1 ? Rf_asReal(code) : NAN;
}

// Marks the counts up to `tests` that are a number, or in a range of whole
// ones.
static bool mark_counts(SEXP code, int tests, bool *holds) {
  const bool is_range = is_call(code, ":") && Rf_length(code) == 3;
  const double from = number_in(is_range ? CADR(code) : code);
  const double to = is_range ? number_in(CADDR(code)) : from;
  if (from != floor(from) || to != floor(to)) {
    return false;
  }
  const int last = (int)fmax(-1, fmin(fmax(from, to), tests));
  for (int k = (int)fmin(tests + 1, fmax(fmin(from, to), 0)); k <= last; k++) {
    holds[k] = true;
  }
  return true;
}

// The verdict at each count. False if the right side is not plain numbers.
static bool read_verdicts(SEXP code, const comparison *test, int tests,
                          bool *holds) {
  SEXP right = CADDR(code);
  if (!is_call(code, "%in%")) {
    const double number = number_in(right);
    for (int k = 0; k <= tests; k++) {
      holds[k] = test->holds[(k >= number) + (k > number)];
    }
    return !isnan(number);
  }
  if (!is_call(right, "c")) {
    return mark_counts(right, tests, holds);
  }
  bool is_plain = true;
  for (SEXP rest = CDR(right); rest != R_NilValue; rest = CDR(rest)) {
    is_plain &= mark_counts(CAR(rest), tests, holds);
  }
  return is_plain;
}

// Pushes the operands of a GATE_COUNT. Its values are constants, and they take
// its negation. False as for read_verdicts().
static bool push_count(arena *memory, part_list *pending, formula_part item,
                       const comparison *test) {
  const int tests = Rf_length(CADR(item.code)) - 1;
  bool *holds = ffi_alloc(memory, (size_t)tests + 1, sizeof *holds);
  const bool is_plain = read_verdicts(item.code, test, tests, holds);
  for (int k = tests; k >= 0; k--) {
    formula_part value = item;
    // R keeps one TRUE and one FALSE, so these need no protection.
    value.code = Rf_ScalarLogical(holds[k]);
    push(memory, pending, value);
  }
  arena_free(memory, holds);
  item.code = CADR(item.code);
  item.negated = false;
  push_operands(memory, pending, item);
  return is_plain;
}

static SEXP as_list(const part_list *found) {
  const char *fields[] = {"kind", "parent", "negated", "name", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, fields));
  int *kind = INTEGER(ffi_put(result, 0, INTSXP, found->count));
  int *parent = INTEGER(ffi_put(result, 1, INTSXP, found->count));
  int *negated = LOGICAL(ffi_put(result, 2, LGLSXP, found->count));
  SEXP names = ffi_put(result, 3, STRSXP, found->count);
  for (size_t i = 0; i < found->count; i++) {
    const formula_part item = found->items[i];
    kind[i] = item.kind;
    parent[i] = item.parent;
    negated[i] = item.kind == 0 && item.negated;
    if (item.kind == 0) {
      SET_STRING_ELT(names, (R_xlen_t)i, PRINTNAME(item.code));
    }
  }
  UNPROTECT(1);
  return result;
}

static SEXP refusal(const char *reason, SEXP code) {
  const char *fields[] = {reason, ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, fields));
  SET_VECTOR_ELT(result, 0, code);
  UNPROTECT(1);
  return result;
}

static SEXP read_formula(arena *memory, void *request) {
  const int most = INTEGER_RO(ffi_field(request, "most", INTSXP, 1))[0];
  part_list pending = {0};
  part_list found = {0};
  push(memory, &pending, (formula_part){.code = ffi_element(request, "code")});
  int gates = 0;
  for (int read = 0; pending.count > 0; read++) {
    if (read >= most) {
      return refusal("too_long", R_NilValue);
    }
    formula_part item = pending.items[--pending.count];
    if (TYPEOF(item.code) == SYMSXP) {
      item.kind = 0;
      push(memory, &found, item);
      continue;
    }
    const comparison *test = find_comparison(item.code);
    if (test != NULL) {
      item.kind = GATE_COUNT;
      push(memory, &found, item);
      item.parent = ++gates;
      if (!push_count(memory, &pending, item, test)) {
        return refusal("unknown", item.code);
      }
      continue;
    }
    const operation *known =
        TYPEOF(item.code) == LANGSXP ? find_operation(item.code) : NULL;
    const int kind = read_gate(&item, known);
    if (kind == 0 && known == NULL) {
      return refusal("unknown", item.code);
    }
    if (kind == 0) {
      item.code = CADR(item.code);
      push(memory, &pending, item);
      continue;
    }
    if (kind != item.kind || kind == GATE_IF) {
      item.kind = kind;
      push(memory, &found, item);
      item.parent = ++gates;
    }
    if (known != NULL) {
      push_operands(memory, &pending, item);
    }
  }
  return as_list(&found);
}

// Gives the gates and inputs in the order in which they are written, or else
// one element: `unknown` (the code at fault) or `too_long`.
SEXP ffi_boolean_formula(SEXP request) {
  return ffi_with_arena(read_formula, request);
}
