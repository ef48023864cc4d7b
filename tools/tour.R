# A small tour of the package that reaches every entry point and every
# allocation of the C code. `make gctorture`, `make fail-alloc` and
# `make valgrind` take it, so new C code needs a step here.
library(boolspec)
options(boolspec.threads = 1)

set.seed(1)
flips <- matrix(runif(130 * 12) < 0.5, 130)
colnames(flips) <- letters[1:12]
odd <- xor(flips[, 1] & flips[, 2], flips[, 3]) | runif(130) < 0.1
sparse <- Matrix::Matrix(flips & runif(length(flips)) < 0.3, sparse = TRUE)
flowers <- iris[seq(1, 150, 3), ]
wide <- matrix(runif(30 * 410) < 0.5, 30)
coded <- data.frame(x = c(1:50, rep(-9, 10)))
slope <- c(ramp(1:50, 10, 40), rep(2, 10))
with_code <- bool_encoding(special = list(x = -9))
box <- bool_function(function(x) x[, 1] & x[, 4] | x[, 6], inputs = 6)
study <- read_genotypes(system.file("extdata/study.bed", package = "boolspec"))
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
  cover = learn_sparse(flips[, 1:4], flips[, 1] & flips[, 2] | flips[, 3]),
  cox = learn_sparse(
    survival::Surv(time, status) ~ karno, survival::veteran[1:60, ],
    max_rules = 2, max_order = 1, keep = ~age
  ),
  screened = learn_sparse(wide, !wide[, 1], max_rules = 1, max_order = 1),
  ramp = predict(
    learn_sparse(coded, slope, max_rules = 2, encoding = with_code), coded
  ),
  largest = learn_largest(flips[, 1:5], odd, top = 8),
  boosted = learn_boosted(flips[, 1:5], odd, rounds = 3, resample = TRUE),
  predict = predict(learn_low_degree(flips[, 1:3], odd), flips),
  km = learn_km(box),
  biased_km = learn_km(box, p = 0.3),
  sieve = learn_sieve(box),
  genotypes = bool_encoder(study[1:70, 1:3], c(NA, odd[1:69])),
  alleles = summary(study[, 1:3])$variants,
  snp_matrix = predict(bool_encoder(snps), snps),
  interactions = tidy(find_interacting(study[1:99, 1:9], top = 2, clump = 0.5)),
  screen = tidy(
    find_interacting(mpg ~ cyl + am + vs, mtcars, adjust = ~ I(wt))
  ),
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

# A result without its times and counts of work.
answer_of <- function(result) {
  if (inherits(result, c("basis_search", "basis_model"))) {
    tidy(result)
  } else {
    result
  }
}
