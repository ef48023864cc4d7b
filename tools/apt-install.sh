#!/usr/bin/env bash
# Usage: tools/apt-install.sh PACKAGE...
# Installs those of the named packages that Debian has.
set -euo pipefail

if ! command -v apt-get >/dev/null; then
  echo "There is no apt-get here to install: $*" >&2
  exit 1
fi

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
if [ "$(id -u)" -ne 0 ]; then
  apt=(sudo "${apt[@]}")
fi

"${apt[@]}" update
available=()
for package in "$@"; do
  if [[ $(LC_ALL=C apt-cache policy "^$package\$") == *"Candidate: "[0-9]* ]]
  then
    available+=("$package")
  else
    echo "Debian has no $package."
  fi
done

if [ ${#available[@]} -gt 0 ]; then
  echo "Installing ${available[*]}"
  "${apt[@]}" install -y --no-install-recommends "${available[@]}"
fi
