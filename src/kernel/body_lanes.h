// The kernels for one width of lane.

#define LANES_A_VECTOR (VECTOR_BYTES / sizeof(LANE))

#include "walsh/butterflies.h"

#include "body_parity.h"
#include "body_tiles.h"

#undef LANES_A_VECTOR
#undef LANE
#undef LANES
#undef NAMED
