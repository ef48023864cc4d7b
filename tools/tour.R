# A small tour of the package that reaches every entry point and every
# allocation of the C code. `make gctorture`, `make fail-alloc` and
# `make valgrind` take it, so new C code needs a step here.
library(boolspec)
# One step is a stopped search, whose warning need not be printed.
options(boolspec.threads = 1, warn = -1)

set.seed(1)
flips <- matrix(runif(130 * 12) < 0.5, 130)
colnames(flips) <- letters[1:12]
odd <- xor(flips[, 1] & flips[, 2], flips[, 3]) | runif(130) < 0.1
sparse <- Matrix::Matrix(flips & runif(length(flips)) < 0.3, sparse = TRUE)
flowers <- iris[seq(1, 150, 3), ]
wide <- matrix(runif(30 * 410) < 0.5, 30)
coded <- data.frame(x = c(1:50, rep(-9, 10)))
numbered <- data.frame(id = c(31:60, 1:30), flips[rep(1:20, 3), ])
slope <- c(ramp(1:50, 10, 40), rep(2, 10))
with_code <- bool_encoding(special = list(x = -9))
box <- bool_function(function(x) x[, 1] & x[, 4] | x[, 6], inputs = 6)
bed <- system.file("extdata/study.bed", package = "boolspec")
study <- read_genotypes(bed)
snps <- structure(matrix(as.raw(0:3), 6, 2), class = "SnpMatrix")

# Takes the paths that large data would: see search_paths in request.h.
forced <- function(..., threads = 1) {
  control <- search_control(threads = threads)
  control$paths <- modifyList(list(
    method = 0, layout = 0, no_pair_table = FALSE, wide_lanes = FALSE,
    no_leaves = FALSE, tiny_tasks = TRUE
  ), list(...))
  control
}

no_pilot <- search_control(threads = 1)
no_pilot$pilot_work <- 1

# One worker that is this very process, so that the checks see its work.
in_shards <- function(code) {
  future::plan("multicore", workers = 1)
  on.exit(future::plan("sequential"))
  code
}

tour <- alist(
  classes = find_correlated(Species ~ ., flowers, max_order = 2),
  tiles = find_correlated(
    flips, odd,
    max_order = 4, control = forced(method = 1, layout = 1)
  ),
  triples = find_correlated(
    flips[, 1:6], odd,
    max_order = 4, control = forced(method = 1, wide_lanes = TRUE)
  ),
  screen = find_correlated(
    flips[, 1:6], odd + flips[, 4] / 3,
    top = 2, control = forced(method = 1)
  ),
  stopped = find_correlated(
    mpg ~ wt + hp, mtcars,
    control = search_control(threads = 1, max_nodes = 2)
  ),
  bins = find_correlated(sparse, odd, control = forced(method = 1, layout = 2)),
  trees = find_correlated(
    flips, odd + flips[, 4] / 3,
    max_order = Inf, control = forced(method = 2)
  ),
  lower_cutoff = find_correlated(drat ~ ., mtcars[5:20, ], top = 3),
  threads = find_correlated(
    flips[, 1:7], odd,
    max_order = Inf, control = forced(method = 2, threads = 2)
  ),
  best_first = find_correlated(
    flips[, 1:7], odd,
    control = search_control("best_first", trace = TRUE)
  ),
  permutations = find_correlated(
    am ~ ., mtcars[1:9],
    max_order = 2, adjust = ~wt, permutations = 3
  ),
  partial_trees = find_correlated(
    am ~ ., mtcars[7:9],
    adjust = ~ I(mtcars$wt), top = 2, control = forced(method = 2)
  ),
  tabled = find_correlated(
    am ~ ., mtcars[6:10],
    bases = "at_least", adjust = ~ I(wt), top = 3
  ),
  shards = in_shards(find_correlated(flips, odd, control = no_pilot)),
  encoder = bool_encoder(
    Species ~ ., flowers,
    encoding = bool_encoding("entropy")
  ),
  sparse = learn_sparse(flips[, 1:6], odd, max_rules = 4, penalty = 4),
  two_of_three = learn_sparse(
    flips[, 1:4], rowSums(flips[, 1:3]) >= 2,
    bases = "at_least", max_rules = 1
  ),
  cover = learn_sparse(flips[, 1:4], flips[, 1] & flips[, 2] | flips[, 3]),
  cox = learn_sparse(
    survival::Surv(time, status) ~ karno, survival::veteran[1:60, ],
    max_rules = 2, max_order = 1, keep = ~age
  ),
  screened = learn_sparse(wide, !wide[, 1], max_rules = 1, max_order = 1),
  ramp = predict(
    learn_sparse(coded, slope, max_rules = 2, encoding = with_code), coded
  ),
  copies = learn_largest(numbered, rep(odd[1:20], 3), top = 2, max_order = 1),
  largest = learn_largest(flips[, 1:5], odd, top = 8),
  boosted = learn_boosted(flips[, 1:5], odd, rounds = 3, resample = TRUE),
  predict = predict(learn_low_degree(flips[, 1:3], odd), flips),
  km = learn_km(box),
  biased_km = learn_km(box, p = 0.3),
  sieve = learn_sieve(box),
  genotypes = bool_encoder(study[1:70, 1:3], c(NA, odd[1:69])),
  calls = as.matrix(read_genotypes(bed)[1:5, 1:2]),
  alleles = summary(study[, 1:3])$variants,
  snp_matrix = predict(bool_encoder(snps), snps),
  interactions = tidy(find_interacting(study[1:99, 1:9], top = 2, clump = 0.5)),
  adjusted_pairs = tidy(
    find_interacting(mpg ~ cyl + am + vs, mtcars, adjust = ~ I(wt))
  ),
  three_way = tidy(find_interacting(flips[, 1:9], odd, order = 3, top = 1)),
  quantity = tidy(find_interacting(study[1:99, 1:9], sqrt(1:99), top = 1)),
  mobius = mobius(mobius(1:128), inverse = TRUE),
  walsh = walsh(c(1, 2, 4, 8)),
  properties = bool_properties(box),
  formula = summary(fourier_spectrum(~ a & b | xor(c, d))),
  count = coef(fourier_spectrum(~ n_true(a, b, c) >= 2)),
  recursive = fourier_spectrum(
    flips[, 1:8], odd,
    estimate = TRUE, method = "recursive", threshold = 0.05
  ),
  expand = fourier_spectrum(learn_low_degree(flips[, 1:3], odd)),
  table = predict(bool_function(odd[1:8], letters[1:3]), flips),
  degree = bellare_degree(~ a & b | c & d | a & !d, p = 0.3)
)

take_step <- function(name) {
  set.seed(1)
  suppressMessages(eval(tour[[name]], globalenv()))
}

# From now on, the package calls `wrapper` in place of .Call().
wrap_calls <- function(wrapper) {
  package <- asNamespace("boolspec")
  mask <- list2env(list(.Call = wrapper), parent = package)
  for (name in names(package)) {
    f <- package[[name]]
    if (is.function(f) && ".Call" %in% all.names(body(f))) {
      environment(f) <- mask
      utils::assignInNamespace(name, f, package)
      if (name %in% getNamespaceExports(package)) assign(name, f, globalenv())
    }
  }
}

# A result without its times and counts of work.
answer_of <- function(result) {
  if (inherits(result, c("basis_search", "basis_model"))) {
    tidy(result)
  } else {
    result
  }
}
