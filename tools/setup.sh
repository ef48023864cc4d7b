#!/usr/bin/env bash
# Usage: tools/setup.sh [--test | --dev]
# Installs R, make and a C compiler where they are missing; with --test, also
# pandoc for the vignettes and PLINK as a reference; with --dev, the programs
# that check the package.
set -euo pipefail

missing=()

# Usage: need DEBIAN_PACKAGE COMMAND...   (wanted when the command fails)
need() {
  "${@:2}" </dev/null >/dev/null 2>&1 || missing+=("$1")
}

need r-base command -v Rscript
need r-base-dev command -v Rscript
need r-base-dev command -v cc
need make command -v make

if [ "${1:-}" = --test ]; then
  need pandoc command -v pandoc
  need plink1.9 command -v plink1.9
fi

if [ "${1:-}" = --dev ]; then
  need clang command -v clang
  need clang-format command -v clang-format
  need clang-tidy command -v clang-tidy
  need libomp-dev clang -fopenmp -include omp.h -fsyntax-only -x c -
  need qpdf command -v qpdf
fi

if [ ${#missing[@]} -gt 0 ]; then
  "$(dirname "$0")/apt-install.sh" "${missing[@]}"
fi
