#!/usr/bin/env bash
# Usage: tools/lint-c.sh tidy
#        tools/lint-c.sh COMPILER STANDARD
# Runs clang-tidy on src/, or compiles it with warnings as errors, both with
# and without OpenMP, and checks what depends on what.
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

# These two print a pair of files for each that uses another.
included() {
  grep -rH '^#include "' src | while IFS=':"' read -r file _ header _; do
    near=${file%/*}/$header
    [ -e "$near" ] || near=src/$header
    echo "$file $near"
  done
}

linked() {
  (cd "$scratch" && find src -name '*.o' -exec nm -APg {} +) | awk '
    { sub(/\.o:$/, "", $1) }
    $3 == "U" { used[$1, $2] }
    $3 != "U" { home[$2] = $1 }
    END {
      for (use in used) {
        split(use, part, SUBSEP)
        if (part[2] in home) print part[1], home[part[2]]
      }
    }'
}

# tsort fails on a circle, and names it. A header is one with its source, and
# each folder is taken to use the one above it in the docs' table.
check_dependencies() {
  { included && linked; } | sed -E 's/\.[ch]\b//g' >"$scratch/uses" &&
    tsort "$scratch/uses" >/dev/null && {
    sed -E 's,/[^/ ]+( |$),/\1,g' "$scratch/uses"
    sed -n '/^| folder in `src/,/^$/s,^| `\([a-z/]*\).*,src/\1,p' \
      docs/architecture.md | awk 'NR > 1 { print $1, above } { above = $1 }'
  } | tsort >/dev/null
}

status=0
if [ "$1" = tidy ]; then
  all_sources | each clang-tidy --quiet {} -- -std=c99 -fopenmp \
    -fno-caret-diagnostics "${includes[@]}" || status=1
else
  compile=(
    "$1" -std="$2" -O2 -Wall -Wextra -Wpedantic -Werror "${includes[@]}"
    -c {} -o "$scratch/{}.o"
  )
  find src -type d -exec mkdir -p "$scratch/{}" \;
  all_sources | each "${compile[@]}" -fopenmp || status=1
  openmp_sources | each "${compile[@]}" -fno-openmp || status=1
  check_dependencies || status=1
fi
exit $status
