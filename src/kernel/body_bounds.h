// Bounds the interactions of one vector of sets. body_cells.h includes it for
// each shape of table, which it describes by macros: a cell has WIDTH channels,
// and a table at most ROOM numbers.
//
// A statistic is the least loss of any model of main effects, so each such
// model bounds it. For classes the loss is 2 sum(o log(o / e) - o + e), and
// log x <= (x - 1) (x + 5) / (4 x + 2) puts it below
// sum((o - e)^2 (o + 2 e) / (e (2 o + e))), which needs no logarithm.

#define CELLS (ANCHOR_CELLS * LANE_LEVELS)
#define TABLES NAMED(lane_tables)
#define PART TARGET static INLINED

typedef struct {
  vector_float size[ROOM / 2];    // by cell
  vector_float seen[ROOM];        // by cell and channel
  vector_float margin[ROOM];      // by level and channel
  vector_float overall[ROOM / 4]; // by channel
  vector_float fitted[ROOM];      // as `seen`; for a quantity, residual sums
  vector_float effect[ROOM];      // as `margin`
} TABLES;

// Fills in the commonest levels from the margins.
PART void NAMED(complete)(const cell_job *job, int lane, int32_t *tables) {
  const int slots = ANCHOR_CELLS * WIDTH;
  const size_t group = (size_t)(lane - lane % GROUP_LANES) * LANE_LEVELS;
  const int32_t *sums = job->sums + group * slots + lane % GROUP_LANES;
  const int32_t *totals = job->totals + group * WIDTH + lane % GROUP_LANES;
  const vector_32 zero = {0};
  EACH for (int k = 0; k < WIDTH; k++) {
    vector_32 left[ROOM / 4];
    EACH for (int j = 0; j < LANE_LEVELS; j++) {
      left[j] = *slot_at(totals, j * WIDTH + k) - *slot_at(sums, j * slots + k);
    }
    EACH for (int i = ANCHOR_CELLS - 1; i >= 0; i--) {
      vector_32 commonest = zero + job->sizes[i * WIDTH + k];
      EACH for (int j = LANE_LEVELS - 1; j >= 0; j--) {
        const vector_32 sum =
            i > 0 ? *slot_at(sums, j * slots + i * WIDTH + k) : left[j];
        left[j] -= sum;
        commonest -= sum;
        *slot_at(tables, (i * LANE_LEVELS + j) * WIDTH + k) =
            j > 0 ? sum : commonest;
      }
    }
  }
}

// Sums `values`, by cell and channel, over each level of column f.
PART void NAMED(sum_levels)(const cell_job *job, int f,
                            const vector_float *values, vector_float *sums) {
  (void)job;
  // Adding this, unlike 0, is something that a compiler may leave out.
  const vector_float nothing = -(vector_float){0};
  EACH for (int k = 0; k < WIDTH; k++) {
    EACH for (int l = FIRST_LEVEL(f); l < FIRST_LEVEL(f + 1); l++) {
      sums[l * WIDTH + k] = nothing;
    }
    EACH for (int c = 0; c < CELLS; c++) {
      sums[LEVEL(c, f) * WIDTH + k] += values[c * WIDTH + k];
    }
  }
}

PART void NAMED(read)(const cell_job *job, const int32_t *tables, TABLES *t,
                      bool is_quantity) {
  EACH for (int c = 0; c < CELLS; c++) {
    const vector_32 first = *slot_at(tables, c * WIDTH);
    t->size[c] = __builtin_convertvector(first, vector_float);
    t->seen[c * WIDTH + 0] = t->size[c];
    EACH for (int k = 1; k < WIDTH; k++) {
      const vector_32 total = *slot_at(tables, c * WIDTH + k);
      t->seen[c * WIDTH + k] = __builtin_convertvector(
          total - first * (is_quantity ? job->centre : 0), vector_float);
      if (!is_quantity) {
        t->size[c] += t->seen[c * WIDTH + k];
      }
    }
  }
  EACH for (int f = 0; f < ORDER; f++) {
    NAMED(sum_levels)(job, f, t->seen, t->margin);
  }
  EACH for (int k = 0; k < WIDTH; k++) {
    t->overall[k] = t->margin[k];
    EACH for (int l = 1; l < FIRST_LEVEL(1); l++) {
      t->overall[k] += t->margin[l * WIDTH + k];
    }
  }
}

