#!/usr/bin/env bash
# Tests the adapters under the R on the path, and fails if any test skips.
set -euo pipefail
cd "$(dirname "$0")/.."

export R_LIBS=$PWD/build/lib-current
tools/install.sh "$R_LIBS"
Rscript tools/test.R '^compat' --no-skips
