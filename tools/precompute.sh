#!/usr/bin/env bash
# Usage: tools/precompute.sh [NAME...]   (default: all)
# Knits vignettes/NAME.Rmd.orig under the R on the path.
set -euo pipefail
cd "$(dirname "$0")/.."

export R_LIBS=$PWD/build/lib-current
tools/install.sh "$R_LIBS"
cd vignettes
Rscript ../tools/precompute.R "$@"