// Gives each lane's cutoff, by at most its cells in use less the rank of the
// main effects. Where no cell leaves the commonest level in two columns, there
// is surely none to spare.
PART vector_float NAMED(cutoffs)(const cell_job *job, const TABLES *t,
                                 bool is_quantity, vector_32 *used,
                                 uint64_t *none) {
  vector_32 crossed = {0};
  *used = crossed;
  EACH for (int c = 0; c < CELLS; c++) {
    const vector_32 is_used = (vector_32)(t->size[c] > 0);
    int away = 0;
    EACH for (int f = 0; f < ORDER; f++) {
      away += LEVEL(c, f) != FIRST_LEVEL(f);
    }
    *used -= is_used;
    crossed |= is_used & -(away > 1);
  }
  *none = ~true_lanes(crossed);
  const int classes = is_quantity ? 0 : WIDTH;
  vector_32 spare = *used + (ORDER - 1);
  EACH for (int l = 0; l < FIRST_LEVEL(ORDER); l++) {
    vector_float size = t->margin[l * WIDTH + 0];
    EACH for (int k = 1; k < classes; k++) {
      size += t->margin[l * WIDTH + k];
    }
    spare += (vector_32)(size > 0);
  }
  vector_32 cutoff = {0};
  const int most_spare = CELLS - FIRST_LEVEL(ORDER) + ORDER - 1;
  EACH for (int count = 1; count <= most_spare; count++) {
    const vector_float own = job->cutoffs[count] - (vector_float){0};
    cutoff |= (vector_32)(spare == count) & (vector_32)own;
  }
  return (vector_float)cutoff;
}

// One step of iterative proportional fitting.
PART void NAMED(refit_classes)(const cell_job *job, TABLES *t, int f) {
  NAMED(sum_levels)(job, f, t->fitted, t->effect);
  EACH for (int i = FIRST_LEVEL(f) * WIDTH; i < FIRST_LEVEL(f + 1) * WIDTH;
            i++) {
    t->effect[i] = t->margin[i] / (t->effect[i] + NEARLY_ZERO);
  }
  EACH for (int c = 0; c < CELLS; c++) {
    EACH for (int k = 0; k < WIDTH; k++) {
      t->fitted[c * WIDTH + k] *= t->effect[LEVEL(c, f) * WIDTH + k];
    }
  }
}

// Also scales `fitted` to the size of each cell.
PART vector_float NAMED(bound_classes)(const cell_job *job, TABLES *t) {
  (void)job;
  vector_float bound = {0};
  EACH for (int c = 0; c < CELLS; c++) {
    vector_float sum = t->fitted[c * WIDTH + 0] + NEARLY_ZERO;
    EACH for (int k = 1; k < WIDTH; k++) {
      sum += t->fitted[c * WIDTH + k];
    }
    const vector_float scale = t->size[c] / sum;
    EACH for (int k = 0; k < WIDTH; k++) {
      const vector_float o = t->seen[c * WIDTH + k];
      const vector_float e = t->fitted[c * WIDTH + k] *= scale;
      bound +=
          (o - e) * (o - e) * (o + e + e) / (e * (o + o + e) + NEARLY_ZERO);
    }
  }
  return bound;
}

// The lanes among `open` whose bound stays at or above `cutoff`. It starts from
// the odds that independent columns would give.
PART uint64_t NAMED(sieve_classes)(const cell_job *job, TABLES *t,
                                   vector_float cutoff, uint64_t open) {
  EACH for (int k = 0; k < WIDTH; k++) {
    const vector_float inverse = 1 / (t->overall[k] + NEARLY_ZERO);
    EACH for (int c = 0; c < CELLS; c++) {
      vector_float odds = t->margin[LEVEL(c, 0) * WIDTH + k];
      EACH for (int f = 1; f < ORDER; f++) {
        odds *= t->margin[LEVEL(c, f) * WIDTH + k] * inverse;
      }
      t->fitted[c * WIDTH + k] = odds;
    }
  }
  open &= ~true_lanes((vector_32)(NAMED(bound_classes)(job, t) < cutoff));
  for (int sweep = 0; open != 0 && sweep < MOST_SWEEPS; sweep++) {
    EACH for (int f = 0; f < ORDER; f++) {
      NAMED(refit_classes)(job, t, f);
      open &= ~true_lanes((vector_32)(NAMED(bound_classes)(job, t) < cutoff));
    }
  }
  return open;
}

