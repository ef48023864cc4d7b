#include "boolean/program.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

#define VECTOR_BYTES 16
#define TARGET
#include "base/vector.h"

// A block of 1,024 queries fits in the registers while a gate gathers its
// operands, and thousands of wires of that size fit in the cache.
enum {
  BLOCK_VECTORS = 8,
  BLOCK_WORDS = BLOCK_VECTORS * WORDS_A_VECTOR,
  STEPS_A_POLL = 1 << 18
};

typedef struct {
  vector_words part[BLOCK_VECTORS];
} block;

bool program_is_sound(const program *code) {
  size_t next = 0;
  for (size_t gate = 0; gate < code->gates; gate++) {
    const int kind = code->kind[gate];
    const int arity = code->arity[gate];
    if (kind < GATE_AND || kind > GATE_COUNT || arity < 0 ||
        (kind == GATE_IF && arity != 3) ||
        (kind == GATE_COUNT && arity % 2 == 0) ||
        (size_t)arity > code->operands - next) {
      return false;
    }
    for (int i = 0; i < arity; i++) {
      const size_t wire = (size_t)llabs(code->operand[next++]);
      if (wire < 1 || wire > code->inputs + gate) {
        return false;
      }
    }
  }
  return code->gates > 0 && next == code->operands;
}

static inline vector_words read_part(const block *wires, int operand,
                                     int part) {
  return wires[abs(operand) - 1].part[part] ^ (operand < 0 ? UINT64_MAX : 0);
}

// Inlined with a constant `kind`, so that each loop has one operation.
__attribute__((always_inline)) static inline void
gather(gate_kind kind, const block *wires, const int *operand, int arity,
       block *out) {
  const vector_words none = {0};
  vector_words value[BLOCK_VECTORS];
  UNROLLED for (int k = 0; k < BLOCK_VECTORS; k++) {
    value[k] = kind == GATE_AND ? ~none : none;
  }
  for (int i = 0; i < arity; i++) {
    UNROLLED for (int k = 0; k < BLOCK_VECTORS; k++) {
      const vector_words next = read_part(wires, operand[i], k);
      if (kind == GATE_AND) {
        value[k] &= next;
      } else if (kind == GATE_OR) {
        value[k] |= next;
      } else {
        value[k] ^= next;
      }
    }
  }
  UNROLLED for (int k = 0; k < BLOCK_VECTORS; k++) {
    out->part[k] = value[k];
  }
}

static void choose(const block *wires, const int *operand, block *out) {
  UNROLLED for (int k = 0; k < BLOCK_VECTORS; k++) {
    const vector_words test = read_part(wires, operand[0], k);
    out->part[k] = (test & read_part(wires, operand[1], k)) |
                   (~test & read_part(wires, operand[2], k));
  }
}

// Each query's count has its bits in `digit`.
static void choose_by_count(const block *wires, const int *operand, int tests,
                            block *out) {
  const int digits = 32 - __builtin_clz((unsigned)tests | 1);
  for (int k = 0; k < BLOCK_VECTORS; k++) {
    vector_words digit[32] = {{0}};
    for (int i = 0; i < tests; i++) {
      vector_words carry = read_part(wires, operand[i], k);
      for (int d = 0; d < digits; d++) {
        digit[d] ^= carry;
        carry &= ~digit[d];
      }
    }
    out->part[k] = (vector_words){0};
    for (int count = 0; count <= tests; count++) {
      vector_words value = read_part(wires, operand[tests + count], k);
      for (int d = 0; d < digits; d++) {
        value &= count >> d & 1 ? digit[d] : ~digit[d];
      }
      out->part[k] |= value;
    }
  }
}

static void run_block(const program *code, block *wires) {
  const int *operand = code->operand;
  for (size_t gate = 0; gate < code->gates; gate++) {
    block *out = wires + code->inputs + gate;
    const int arity = code->arity[gate];
    switch (code->kind[gate]) {
    case GATE_AND:
      gather(GATE_AND, wires, operand, arity, out);
      break;
    case GATE_OR:
      gather(GATE_OR, wires, operand, arity, out);
      break;
    case GATE_XOR:
      gather(GATE_XOR, wires, operand, arity, out);
      break;
    case GATE_COUNT:
      choose_by_count(wires, operand, arity / 2, out);
      break;
    default:
      choose(wires, operand, out);
    }
    operand += arity;
  }
}

bool program_run(const program *code, const uint64_t *bits, size_t count,
                 uint64_t *result, arena *memory, void (*poll)(void)) {
  const size_t size = code->inputs + code->gates;
  block *wires = arena_alloc(memory, size, sizeof *wires);
  bool *used = arena_alloc(memory, size, sizeof *used);
  if (wires == NULL || used == NULL) {
    return false;
  }
  for (size_t i = 0; i < code->operands; i++) {
    used[abs(code->operand[i]) - 1] = true;
  }
  const size_t words = bits_words(count);
  size_t steps = 0;
  for (size_t first = 0; first < words; first += BLOCK_WORDS) {
    const size_t left = words - first;
    const size_t bytes = 8 * (left < BLOCK_WORDS ? left : BLOCK_WORDS);
    for (size_t input = 0; input < code->inputs; input++) {
      if (used[input]) {
        memcpy(wires + input, bits + input * words + first, bytes);
      }
    }
    run_block(code, wires);
    memcpy(result + first, wires + size - 1, bytes);
    steps += size + code->operands;
    if (steps >= STEPS_A_POLL) {
      steps = 0;
      poll();
    }
  }
  if (words > 0) {
    result[words - 1] &= bits_last_mask(count);
  }
  arena_free_since(memory, wires);
  return true;
}

void program_grid(size_t input, size_t count, uint64_t *set) {
  uint64_t within = 0;
  for (uint64_t row = 0; row < 64 && row < count; row++) {
    within |= ((row >> input) & 1U) << row;
  }
  for (size_t word = 0; word < bits_words(count); word++) {
    set[word] = ((64 * word) >> input) & 1U ? UINT64_MAX : within;
  }
}
