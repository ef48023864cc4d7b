#!/usr/bin/env bash
# Runs the README's first example and tools/example.R on the installed package,
# in an empty folder.
source "$(dirname "$0")/common.sh"

sed -n '/^```r$/,/^```$/{/^```r$/d; /^```$/q; p}' README.md >"$scratch/readme.R"
test -s "$scratch/readme.R"
cp tools/example.R "$scratch"
cd "$scratch"
Rscript readme.R
Rscript example.R
