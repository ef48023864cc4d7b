// The rows where a rule is true, from the rows where its conditions are.
#ifndef BOOLSPEC_ENCODE_RULE_H
#define BOOLSPEC_ENCODE_RULE_H

#include <stddef.h>
#include <stdint.h>

// The order is that of `rule_bases` in R/rule-table.R.
typedef enum { RULE_AND, RULE_OR, RULE_XOR } rule_basis;

// Conditions as R/encode-pack.R describes them. `start` is NULL if they are
// dense.
typedef struct {
  size_t rows;
  size_t count;
  const uint64_t *bits;
  const double *start;
  const int *row;
  const int *flipped;
} packed_conditions;

// A literal is a condition's number, from 1, and negative where negated.
typedef struct {
  rule_basis basis;
  size_t order;
  const int *literals;
} rule_view;

// `bits` and `scratch` each have room for a bit set of the rows.
void rule_bits(const rule_view *rule, const packed_conditions *packed,
               uint64_t *bits, uint64_t *scratch);

#endif
