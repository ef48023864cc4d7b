#include "kernels.h"

#ifdef MACHINE_HAS_POPCNT
#define VECTOR_BYTES 16
#define TARGET __attribute__((target("popcnt")))
#define KERNEL_SET kernels_popcnt
#include "body.h"
#endif
