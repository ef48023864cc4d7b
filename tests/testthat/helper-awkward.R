# Random tables of awkward types, for test-properties.R.

awkward_names <- c(
  "a b", "if", "x&y", "gr\u00f6\u00dfe", "2nd", "{stop()}", "back`tick", "a\\b",
  "new\nline", "TRUE", "NA", "c", "parity", "T", "%s", "a:b", "_x", " pad ",
  "\"q\"", "x", "weights", "(Intercept)", "log(x)", "V2", "\u5e74\u9f62", "-"
)

awkward_labels <- c(
  "a,b", "don't", "\"q\"", "back\\slash", "new\nline", "", "NA", "Aa",
  "aa", "{stop()}", "caf\u00e9", "%d", "1", "TRUE", "class", "a | b", "`"
)

draw <- function(values, count = 1) {
  values[sample.int(length(values), count, replace = TRUE)]
}

draw_labels <- function(rows, count = draw(2:5)) {
  draw(sample(awkward_labels, count), rows)
}

draw_times <- function(rows) {
  # The clocks of New York go back an hour in this night.
  seconds <- 1636257600 + draw(c(0.25, 600, 86400)) * draw(-20:20, rows)
  .POSIXct(seconds, draw(c("UTC", "America/New_York", "Asia/Kolkata", "")))
}

awkward_columns <- list(
  logical = function(rows) draw(c(TRUE, FALSE), rows),
  bit = function(rows) draw(0:1, rows),
  integer = function(rows) draw(c(-1:1 * .Machine$integer.max, 7L), rows),
  real = function(rows) stats::rnorm(rows) * 10^draw(c(-300, -9, 0, 15, 300)),
  close = function(rows) draw(c(0.1, 1e15)) * (1 + draw(0:5, rows) * 2e-11),
  extreme = function(rows) {
    draw(c(-Inf, Inf, NaN, 0, 5e-324, c(-1, 1) * .Machine$double.xmax), rows)
  },
  text = draw_labels,
  latin1 = function(rows) {
    iconv(draw(c("caf\u00e9", "\u00fc", "u"), rows), "UTF-8", "latin1")
  },
  factor = function(rows) factor(draw_labels(rows), sample(awkward_labels)),
  na_level = function(rows) addNA(factor(draw(c("p", "q", NA), rows))),
  ordered = function(rows) ordered(draw_labels(rows), sample(awkward_labels)),
  date = function(rows) {
    .Date(draw(-20:20, rows) * draw(list(1L, 0.5, 1e5))[[1]])
  },
  time = draw_times,
  difftime = function(rows) {
    .difftime(draw(1:30, rows) / 10, draw(c("secs", "mins", "days", "weeks")))
  },
  as_is = function(rows) I(draw(1:4, rows)),
  one_column = function(rows) matrix(draw(1:9, rows)),
  labelled = function(rows) structure(draw(1:3, rows), label = "A question"),
  constant = function(rows) rep(draw(list(1, "k", NA))[[1]], rows),
  id = function(rows) paste0("id", sample(rows))
)

# An outcome that follows `signal`, so that there are rules to find.
awkward_outcome <- function(signal) {
  rows <- length(signal)
  signal <- rank(signal + stats::rnorm(rows, sd = 0.3))
  high <- signal > rows / 2
  labels <- sample(setdiff(awkward_labels, c("", " ")), 4)
  switch(draw(1:6),
    high,
    ifelse(high, 1, draw(-1:0)),
    labels[high + 1],
    factor(labels[ceiling(3 * signal / rows)], labels[4:1]),
    signal * 10^draw(c(-9, 0, 15)),
    signal + 1e9
  )
}

# Predictors `x`, an outcome `y`, both as `data`, `weights` and an `encoding`.
awkward_case <- function() {
  rows <- draw(c(4, 12, 40, 64, 66, 130))
  x <- lapply(draw(awkward_columns, draw(1:5)), function(make) {
    replace(make(rows), stats::runif(rows) < draw(c(0, 0, 0.2)), NA)
  })
  names(x) <- sample(awkward_names, length(x))
  x <- structure(x, class = "data.frame", row.names = seq_len(rows))
  signals <- lapply(x, function(column) {
    codes <- rank(xtfrm(as_sortable(column)), ties.method = "min")
    codes > stats::median(codes)
  })
  y <- awkward_outcome(Reduce(`+`, signals))
  y[stats::runif(rows) < draw(c(0, 0, 0.1))] <- NA
  data <- x
  data$y <- y
  list(
    x = x, y = y, data = data,
    weights = draw(list(NULL, NULL, draw(0:3, rows), stats::runif(rows)))[[1]],
    encoding = bool_encoding(
      draw(c("quantile", "entropy")), draw(c("onehot", "binary")),
      cuts = draw(1:4), missing = draw(c("condition", "false"))
    )
  )
}

