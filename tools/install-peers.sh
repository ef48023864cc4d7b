#!/usr/bin/env bash
# Usage: tools/install-peers.sh [LIBRARY]   (default: build/peers)
# Installs the packages that the benchmarks compare with. They get a library of
# their own, since they may bring newer versions of the package's imports.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
library=${1:-$root/build/peers}
mkdir -p "$library"
R_LIBS=$(cd "$library" && pwd)
export R_LIBS

cd "$root"
tools/setup.sh
# Naming the dependencies gets Debian's binaries of them.
Rscript tools/install-packages.R \
  Formula partykit pracma reshape2 stringr survival C50 gsignal LogicReg