// Takes the means of column f's levels out of the residuals.
PART void NAMED(refit_quantity)(const cell_job *job, TABLES *t, int f) {
  NAMED(sum_levels)(job, f, t->fitted, t->effect);
  EACH for (int l = FIRST_LEVEL(f); l < FIRST_LEVEL(f + 1); l++) {
    t->effect[2 * l + 1] /= t->margin[2 * l + 0] + NEARLY_ZERO;
  }
  EACH for (int c = 0; c < CELLS; c++) {
    t->fitted[2 * c + 1] -= t->size[c] * t->effect[2 * LEVEL(c, f) + 1];
  }
}

PART vector_float NAMED(explained)(const cell_job *job, const TABLES *t,
                                   const vector_float *sums) {
  (void)job;
  vector_float squares = {0};
  EACH for (int c = 0; c < CELLS; c++) {
    squares += sums[2 * c + 1] * sums[2 * c + 1] / (t->size[c] + NEARLY_ZERO);
  }
  return squares;
}

// Compares df times F, which has a heavier tail than chi-squared. Rounding adds
// at most `error` to the root of the interaction's squares s, and
// (root s + error)^2 <= (1 + 1 / split) s + (1 + split) error^2.
PART uint64_t NAMED(sieve_quantity)(const cell_job *job, TABLES *t, int lane,
                                    vector_float freedom, vector_float cutoff,
                                    uint64_t open) {
  const float split = 32; // about the ratio of the two roots at the cutoff
  const vector_float within = job->squares - job->slack -
                              *(const vector_float *)(job->lost + lane) -
                              NAMED(explained)(job, t, t->seen);
  const float allowance = (1 + split) * job->error * job->error;
  EACH for (int c = 0; c < CELLS; c++) {
    t->fitted[2 * c + 0] = t->size[c];
    t->fitted[2 * c + 1] = t->seen[2 * c + 1];
  }
  for (int sweep = 0; open != 0 && sweep < MOST_SWEEPS; sweep++) {
    EACH for (int f = 0; f < ORDER; f++) {
      NAMED(refit_quantity)(job, t, f);
    }
    const vector_float most =
        (1 + 1 / split) * NAMED(explained)(job, t, t->fitted) + allowance;
    open &= ~true_lanes((vector_32)(freedom * most < cutoff * within));
  }
  return open;
}

PART uint64_t NAMED(sieve_tables)(const cell_job *job, int lane, uint64_t open,
                                  cell_finds *finds, bool is_quantity) {
  TABLES t;
  NAMED(read)(job, finds->tables, &t, is_quantity);
  vector_32 used;
  uint64_t none = 0;
  const vector_float cutoff =
      NAMED(cutoffs)(job, &t, is_quantity, &used, &none);
  finds->untested += __builtin_popcountll(open & none);
  open &= ~none;
  if (!is_quantity) {
    return NAMED(sieve_classes)(job, &t, cutoff, open);
  }
  const vector_float freedom =
      t.overall[0] - __builtin_convertvector(used, vector_float);
  return (open & true_lanes((vector_32)(freedom < 1))) |
         NAMED(sieve_quantity)(job, &t, lane, freedom, cutoff, open);
}

// The lanes among `open` that need a test of their own.
TARGET static uint64_t NAMED(sieve)(const cell_job *job, int lane,
                                    uint64_t open, cell_finds *finds) {
  NAMED(complete)(job, lane, finds->tables);
  return job->is_quantity ? NAMED(sieve_tables)(job, lane, open, finds, true)
                          : NAMED(sieve_tables)(job, lane, open, finds, false);
}

#undef CELLS
#undef TABLES
#undef PART
#undef NAMED
#undef EACH
#undef ROOM
#undef ORDER
#undef ANCHOR_CELLS
#undef LANE_LEVELS
#undef WIDTH
#undef FIRST_LEVEL
#undef LEVEL
