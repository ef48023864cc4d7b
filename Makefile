# Development tasks. Each target first installs what it uses, if that is missing.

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
  check-current clean test-adapters fail-alloc gctorture valgrind \
  limits interrupts \
  coverage thesis precompute bench-tables bench-scale setup setup-suggests \
  setup-test setup-check setup-roxygen setup-lintr setup-format setup-clang \
  setup-tidy setup-dev setup-tables test-postgres bench-shapley

demo: install
	@Rscript tools/demo.R

test: setup-test install
	@Rscript tools/test.R '$(FILTER)'

test-adapters: setup
	@tools/current.sh '$(CURRENT_R)' tools/test-adapters.sh

test-postgres: setup-suggests install
	@tools/test-postgres.sh

bench: setup-test setup-tables install
	@Rscript -e 'library(snpStats)' 2>/dev/null || tools/apt-install.sh r-bioc-snpstats
	@Rscript bench/speed.R $(PARTS)
	@$(if $(PARTS),,Rscript bench/interact.R)

bench-tables: setup-tables install
	@Rscript bench/tables.R $(SETS)
	@PACKAGES=xgboost,ranger,glmnet,survival tools/current.sh '$(PEERS_R)' \
	  Rscript bench/table-peers.R $(SETS)
	@Rscript bench/table-report.R

bench-scale: setup-tables install
	@Rscript bench/scale.R $(PARTS)

bench-shapley: setup-tables install
	@mkdir -p build/peers
	@R_LIBS=$(CURDIR)/build/peers Rscript tools/install-packages.R gbm kernelshap
	@R_LIBS=$$R_LIBS:build/peers Rscript bench/shapley.R $(QUERIES)

thesis: setup-suggests install
	@tools/setup.sh pandoc
	@tools/install-peers.sh
	@R_LIBS=$$R_LIBS:build/peers Rscript tools/thesis/run.R $(PARTS)
	@Rscript -e 'rmarkdown::render("vignettes/thesis.Rmd", output_dir = "build", quiet = TRUE)'
	@echo "The vignette is build/thesis.html"

precompute: setup
	@tools/current.sh '$(CURRENT_R)' tools/precompute.sh $(VIGNETTES)

install: setup
	@tools/install.sh build/lib

document: setup-roxygen
	@tools/document.sh

format: setup-format
	@clang-format -i $(C_FILES)

lint: lint-r lint-format lint-tidy lint-gcc lint-clang lint-docs

lint-r: setup-lintr install
	@Rscript tools/lint.R

lint-format: setup-format
	@clang-format --dry-run --Werror $(C_FILES)

lint-tidy: setup-tidy
	@tools/lint-c.sh tidy

lint-gcc: setup
	@tools/lint-c.sh gcc c99

lint-clang: setup-clang
	@tools/lint-c.sh clang c2x

lint-docs: setup-roxygen
	@tools/document.sh --check

sanitize: setup
	@tools/sanitize.sh

fail-alloc: setup-suggests
	@tools/fail-alloc.sh '$(FILTER)'

gctorture: setup-suggests install
	@Rscript tools/gctorture.R

limits: install
	@ulimit -v 1500000 && Rscript tools/limits.R $(PARTS)

interrupts: setup-suggests install
	@Rscript tools/interrupts.R $(PARTS)

valgrind: setup-test install
	@tools/valgrind.sh '$(FILTER)'

coverage: setup-test
	@Rscript tools/install-packages.R covr
	@Rscript tools/coverage.R

check: setup-check
	@_R_CHECK_FORCE_SUGGESTS_=false tools/check.sh --as-cran

# For use beside `make test`. Building the tarball has run the vignettes.
check-quick: setup-check
	@OFFLINE=1 _R_CHECK_FORCE_SUGGESTS_=false tools/check.sh --no-tests \
	  --no-vignettes

check-current: setup
	@tools/current.sh '$(CURRENT_R)' tools/check.sh --as-cran

clean:
	rm -rf build
	find src \( -name '*.o' -o -name '*.so' \) -delete

setup:
	@tools/setup.sh
	@mkdir -p build/lib
	@Rscript tools/install-packages.R Imports MASS

setup-suggests: setup
	@Rscript tools/install-packages.R Suggests

setup-test: setup-suggests
	@tools/setup.sh plink1.9

setup-check: setup-suggests
	@tools/setup.sh pandoc qpdf

# Help pages link to the suggested packages, and the tests' helpers load them.
setup-roxygen: setup-suggests
	@Rscript tools/install-packages.R pkgbuild pkgload roxygen2

setup-lintr: setup-suggests
	@Rscript tools/install-packages.R lintr

setup-format:
	@tools/setup.sh clang-format

setup-clang: setup
	@tools/setup.sh clang libomp-dev

setup-tidy: setup-clang
	@tools/setup.sh clang-tidy

# All that CI uses.
setup-dev: setup-test setup-check setup-roxygen setup-lintr setup-format \
  setup-tidy

setup-tables: setup
	@Rscript tools/install-packages.R AER carData caret gss kernlab mlbench \
	  modeldata pscl ranger survival TH.data
