#!/usr/bin/env bash
# Builds the C core without R, under AddressSanitizer and UBSan, and runs each
# program tests/c/test_*.c against it.
source "$(dirname "$0")/common.sh"
shopt -s failglob globstar

programs=(tests/c/test_*.c)
compile=(gcc -std=c99 -O1 -fopenmp -Isrc "${sanitizers[@]}")
export UBSAN_OPTIONS=print_stacktrace=1

for folder in src/**/; do
  mkdir -p "$scratch/$folder"
done
printf '%s\n' src/*/**/*.c | grep -v ^src/ffi/ |
  xargs -P 2 -I {} "${compile[@]}" -c {} -o "$scratch/{}.o"

status=0
for program in "${programs[@]}"; do
  if "${compile[@]}" "$program" "$scratch"/src/**/*.o -lm -o "$scratch/test" &&
    "$scratch/test"; then
    echo "ok      $program"
  else
    echo "FAILED  $program"
    status=1
  fi
done
exit $status
