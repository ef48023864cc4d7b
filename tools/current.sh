#!/usr/bin/env bash
# Usage: tools/current.sh FOLDER COMMAND...
# Runs a command with a current R and every package that DESCRIPTION names, or
# else those in PACKAGES, with commas between them.
# micromamba installs them in the folder, ready built, from conda-forge.
set -euo pipefail
cd "$(dirname "$0")/.."

prefix=$(realpath -m "$1")
stamp=$prefix/boolspec-packages.txt

packages=$(Rscript -e '
  fields <- read.dcf("DESCRIPTION", c("Imports", "Suggests"))
  if (nzchar(Sys.getenv("PACKAGES"))) fields <- Sys.getenv("PACKAGES")
  names <- gsub("[[:space:]]|[(].*", "", unlist(strsplit(fields, ",")))
  names <- setdiff(names, rownames(installed.packages(priority = "base")))
  cat("r-base=4.5", "pandoc", "qpdf", paste0("r-", tolower(names)))
')

if [ ! -e "$stamp" ] || [ "$(cat "$stamp")" != "$packages" ]; then
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba: it is needed to get a current R." >&2
    exit 1
  fi
  action=create
  if [ -d "$prefix/conda-meta" ]; then
    action=install
  fi
  echo "Installing R and its packages in $1"
  # Unquoted, to give one argument a package.
  micromamba "$action" -y -q -p "$prefix" --override-channels -c conda-forge \
    $packages
  echo "$packages" >"$stamp"
fi

# Packages and compiler settings made for the system's R do not suit this one.
unset R_HOME R_LIBS R_LIBS_SITE
export R_LIBS_USER=NULL R_MAKEVARS_USER=/dev/null
# This flag is conda-forge's, not the package's.
export _R_CHECK_COMPILATION_FLAGS_KNOWN_=-march=nocona
PATH=$prefix/bin:$PATH exec "${@:2}"
