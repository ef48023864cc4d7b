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
read_data <- function(x, y, ..., weights = NULL, positive = NULL) {
  read_input(
    x, y, ...,
    weights = rlang::enquo(weights), positive = positive, call = environment()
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
  rules_text(encoder_rules(bool_encoder(...), environment()))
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

# A model of a quantity, with these rules and random coefficients.
model_of <- function(rules, data) {
  count <- length(rules$order)
  new_basis_model(
    rules, 1, stats::rnorm(count), rep(0.5, count),
    list(name = "y", type = "numeric"), new_link("identity"), "by_hand"
  )
}
