#!/usr/bin/env bash
# Usage: tools/fail-alloc.sh [STEPS]
# Builds the package under AddressSanitizer and UBSan, with an allocator that
# can be told to fail, and runs tools/fail-alloc.R against it.
source "$(dirname "$0")/common.sh"

allocator=$scratch/allocator.so
gcc -shared -fPIC -O1 $(R CMD config --cppflags) tools/fail-alloc.c \
  -o "$allocator"

# Without optimisation, each call in the source is one address in the library.
sanitize=-fsanitize=address,undefined,float-cast-overflow
cat >"$scratch/Makevars" <<END
CFLAGS = -O0 -g $sanitize -fno-sanitize-recover=all
LDFLAGS = $sanitize -Wl,--wrap=calloc,--wrap=free -Wl,--no-as-needed $allocator
END
copy_sources
mkdir "$scratch/library"
R_MAKEVARS_USER=$scratch/Makevars quietly R CMD INSTALL --no-test-load \
  --no-docs --library="$scratch/library" "$scratch/boolspec"

# R never frees some of its own memory, so the allocator counts the leaks.
export ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=print_stacktrace=1
R_LIBS=$scratch/library${R_LIBS:+:$R_LIBS} \
  LD_PRELOAD=$(gcc -print-file-name=libasan.so) \
  Rscript tools/fail-alloc.R "$allocator" "${1:-}"