# The order of text depends on the locale, and a seed's case must not.
as_sortable <- function(column) {
  if (is.character(column)) match(column, column) else c(unclass(column))
}

# The rows in other combinations, with values missing in every column.
awkward_newdata <- function(x) {
  x[] <- lapply(x, function(column) column[c(NA, sample(nrow(x))[-1])])
  x
}

property_seeds <- function(count) {
  seq_len(count * as.integer(Sys.getenv("BOOLSPEC_SEEDS", "1")))
}

# Runs `check(case)` for each seed. A case may be refused only for having
# nothing to learn from, and most must not be.
for_each_case <- function(count, check, make = awkward_case) {
  checked <- vapply(property_seeds(count), function(seed) {
    withr::local_seed(seed)
    # Drawn now, or a check that sets its own seed would always get one case.
    case <- make()
    rlang::try_fetch(
      {
        check(case)
        TRUE
      },
      boolspec_message = rlang::cnd_muffle,
      boolspec_warning = rlang::cnd_muffle,
      warning = function(problem) stop_for_seed(seed, problem),
      expectation_failure = function(problem) stop_for_seed(seed, problem),
      error = function(problem) {
        if (is_empty_case(problem)) FALSE else stop_for_seed(seed, problem)
      }
    )
  }, NA)
  testthat::expect_gt(mean(checked), 0.5)
}

is_empty_case <- function(error) {
  reasons <- "only one value|No column gives|all zero|missing in every row"
  inherits(error, "boolspec_error") && grepl(reasons, conditionMessage(error))
}

stop_for_seed <- function(seed, problem) {
  stop("Seed ", seed, ": ", conditionMessage(problem), call. = FALSE)
}

# One column for each of the rules' `text`: whether subset() selects the row.
selected_rows <- function(text, data) {
  data$.row <- seq_len(nrow(data))
  selected <- vapply(text, function(rule) {
    data$.row %in% do.call(subset, list(data, str2lang(rule), ".row"))$.row
  }, logical(nrow(data)))
  matrix(selected, nrow(data), dimnames = list(NULL, text))
}

# The same, from nothing but the table of rule_conditions().
rebuilt_rows <- function(conditions, data) {
  holds <- lapply(seq_len(nrow(conditions)), function(i) {
    name <- conditions$column[[i]]
    x <- if (name %in% names(data)) data[[name]] else eval(str2lang(name), data)
    if (is.factor(x)) {
      x <- as.character(x)
    }
    answer <- switch(conditions$operator[[i]],
      "is.na" = FALSE,
      "!is.na" = TRUE,
      match.fun(conditions$operator[[i]])(x, conditions$value[[i]])
    )
    c(ifelse(is.na(x), conditions$if_missing[[i]], answer))
  })
  joins <- list(and = `&`, or = `|`, xor = xor)
  rules <- unname(split(seq_along(holds), conditions$rule))
  vapply(rules, function(at) {
    Reduce(joins[[conditions$basis[[at[[1]]]]]], holds[at])
  }, logical(nrow(data)))
}

reloaded <- function(object) {
  file <- withr::local_tempfile()
  saveRDS(object, file)
  readRDS(file)
}

# A random formula of awkward `inputs`, with its truth table.
awkward_function <- function() {
  inputs <- sample(awkward_names, draw(2:5))
  joint <- draw(c("&", "|", "xor"))
  code <- call(joint, as.name(inputs[[1]]), random_code(inputs, 3))
  rows <- all_rows(inputs)
  list(
    inputs = inputs, formula = as_formula(code), rows = rows,
    truth = code_truth(code, rows), p = stats::runif(length(inputs), 0.1, 0.9)
  )
}
