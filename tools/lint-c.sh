#!/usr/bin/env bash
# Usage: tools/lint-c.sh tidy
#        tools/lint-c.sh COMPILER STANDARD
# Runs clang-tidy on src/, or compiles it with warnings as errors, both with
# and without OpenMP.
source "$(dirname "$0")/common.sh"

includes=(-Isrc -isystem "$(Rscript -e 'cat(R.home("include"))')")

all_sources() {
  find src -name '*.c' | sort
}

# The others compile to the same without OpenMP, unless a header mentions it.
openmp_sources() {
  local mentions=(grep -rE '_OPENMP|pragma +omp|omp\.h' src)
  if "${mentions[@]}" -q --include='*.h'; then
    all_sources
  else
    "${mentions[@]}" -l --include='*.c'
  fi
}

each() {
  xargs -P 2 -I {} "$@"
}

status=0
if [ "$1" = tidy ]; then
  all_sources | each clang-tidy --quiet {} -- -std=c99 -fopenmp \
    -fno-caret-diagnostics "${includes[@]}" || status=1
else
  compile=(
    "$1" -std="$2" -O2 -Wall -Wextra -Wpedantic -Werror "${includes[@]}"
    -c {} -o /dev/null
  )
  all_sources | each "${compile[@]}" -fopenmp || status=1
  openmp_sources | each "${compile[@]}" -fno-openmp || status=1
fi
exit $status
