// A Boolean function as a flat list of gates, run on packed queries.
#ifndef BOOLSPEC_PROGRAM_H
#define BOOLSPEC_PROGRAM_H

#include <stdint.h>

#include "base/arena.h"

// The same order as `gate_codes` in R. GATE_IF has three operands: the test,
// the value where it is true, and the value where it is false. GATE_COUNT has n
// tests, and then its value where 0, 1, ... n of them are true.
typedef enum { GATE_AND = 1, GATE_OR, GATE_XOR, GATE_IF, GATE_COUNT } gate_kind;

// Wires count from 1: first the inputs, then the gates. An operand is an
// earlier wire, negative for its complement. The last gate is the result.
typedef struct {
  size_t inputs;
  size_t gates;
  size_t operands;
  const int *kind;
  const int *arity;
  const int *operand;
} program;

bool program_is_sound(const program *code);

// `bits` holds a set of `count` members for each input in turn. Writes the set
// of the queries where the function is true. False without enough memory.
bool program_run(const program *code, const uint64_t *bits, size_t count,
                 uint64_t *result, arena *memory, void (*poll)(void));

// The values of one input down a truth table of `count` rows.
void program_grid(size_t input, size_t count, uint64_t *set);

#endif
