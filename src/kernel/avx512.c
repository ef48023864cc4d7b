#include "kernels.h"

#ifdef MACHINE_HAS_AVX
#define VECTOR_BYTES 64
#define TARGET                                                                 \
  __attribute__((target("avx512bw,avx512dq,avx512vpopcntdq,fma,popcnt")))
#define KERNEL_SET kernels_avx512
#include "body.h"
#endif
