# Run by `make limits`, under a cap on memory. Asks for just more than each
# limit in ?boolspec, and expects at once an error that names it. Names on the
# command line choose cases.
library(boolspec)
source("tools/large-inputs.R")
options(boolspec.threads = 1)
set.seed(1)

# Of the processor, and with the making of the input.
most_seconds <- 5

x <- coin_flips(40, 8)
y <- xor(x[, 1], x[, 2])
model <- learn_low_degree(x, y, max_order = 1)
levels_of <- function(count, rows = 2 * count) gl(count, 1, rows)
many_cuts <- function(rows, columns, cuts) {
  data <- list2DF(lapply(seq_len(columns), \(j) c(j:rows, seq_len(j - 1))))
  names(data) <- letters[seq_len(columns)]
  find_correlated(data, runif(rows), encoding = bool_encoding(cuts = cuts))
}

# Each case is what the message must match, and then the request.
cases <- alist(
  counts = c(
    "9.01e", find_correlated(x, y, counts = c(rep(2^48, 32), rep(2, 8)))
  ),
  column_bits = c("1 GB", many_cuts(1e5, 1, 86000)),
  all_bits = c("8 GB", many_cuts(4e5, 9, 19200)),
  small_range = c("1e-300", find_correlated(x, 1:40 * 1e-302)),
  large_range = c("1.7e", find_correlated(x, seq(-1, 1, 2 / 39) * 0.86e308)),
  genotype_cells = c(
    "1,000,000,000", as.matrix(read_genotypes(write_study(32000, 31300)))
  ),
  cuts = c("cuts", bool_encoding(cuts = 1e6 + 1)),
  predicted_cells = c("limit", {
    data <- data.frame(a = sqrt(1:100001))
    predict(bool_encoder(data, encoding = bool_encoding(cuts = 1e4)), data)
  }),
  top = c("top", find_correlated(x, y, top = 1e5 + 1)),
  permutations = c("permut", find_correlated(x, y, permutations = 1e6 + 1)),
  permuted_rows = c(
    "10,000,000",
    find_correlated(x, y, counts = rep(250001, 40), permutations = 9)
  ),
  adjust = c("1,000", {
    data <- data.frame(coin_flips(3003, 3), site = levels_of(1001, 3003))
    find_correlated(x1 ~ x2 + x3, data, adjust = ~site)
  }),
  tabled = c("6", find_correlated(x, y, bases = "at_least", max_order = 7)),
  trace = c("1,000,000,000", {
    # A search that left so long a trace would take minutes.
    control <- search_control("best_first", trace = TRUE, max_nodes = 1)
    found <- find_correlated(coin_flips(40, 1000), y, control = control)
    steps <- setdiff(names(found$trace), "conditions")
    found$trace[steps] <- lapply(found$trace[steps], rep_len, 1e6 + 1)
    found$status$nodes <- 1e6 + 1
    search_trace(found)
  }),
  sets = c("top", find_interacting(x, y, top = 1e5 + 1)),
  scanned_rows = c(
    "billion|1,000,000,000", find_interacting(x, y, counts = rep(25e6 + 1, 40))
  ),
  test_terms = c("300", {
    data <- data.frame(a = levels_of(150, 9060), b = levels_of(151, 9060))
    find_interacting(data, runif(9060))
  }),
  adjusted_terms = c("1200", {
    data <- data.frame(a = gl(30, 200), b = levels_of(40, 6000))
    data <- transform(data, y = runif(6000), age = runif(6000))
    find_interacting(y ~ a + b, data, adjust = ~age)
  }),
  rules = c("max_rules", learn_sparse(x, y, max_rules = 1001)),
  conditions = c("max_order", learn_sparse(x, y, max_order = 7)),
  classes = c("200", learn_sparse(coin_flips(2010, 3), levels_of(201, 2010))),
  special = c("100", learn_sparse(
    data.frame(a = sqrt(1:40)), y,
    encoding = bool_encoding(special = list(a = -(1:101)))
  )),
  keep = c("1,000", {
    data <- data.frame(coin_flips(3006, 3), site = levels_of(1002, 3006))
    learn_sparse(x1 ~ x2 + x3, data, keep = ~site)
  }),
  largest = c("5,?000", learn_largest(coin_flips(40, 20), y, top = 5001)),
  unrefined = c("top", learn_largest(x, y, top = 1e5 + 1, refine = FALSE)),
  low_degree = c("5,?000", learn_low_degree(coin_flips(40, 100), y)),
  low_degree_unrefined = c(
    "100,000", learn_low_degree(coin_flips(40, 447), y, refine = FALSE)
  ),
  rounds = c("rounds", learn_boosted(x, y, rounds = 1e4 + 1)),
  km_inputs = c("100,000", learn_km(wide_box(1e5 + 1))),
  sieve_inputs = c("100,000", learn_sieve(wide_box(1e5 + 1))),
  epsilon = c("epsilon", learn_km(wide_box(4), epsilon = 0.99e-6)),
  surrogate_inputs = c("5,000", learn_surrogate(wide_box(5001))),
  queries = c("queries", learn_surrogate(wide_box(20), queries = 1e5 + 1)),
  query_cells = c("67,108,864", learn_surrogate(wide_box(672), queries = 1e5)),
  shapley = c("16,777,216", shapley_values(chain("&", 5793), order = 2)),
  repeats = c("repeats", cross_validate(x, y, repeats = 1001)),
  refits = c("times", column_stability(model, x, times = 1e4 + 1, y = y)),
  explained = c("rows", {
    wide <- learn_low_degree(coin_flips(40, 14), y, max_order = 4)
    explain_rows(wide, coin_flips(1e8 %/% length(coef(wide)) + 1, 14))
  }),
  dense_spectrum = c("28", fourier_spectrum(wide_box(29))),
  listed_terms = c("4,194,304", tidy(fourier_spectrum(chain("&", 23)))),
  expanded_terms = c("4,194,304", fourier_spectrum(long_parity(23), p = 0.3)),
  small_spectrum = c("1e-150", summary(fourier_spectrum(1:4 * 1e-151))),
  large_spectrum = c("1e150", summary(fourier_spectrum(1:4 * 1e155))),
  inputs = c("inputs", wide_box(1e6 + 1)),
  formula_parts = c("5,000,000", {
    inputs <- rep(list(quote(a)), 5e6)
    bool_function(eval(call("~", as.call(c(quote(parity), inputs)))))
  }),
  comparison = c("n", bool_comparison(1e6 + 2)),
  addition = c("n", bool_addition(1e6 + 2, 1)),
  frame = c("24", as.data.frame(wide_box(25))),
  properties = c("28", bool_properties(wide_box(29))),
  influences = c("10,000", influences(wide_box(1e4 + 1), samples = 10)),
  samples = c("samples", influences(wide_box(4), samples = 1e6 + 1)),
  degree = c("16", bellare_degree(wide_box(17), p = 0.3)),
  depth = c("4,096", as_bool_tree(chain("|", 4098))),
  circuit = c("20", threshold_circuit(wide_box(21))),
  plot = c("n", plot(model, n = 1001))
)

is_refused <- function(name) {
  case <- cases[[name]]
  spent <- system.time(gcFirst = FALSE, {
    result <- tryCatch(
      suppressMessages(suppressWarnings(eval(case[[3]], new.env()))),
      error = identity
    )
  })
  seconds <- spent[["user.self"]] + spent[["sys.self"]]
  text <- if (inherits(result, "error")) result$message[[1]] else "no error"
  passes <- inherits(result, "boolspec_error") && grepl(case[[2]], text) &&
    seconds < most_seconds
  cat(sprintf(
    "%-6s %-20s %4.1f s  %s\n", if (passes) "ok" else "FAILED", name, seconds,
    substr(gsub("\\s+", " ", text), 1, 100)
  ))
  passes
}

chosen <- if (length(commandArgs(TRUE)) > 0) commandArgs(TRUE) else names(cases)
quit(status = !all(vapply(chosen, is_refused, TRUE)))
