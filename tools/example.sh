#!/usr/bin/env bash
# Runs the README's examples on the installed package, in an empty folder.
source "$(dirname "$0")/common.sh"

cp README.md tools/example.R "$scratch"
cd "$scratch"
Rscript example.R
