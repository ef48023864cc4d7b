#!/usr/bin/env bash
# Runs R CMD check on the tarball, and fails on any error or warning.
source "$(dirname "$0")/common.sh"

# The suite must also pass without the reference data.
unset BOOLSPEC_SHARED

# Otherwise R switches to en_US.UTF-8, and warns where that is not installed.
if [ "$(locale charmap)" != UTF-8 ]; then
  export LC_ALL=C.UTF-8
fi

build_tarball
cd "$scratch"
_R_CHECK_TESTS_NLINES_=0 R CMD check --no-manual "$tarball" || {
  cat boolspec.Rcheck/00install.out
  exit 1
}
grep -Eq '^Status: (OK|[0-9]+ NOTEs?)$' boolspec.Rcheck/00check.log
