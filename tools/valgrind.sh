#!/usr/bin/env bash
# Usage: tools/valgrind.sh [FILTER]
# Takes the tour, then runs the test files whose names match, under valgrind.
# All the tests take hours.
source "$(dirname "$0")/common.sh"

command -v valgrind >/dev/null || tools/apt-install.sh valgrind

options=(
  --error-exitcode=1 --fair-sched=yes --leak-check=full
  --show-leak-kinds=definite --errors-for-leak-kinds=definite
)
# valgrind runs one thread at a time, so a waiting one must not spin.
export OMP_WAIT_POLICY=passive

R -d "valgrind ${options[*]}" --no-echo --no-restore \
  -e 'source("tools/tour.R")' -e 'for (step in names(tour)) take_step(step)' \
  -e 'source("tools/test.R")' --args "${1:-}"
