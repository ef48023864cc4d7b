// Strict C99 would hide madvise().
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE // NOLINT
#endif

#include "machine.h"

#include <stdint.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

#ifdef _OPENMP
#include <omp.h>
#endif

static machine_level best_level = LEVEL_PORTABLE;
static long long loading_process = 0;

static machine_level detect_level(void) {
#ifdef MACHINE_HAS_AVX
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    const int has_avx512 = __builtin_cpu_supports("avx512bw") &&
                           __builtin_cpu_supports("avx512dq") &&
                           __builtin_cpu_supports("avx512vpopcntdq");
    return has_avx512 ? LEVEL_AVX512 : LEVEL_AVX2;
  }
#endif
#ifdef MACHINE_HAS_POPCNT
  if (__builtin_cpu_supports("popcnt")) {
    return LEVEL_POPCNT;
  }
#endif
  return LEVEL_PORTABLE;
}

void machine_init(void) {
  best_level = detect_level();
  loading_process = getpid();
}

machine_level machine_best_level(void) {
  return best_level;
}

int machine_threads(int wanted) {
  int available = 1;
#ifdef _OPENMP
  const int cores = omp_get_num_procs();
  const int limit = omp_get_thread_limit();
  available = cores < limit ? cores : limit;
#endif
  // OpenMP hangs in a forked child once the parent has used it.
  if (getpid() != loading_process || wanted < 1) {
    return 1;
  }
  return wanted < available ? wanted : available;
}

int machine_thread(void) {
#ifdef _OPENMP
  return omp_get_thread_num();
#else
  return 0;
#endif
}

double machine_seconds(void) {
  struct timeval now;
  gettimeofday(&now, NULL);
  return (double)now.tv_sec + 1e-6 * (double)now.tv_usec;
}

void machine_will_fill(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
  const size_t page = (size_t)1 << 21;
  if (bytes >= 2 * page) {
    const size_t skipped = (page - (uintptr_t)block % page) % page;
    (void)madvise((char *)block + skipped, (bytes - skipped) / page * page,
                  MADV_HUGEPAGE);
  }
#else
  (void)block;
  (void)bytes;
#endif
}
