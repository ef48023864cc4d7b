# subset() with each rule's printed text selects the rows that evaluation marks.
expect_text_matches <- function(rules, data) {
  holds <- rules_evaluate(rules, data)
  data <- as.data.frame(if (isS4(data)) as.matrix(data) else data)
  data$.row <- seq_len(nrow(data))
  text <- rules_text(rules)
  selected <- lapply(text, function(rule) {
    do.call(subset, list(data, str2lang(rule), select = ".row"))$.row
  })
  marked <- lapply(seq_along(text), function(j) which(holds[, j]))
  testthat::expect_identical(
    stats::setNames(selected, text), stats::setNames(marked, text)
  )
}

# Reads data as every exported function does.
read_data <- function(x, y, ..., weights = NULL, counts = NULL, groups = NULL,
                      positive = NULL) {
  read_input(
    x, y, ...,
    roles = rlang::enquos(weights = weights, counts = counts, groups = groups),
    positive = positive
  )
}

# Every condition of an encoder, then every negation, then `extra` random rules.
many_rules <- function(encoder, extra = 30) {
  count <- length(encoder$conditions$column)
  literals <- c(seq_len(count), -seq_len(count))
  order <- sample(0:4, extra, replace = TRUE)
  new_rule_set(
    encoder,
    basis = sample(c("and", "or", "xor"), 2 * count + extra, replace = TRUE),
    order = c(rep(1L, 2 * count), order),
    literal = c(literals, sample(literals, sum(order), replace = TRUE))
  )
}

# The text of the conditions that bool_encoder() makes.
encoded_text <- function(...) {
  rules_text(encoder_rules(bool_encoder(...)))
}

# Raw bit sets as a logical matrix, spare bits included.
unpack_bits <- function(bits, count) {
  if (.Platform$endian == "big") {
    bits <- matrix(bits, 8)[8:1, ]
  }
  matrix(as.logical(rawToBits(bits)), ncol = count)
}

# A column of every type, with a share of each missing.
mixed_data <- function(rows, missing = 0) {
  pick <- function(values) sample(values, rows, replace = TRUE)
  data <- data.frame(
    flag = pick(c(TRUE, FALSE)), bit = pick(0:1), count = pick(-3:20),
    real = stats::rnorm(rows), text = pick(c("a", "b", "c")),
    pair = factor(pick(c("no", "yes"))),
    size = ordered(pick(c("S", "M", "L", "XL")), c("S", "M", "L", "XL")),
    day = as.Date("2020-01-01") + pick(0:400),
    time = as.POSIXct("2021-03-01", tz = "UTC") + pick(0:1e6),
    wait = as.difftime(pick(1:50) / 4, units = "hours")
  )
  data[] <- lapply(data, function(x) {
    replace(x, stats::runif(rows) < missing, NA)
  })
  data
}

expect_refusal <- function(object, regexp) {
  testthat::expect_error({{ object }}, regexp, class = "boolspec_error")
}

# A model of a quantity, with these rules and by default random points.
model_of <- function(rules, data, points = stats::rnorm(length(rules$order)),
                     weights = NULL, ...) {
  input <- read_data(data, seq_len(nrow(data)), weights = weights)
  support <- colSums(rules_values(rules, data) * row_shares(input))
  new_basis_model(
    rules, 1, points, support, input$outcome, new_link("identity"), "by_hand",
    input = input, ...
  )
}

# Data of every type, with special codes and names that need backticks.
coded_data <- function(rows, missing = 0) {
  data <- mixed_data(rows, missing)
  data$count[sample(rows, rows %/% 5)] <- c(-99L, 999L)
  data$real[sample(rows, rows %/% 10)] <- 0.25
  names(data)[match(c("real", "text"), names(data))] <- c("a b", "if")
  data
}

coded_encoding <- bool_encoding(
  cuts = 2, special = list(count = c(-99, 999, 7), "a b" = 0.25)
)

# Random rules of every basis but "product", and of "linear" only if asked.
graded_rules <- function(data, encoding, count = 25, linear = FALSE) {
  encoder <- bool_encoder(data, encoding = encoding)
  plain <- length(encoder$conditions$column)
  amounts <- rep(which(encoder$columns$type %in% amount_types), 2)
  ends <- vapply(amounts, function(j) {
    sample(unique(stats::na.omit(as.double(data[, j]))), 2)
  }, double(2))
  encoder$conditions <- Reduce(bind_tables, list(
    encoder$conditions,
    new_conditions(
      amounts, "ramp", ends[1, ],
      to = ends[2, ], if_missing = stats::runif(length(amounts)) < 0.3
    ),
    new_conditions(amounts, "linear")
  ))
  bases <- c(rule_bases, "ramp", "ramp", if (linear) "linear")
  basis <- sample(bases, count, replace = TRUE)
  signed <- function(x) x * sample(c(-1, 1), length(x), replace = TRUE)
  literals <- lapply(basis, function(basis) {
    ramps <- plain + sample(length(amounts), sample(2, 1))
    tests <- signed(sample(plain, sample(2, 1)))
    switch(basis,
      ramp = c(signed(ramps), tests[-1]),
      linear = c(tests[-1], ramps[[1]] + length(amounts), ramps[-1]),
      c(tests, signed(sample(plain, 1)))
    )
  })
  new_rule_set(encoder, basis, lengths(literals), unlist(literals))
}

# The values of R code on the data, one column each, with NA as 0.
text_values <- function(text, data) {
  values <- vapply(text, function(code) {
    as.double(eval(str2lang(code), data))
  }, double(nrow(data)), USE.NAMES = FALSE)
  replace(values, is.na(values), 0)
}

# What `keep` gives for a table whose columns are all predictors.
kept_in <- function(keep, data, monotone = NULL, encoding = bool_encoding()) {
  input <- read_family(data, seq_len(nrow(data)))
  monotone <- read_monotone(monotone, input$predictors)
  kept_rules(keep, input, encoding, monotone)
}
