#include "kernels.h"

#ifdef MACHINE_HAS_AVX
#define VECTOR_BYTES 32
#define TARGET __attribute__((target("avx2,fma,popcnt")))
#define KERNEL_SET kernels_avx2
#include "body.h"
#endif
