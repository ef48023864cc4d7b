#!/usr/bin/env bash
# Usage: tools/check.sh [OPTION...]   (options of R CMD check)
# Runs R CMD check on the tarball, and fails on any error or warning. With
# OFFLINE=1 it does not try the network.
source "$(dirname "$0")/common.sh"

# The suite must also pass without the reference data.
unset BOOLSPEC_SHARED

# Otherwise R switches to en_US.UTF-8, and warns where that is not installed.
if [ "$(locale charmap)" != UTF-8 ]; then
  export LC_ALL=C.UTF-8
fi

reaches_cran() {
  Rscript -e 'options(timeout = 30); stopifnot(nrow(tools::CRAN_package_db()) > 0)' \
    >/dev/null 2>&1
}

# The check then asks nothing of the network: not the time, nor CRAN's lists.
stand_in_for_cran() {
  export _R_CHECK_CRAN_INCOMING_REMOTE_=false _R_CHECK_SYSTEM_CLOCK_=false
  mkdir -p "$scratch"/empty/{src/contrib,web/packages}
  touch "$scratch/empty/src/contrib/PACKAGES"
  Rscript -e 'saveRDS(cbind(Package = "", Maintainer = ""), commandArgs(TRUE))' \
    "$scratch/empty/web/packages/packages.rds"
  export R_CRAN_WEB=file://$scratch/empty R_PROFILE_USER=$scratch/profile.R
  export _R_CHECK_XREFS_REPOSITORIES_=$R_CRAN_WEB
  echo "options(repos = c(CRAN = '$R_CRAN_WEB'))" >"$R_PROFILE_USER"
}

if [ -n "${OFFLINE:-}" ] || ! reaches_cran; then
  echo "Offline: an empty CRAN stands in, so this is not a release's check."
  stand_in_for_cran
fi

build_tarball
cd "$scratch"
du -k "$tarball"
# The development files and the index of vignettes share the folder build/.
test "$(tar -tf "$tarball" | grep '/build/.')" = boolspec/build/vignette.rds
_R_CHECK_TESTS_NLINES_=0 R CMD check --no-manual "$@" "$tarball" || {
  cat boolspec.Rcheck/00install.out
  exit 1
}
grep -Eq '^Status: (OK|[0-9]+ NOTEs?)$' boolspec.Rcheck/00check.log

# The check has installed the tarball, outside the checkout.
R_LIBS=$scratch/boolspec.Rcheck${R_LIBS:+:$R_LIBS} boolspec/tools/example.sh
