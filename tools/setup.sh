#!/usr/bin/env bash
# Usage: tools/setup.sh [NAME...]
# Installs those of the named Debian packages that are missing; by default, R,
# make and a C compiler.
set -euo pipefail

# Most packages are named for their program.
is_installed() {
  case $1 in
  r-base) command -v Rscript ;;
  r-base-dev) command -v Rscript && command -v cc ;;
  libomp-dev) clang -fopenmp -include omp.h -fsyntax-only -x c - ;;
  *) command -v "$1" ;;
  esac
}

if [ $# -eq 0 ]; then
  set -- r-base r-base-dev make
fi

missing=()
for name in "$@"; do
  is_installed "$name" </dev/null >/dev/null 2>&1 || missing+=("$name")
done

if [ ${#missing[@]} -gt 0 ]; then
  "$(dirname "$0")/apt-install.sh" "${missing[@]}"
fi
