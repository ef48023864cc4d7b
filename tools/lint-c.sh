#!/usr/bin/env bash
# Usage: tools/lint-c.sh tidy
#        tools/lint-c.sh COMPILER STANDARD
# Runs clang-tidy on src/, or compiles it with warnings as errors, both with
# and without OpenMP.
source "$(dirname "$0")/common.sh"

includes=(-Isrc -isystem "$(Rscript -e 'cat(R.home("include"))')")

each_source() {
  find src -name '*.c' | sort | xargs -P 2 -I {} "$@"
}

status=0
if [ "$1" = tidy ]; then
  each_source clang-tidy --quiet {} -- -std=c99 -fopenmp \
    -fno-caret-diagnostics "${includes[@]}" || status=1
else
  for openmp in -fopenmp -fno-openmp; do
    each_source "$1" -std="$2" -O2 -Wall -Wextra -Wpedantic -Werror \
      "$openmp" "${includes[@]}" -c {} -o /dev/null || status=1
  done
fi
exit $status
