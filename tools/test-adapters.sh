#!/usr/bin/env bash
# Tests the adapters under the R on the path.
set -euo pipefail
cd "$(dirname "$0")/.."

export R_LIBS=$PWD/build/lib-current
tools/install.sh "$R_LIBS"
# The tests would skip, not fail, where one of these does not load.
Rscript -e 'for (name in commandArgs(TRUE)) loadNamespace(name)' \
  caret MASS parsnip recipes tune
Rscript tools/test.R '^(compat|properties)'
