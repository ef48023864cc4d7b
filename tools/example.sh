#!/usr/bin/env bash
# Installs the tarball outside the checkout, and there runs the README's first
# example and tools/example.R.
source "$(dirname "$0")/common.sh"

build_tarball --no-build-vignettes
sed -n '/^```r$/,/^```$/{/^```r$/d; /^```$/q; p}' README.md >"$scratch/readme.R"
test -s "$scratch/readme.R"
cp tools/example.R "$scratch"
cd "$scratch"
mkdir library
quietly R CMD INSTALL --library=library "$tarball"
export R_LIBS=$scratch/library${R_LIBS:+:$R_LIBS}
Rscript readme.R
Rscript example.R
