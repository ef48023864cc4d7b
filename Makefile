# Development tasks. Each target first installs whatever it lacks.

MAKEFLAGS += --no-print-directory

# The package goes to a library of its own, so the user's is left alone.
export R_LIBS := $(CURDIR)/build/lib$(if $(R_LIBS),:$(R_LIBS))

ifneq ($(wildcard ../shared),)
export BOOLSPEC_SHARED ?= $(abspath ../shared)
endif

# Where the targets that need a current R keep it.
CURRENT_R ?= build/current
# The same for the table suite's peers: xgboost needs a current R.
PEERS_R ?= build/peers-r

C_FILES = $(shell find $(wildcard src tests bench) -name '*.[ch]')

.PHONY: demo test bench install document format lint lint-r lint-format \
  lint-tidy lint-gcc lint-clang lint-docs sanitize check check-quick \
  check-current example clean test-adapters fail-alloc gctorture valgrind \
  coverage thesis precompute bench-tables bench-scale setup setup-test \
  setup-dev setup-tables test-postgres

demo: install
	@Rscript tools/demo.R

test: setup-test install
	@Rscript tools/test.R '$(FILTER)'

test-adapters: setup
	@tools/current.sh '$(CURRENT_R)' tools/test-adapters.sh

test-postgres: setup-test install
	@tools/test-postgres.sh

bench: setup-test setup-tables install
	@Rscript bench/speed.R $(PARTS)
	@$(if $(PARTS),,Rscript bench/interact.R)

bench-tables: setup-tables install
	@Rscript bench/tables.R $(SETS)
	@PACKAGES=xgboost,ranger,glmnet,survival tools/current.sh '$(PEERS_R)' \
	  Rscript bench/table-peers.R $(SETS)
	@Rscript bench/table-report.R

bench-scale: setup-tables install
	@Rscript bench/scale.R $(PARTS)

thesis: setup-test install
	@tools/install-peers.sh
	@R_LIBS=$$R_LIBS:build/peers Rscript tools/thesis/run.R $(PARTS)
	@Rscript -e 'rmarkdown::render("vignettes/thesis.Rmd", output_dir = "build", quiet = TRUE)'
	@echo "The vignette is build/thesis.html"

precompute: setup
	@tools/current.sh '$(CURRENT_R)' tools/precompute.sh $(VIGNETTES)

install: setup
	@tools/install.sh build/lib

document: setup-dev
	@tools/document.sh

format: setup-dev
	@clang-format -i $(C_FILES)

lint: lint-r lint-format lint-tidy lint-gcc lint-clang lint-docs

lint-r: setup-dev install
	@Rscript tools/lint.R

lint-format: setup-dev
	@clang-format --dry-run --Werror $(C_FILES)

lint-tidy: setup-dev
	@tools/lint-c.sh tidy

lint-gcc: setup-dev
	@tools/lint-c.sh gcc c99

lint-clang: setup-dev
	@tools/lint-c.sh clang c2x

lint-docs: setup-dev
	@tools/document.sh --check

sanitize: setup
	@tools/sanitize.sh

fail-alloc: setup-test
	@tools/fail-alloc.sh '$(FILTER)'

gctorture: setup-test install
	@Rscript tools/gctorture.R

valgrind: setup-test install
	@tools/valgrind.sh '$(FILTER)'

coverage: setup-test
	@Rscript tools/install-packages.R covr
	@Rscript tools/coverage.R

check: setup-dev
	@_R_CHECK_FORCE_SUGGESTS_=false tools/check.sh --as-cran

# For use beside `make test`.
check-quick: setup-test
	@_R_CHECK_FORCE_SUGGESTS_=false tools/check.sh --no-tests

check-current: setup
	@tools/current.sh '$(CURRENT_R)' tools/check.sh --as-cran

example: setup-test
	@tools/example.sh

clean:
	rm -rf build
	find src \( -name '*.o' -o -name '*.so' \) -delete

setup:
	@tools/setup.sh
	@mkdir -p build/lib
	@Rscript tools/install-packages.R Imports MASS

setup-test: setup
	@tools/setup.sh --test
	@Rscript tools/install-packages.R Suggests

setup-dev: setup-test
	@tools/setup.sh --dev
	@Rscript tools/install-packages.R lintr pkgbuild pkgload roxygen2

setup-tables: setup
	@Rscript tools/install-packages.R AER carData caret gss kernlab mlbench \
	  modeldata pscl ranger survival TH.data
