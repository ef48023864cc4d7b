#include "kernels.h"

extern const kernel_set kernels_portable;
extern const kernel_set kernels_popcnt;
extern const kernel_set kernels_avx2;
extern const kernel_set kernels_avx512;

const kernel_set *kernels_for(machine_level wanted) {
  const machine_level best = machine_best_level();
  switch (wanted < best ? wanted : best) {
#ifdef MACHINE_HAS_AVX
  case LEVEL_AVX512:
    return &kernels_avx512;
  case LEVEL_AVX2:
    return &kernels_avx2;
#endif
#ifdef MACHINE_HAS_POPCNT
  case LEVEL_POPCNT:
    return &kernels_popcnt;
#endif
  default:
    return &kernels_portable;
  }
}
