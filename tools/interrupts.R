# Run by `make interrupts`, on Linux. When a case first reaches an entry point,
# that call is repeated until a real SIGINT comes. R must answer it at once,
# and the same call must then work. Names on the command line choose cases.
source("tools/tour.R")
source("tools/large-inputs.R")

# Of the processor, so that a busy machine does not fail.
most_seconds <- 0.5

# In user and system mode, from a line of /proc/PID/stat.
seconds_in <- function(file) {
  sum(as.double(strsplit(readLines(file), " ")[[1]][14:15])) / 100
}

# The signal comes once this process has worked for `after` more seconds.
answer_seconds <- function(f, after) {
  stat <- sprintf("/proc/%d/stat", Sys.getpid())
  stamp <- tempfile()
  system(wait = FALSE, sprintf(
    "(while awk '{ exit $14 + $15 >= %.0f }' %s; do sleep 0.02; done
     cat %2$s > %s && kill -INT %d)",
    100 * (seconds_in(stat) + after), stat, stamp, Sys.getpid()
  ))
  # Sys.sleep() looks for the signal, which `repeat` seldom does.
  tryCatch(repeat list(f(), Sys.sleep(0)), interrupt = identity)
  seconds_in(stat) - seconds_in(stamp)
}

numbers <- function(rows, columns) {
  as.data.frame(matrix(runif(rows * columns), rows))
}

noise <- function(rows) runif(rows) < 0.5

# Each case is the last entry point that it is for, and then the request.
cases <- alist(
  search = c("search", find_correlated(coin_flips(2000, 3000), noise(2000))),
  tabled = c("search", find_correlated(
    coin_flips(500, 60), noise(500),
    bases = "at_least", max_order = 6
  )),
  partial = c("search", {
    data <- data.frame(coin_flips(2e4, 300), site = gl(40, 500))
    find_correlated(x1 ~ ., data, adjust = ~site)
  }),
  trace = c("search", find_correlated(
    coin_flips(2000, 60), noise(2000),
    control = search_control("best_first", trace = TRUE)
  )),
  permutations = c("maxima", {
    find_correlated(coin_flips(500, 200), noise(500), permutations = 999)
  }),
  copies = c("expected_rows", {
    data <- numbers(2e5, 5)
    learn_sparse(list2DF(lapply(data, rep, 5)), rep(noise(2e5), 5))
  }),
  teacher = c("fit_teacher", learn_sparse(numbers(125000, 400), noise(125000))),
  student = c("fit_student", {
    data <- numbers(5000, 30)
    learn_sparse(data, rowSums(data), max_rules = 1000, penalty = 0.001)
  }),
  concordance = c("concordance", {
    data <- data.frame(time = runif(2e6), a = runif(2e6))
    model <- learn_sparse(survival::Surv(time) ~ 1 + a, data[1:99, ], keep = ~a)
    cross_validate(
      survival::Surv(time) ~ a, data,
      learner = \(...) model, folds = 2
    )
  }),
  predict = c("rules_sum", {
    model <- learn_low_degree(coin_flips(99, 50), noise(99), refine = FALSE)
    predict(model, coin_flips(5e5, 50))
  }),
  matrix = c("rules_matrix", {
    predict(bool_encoder(coin_flips(99, 50)), coin_flips(2e5, 50))
  }),
  table = c("boolean_rows", {
    predict(bool_function(noise(2^9), paste0("x", 1:9)), coin_flips(1e6, 9))
  }),
  descent = c("descent", learn_low_degree(coin_flips(2e4, 99), noise(2e4))),
  boost = c("boost", learn_boosted(coin_flips(2000, 100), noise(2000))),
  bed = c("read_bed", read_genotypes(write_study(4e4, 4e4))),
  genotypes = c("variant_counts", {
    big <- read_genotypes(write_study(1e4, 5000))
    list(summary(big), as.matrix(big[-1, ]))
  }),
  snps = c("snp_calls", {
    bool_encoder(structure(matrix(as.raw(0:3), 1e4, 5000), class = "SnpMatrix"))
  }),
  pairs = c("interact_scan", {
    find_interacting(read_genotypes(write_study(2000, 2e4)))
  }),
  refits = c("interact_test", {
    data <- data.frame(coin_flips(2e4, 4), site = gl(500, 40))
    find_interacting(x1 ~ ., data, adjust = ~site)
  }),
  clump = c("interact_clump", {
    find_interacting(coin_flips(2e4, 200), noise(2e4), clump = 0.5)
  }),
  walsh = c("walsh", mobius(numeric(2^26))),
  formula = c("spectrum_scan", {
    summary(fourier_spectrum(chain("&", 25), p = 0.3))
  }),
  recursive = c("spectrum_recursive", fourier_spectrum(
    coin_flips(2000, 40), noise(2000),
    estimate = TRUE, method = "recursive", threshold = 0.2
  )),
  expand = c("spectrum_expand", fourier_spectrum(long_parity(22), p = 0.3)),
  degree = c("boolean_largest_norm", bellare_degree(wide_box(16), p = 0.3)),
  km = c("query_decode", learn_km(wide_box(40))),
  biased_km = c("query_weigh", learn_km(wide_box(40), p = 0.3))
)

delays <- numeric()
case <- NULL
interrupted_call <- function(routine, ...) {
  is_last <- routine$name == paste0("ffi_", cases[[case]][[2]])
  if (is_last || !routine$name %in% names(delays)) {
    list(...)
    afters <- if (is_last) c(0.05, 0.3, 0.8) else 0.05
    worst <- max(vapply(afters, answer_seconds, 0, f = \() .Call(routine, ...)))
    delays <<- c(delays, stats::setNames(worst, routine$name))
    cat(sprintf("%-13s %-25s %.2f s\n", case, routine$name, worst))
  }
  if (is_last) {
    invokeRestart("next_case")
  }
  .Call(routine, ...)
}

usual <- lapply(names(tour), \(step) answer_of(take_step(step)))
wrap_calls(\(...) if (is.null(case)) .Call(...) else interrupted_call(...))
chosen <- if (length(commandArgs(TRUE)) > 0) commandArgs(TRUE) else names(cases)
for (case in chosen) {
  withRestarts(next_case = \() NULL, {
    suppressMessages(eval(cases[[case]][[3]], new.env()))
    stop("The case ", case, " did not reach its entry point.")
  })
}

case <- NULL
after <- lapply(names(tour), \(step) answer_of(take_step(step)))
stopifnot(identical(after, usual), delays <= most_seconds)

routines <- names(getDLLRegisteredRoutines("boolspec")$.Call)
missed <- setdiff(routines, names(delays))
if (setequal(chosen, names(cases)) && length(missed) > 0) {
  stop("Add a case that calls: ", toString(missed))
}
