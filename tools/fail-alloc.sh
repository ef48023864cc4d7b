#!/usr/bin/env bash
# Usage: tools/fail-alloc.sh [STEPS]
# Builds the package under AddressSanitizer and UBSan, and runs
# tools/fail-alloc.R against it.
source "$(dirname "$0")/common.sh"

cat >"$scratch/Makevars" <<END
CFLAGS = -O1 ${sanitizers[*]}
LDFLAGS = ${sanitizers[*]}
END
copy_sources
mkdir "$scratch/library"
R_MAKEVARS_USER=$scratch/Makevars quietly R CMD INSTALL --no-test-load \
  --no-docs --library="$scratch/library" "$scratch/boolspec"

# R never frees some of its own memory, so the arena counts the leaks.
# Noting where each of its blocks came from would take most of the time.
export ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0:quarantine_size_mb=16
export UBSAN_OPTIONS=print_stacktrace=1
R_LIBS=$scratch/library${R_LIBS:+:$R_LIBS} \
  LD_PRELOAD=$(gcc -print-file-name=libasan.so) \
  Rscript tools/fail-alloc.R "${1:-}"
