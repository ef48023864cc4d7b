# Sourced by the scripts that build: moves to the checkout and gives them a
# scratch folder outside it, removed on exit.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# For the make that R runs.
export MAKEFLAGS=-j2

# For AddressSanitizer and UBSan. Checks that are calls, and debugging data with
# only line numbers, halve the time to compile.
sanitizers=(
  -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
  -g1 --param=asan-instrumentation-with-call-threshold=0
)

# Runs a command, and shows its output only if it fails.
quietly() {
  "$@" >"$scratch/log" 2>&1 || {
    cat "$scratch/log" >&2
    return 1
  }
}

# Copies the checkout to $scratch/boolspec. Objects stay behind: make does not
# see a changed header, and pkgload leaves ones compiled with -O0.
copy_sources() {
  mkdir "$scratch/boolspec"
  tar -c --exclude=./.git --exclude=./build --exclude='*.o' --exclude='*.so' . |
    tar -x -C "$scratch/boolspec"
}

# Builds the source package, with any options given, and sets $tarball to its path.
build_tarball() {
  copy_sources
  (cd "$scratch" && quietly R CMD build "$@" boolspec)
  tarball=$(echo "$scratch"/boolspec_*.tar.gz)
}
