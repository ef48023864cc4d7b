#!/usr/bin/env bash
# Usage: tools/install.sh LIBRARY
# Installs the package from clean objects, unless the library already holds an
# install of these same sources.
source "$(dirname "$0")/common.sh"

library=$1
stamp=$library/boolspec/sources.cksum

checksums() {
  R --version
  for part in DESCRIPTION NAMESPACE R src man inst data; do
    if [ -e "$part" ]; then
      find "$part" -type f ! -name '*.o' ! -name '*.so' -exec cksum {} +
    fi
  done | LC_ALL=C sort
}

checksums >"$scratch/cksum"
if ! cmp -s "$scratch/cksum" "$stamp"; then
  echo "Installing boolspec in $library"
  mkdir -p "$library"
  copy_sources
  quietly R CMD INSTALL --library="$library" "$scratch/boolspec"
  cp "$scratch/cksum" "$stamp"
fi
