#!/usr/bin/env bash
# Usage: tools/valgrind.sh [FILTER]
# Takes the tour under valgrind, and with a FILTER also runs the test files whose
# names match. All the tests would take hours.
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
  ${1:+-e 'source("tools/test.R")' --args "$1"}
