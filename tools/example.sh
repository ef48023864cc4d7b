#!/usr/bin/env bash
# Installs the tarball outside the checkout and runs tools/example.R there.
source "$(dirname "$0")/common.sh"

build_tarball
cp tools/example.R "$scratch"
cd "$scratch"
mkdir library
quietly R CMD INSTALL --library=library "$tarball"
R_LIBS=$scratch/library${R_LIBS:+:$R_LIBS} Rscript example.R
