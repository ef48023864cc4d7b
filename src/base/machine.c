// Strict C99 would hide madvise().
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE // NOLINT
#endif

#include "machine.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef __linux__
#include <ctype.h>
#include <math.h>
#include <sys/mman.h>
#include <sys/resource.h>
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

#if defined(__linux__) && defined(_OPENMP)
// The most that a thread's stack takes where nothing sets its size.
static const double DEFAULT_STACK = 32 << 20;
// For a thread's guard page and OpenMP's own records.
static const double THREAD_MARGIN = 2 << 20;

static double limit_of(int resource, double unlimited) {
  struct rlimit limit;
  const int is_set =
      getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  return is_set ? (double)limit.rlim_cur : unlimited;
}

// A size as OpenMP reads it: kilobytes, unless B, M or G follows. 0 if unset.
static double size_setting(const char *name) {
  const char *text = getenv(name);
  if (text == NULL) {
    return 0;
  }
  char *unit = NULL;
  const double size = strtod(text, &unit);
  while (*unit == ' ') {
    unit++;
  }
  const int letter = toupper((unsigned char)*unit);
  return ldexp(size, letter == 'B'   ? 0
                     : letter == 'M' ? 20
                     : letter == 'G' ? 30
                                     : 10);
}

static int has_room(double bytes) {
  if (bytes > (double)(SIZE_MAX / 2)) {
    return 0;
  }
  void *block = mmap(NULL, (size_t)bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return block != MAP_FAILED && munmap(block, (size_t)bytes) == 0;
}

// OpenMP ends the process if it cannot start a thread. So under a limit on
// memory the threads start here, while their stacks are known to fit, and
// OpenMP keeps them for the regions that follow.
static int start_threads(int wanted) {
  if (wanted == 1 ||
      (limit_of(RLIMIT_AS, -1) < 0 && limit_of(RLIMIT_DATA, -1) < 0)) {
    return wanted;
  }
  const double stack =
      fmax(limit_of(RLIMIT_STACK, DEFAULT_STACK),
           fmax(size_setting("OMP_STACKSIZE"), size_setting("GOMP_STACKSIZE")));
  if (!has_room((wanted - 1) * (stack + THREAD_MARGIN))) {
    return 1;
  }
  int started = 0;
#pragma omp parallel num_threads(wanted) reduction(+ : started)
  started++;
  return started;
}
#else
static int start_threads(int wanted) {
  return wanted;
}
#endif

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
  return start_threads(wanted < available ? wanted : available);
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
