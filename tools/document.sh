#!/usr/bin/env bash
# Usage: tools/document.sh [--check]
# Regenerates man/ and NAMESPACE; with --check, fails if that would change them
# or if roxygen2 warns. It works on a copy, so no -O0 objects are left in src/.
source "$(dirname "$0")/common.sh"

copy_sources
copy=$scratch/boolspec
rm -f "$copy"/man/*.Rd
roxygenise='roxygen2::roxygenise(commandArgs(TRUE))'

if [ "${1:-}" = --check ]; then
  quietly Rscript -e 'options(warn = 2)' -e "$roxygenise" "$copy"
  diff -u NAMESPACE "$copy/NAMESPACE" && diff -ru man "$copy/man" || {
    echo "man/ or NAMESPACE is out of date: run make document." >&2
    exit 1
  }
else
  Rscript -e "$roxygenise" "$copy"
  rm -f man/*.Rd
  cp -R "$copy/man" "$copy/NAMESPACE" .
fi
