# Random features of the grid: steps, codes and sets of levels.
random_features <- function(grid, count) {
  features <- lapply(seq_len(count), function(k) {
    column <- sample(length(grid$knots), min(sample(2, 1), length(grid$knots)))
    bins <- lapply(column, function(i) {
      bin <- seq_len(bin_count(grid, i))
      knots <- length(grid$knots[[i]])
      cuts <- which(bitwAnd(grid$uses[[i]], knot_cuts) > 0)
      sets <- c(
        lapply(cuts, function(k) bin > k & bin <= knots + 1),
        lapply(cuts, function(k) bin <= k),
        lapply(bin[bin > knots + 1], `==`, bin),
        if (knots == 0 && length(bin) > 3) {
          list(bin == 2 | bin > 3 & stats::runif(length(bin)) < 0.5)
        }
      )
      sets[[sample(length(sets), 1)]] != (stats::runif(1) < 0.5)
    })
    is_parity <- length(column) > 1 && stats::runif(1) < 0.3
    new_features(column, bins, length(column), is_parity)
  })
  Reduce(bind_features, features)
}

codes <- list(codes = -(7:9), only_codes = -(7:9), coded = -(7:8))

test_that("a rule on the grid selects the rows that its text selects", {
  set.seed(1)
  data <- data.frame(straining_columns(600))
  data$many <- paste0("k", sample(rep(1:300, 2)))
  encodings <- list(
    bool_encoding(special = codes), bool_encoding(cuts = 3),
    bool_encoding("entropy", "binary", special = codes),
    bool_encoding(cuts = list(real = c(0, 1), size = "M"), missing = "false")
  )
  input <- read_family(data, stats::rnorm(600))
  settings <- list(
    ramps = TRUE, monotone = integer(ncol(data)), bases = rule_bases
  )
  for (encoding in encodings) {
    encoder <- suppressMessages(fit_encoder(input, encoding))
    columns <- unique(encoder$conditions$column)
    grid <- new_grid(input, encoder, columns, encoding, settings)
    features <- random_features(grid, 120)
    written <- features_as_rules(features, list(
      grid = grid, input = input, encoder = encoder, settings = settings
    ))
    on_grid <- unpack_bits(feature_bits(features, grid), 120)[1:600, ]
    text <- rules_text(written$rules)
    holds <- t(t(text_values(text, data) == 1) != written$is_flipped)
    expect_identical(text[colSums(holds != on_grid) > 0], character())
    expect_text_matches(written$rules, data)
  }
})

test_that("each awkward column is learned, and its text gives the link", {
  set.seed(1)
  columns <- straining_columns(150)
  for (name in names(columns)) {
    data <- data.frame(columns[name], flat = 1, none = NA)
    y <- outcome_along(data[[name]])
    special <- if (name %in% names(codes)) codes[name]
    fit <- sparse_fit(data, y, encoding = bool_encoding(special = special))
    expect_text_gives_link(fit, data)
    left <- mean((predict(fit, data) - y)^2)
    expect_lt(left, 0.1 * stats::var(y) + 0.003, label = name)
  }
})

test_that("the text gives the link of models of every order and basis", {
  set.seed(1)
  data <- coded_data(120, 0.05)
  signal <- outcome_along(data$count) * outcome_along(data$size) +
    outcome_along(data$day)
  outcomes <- list(signal, signal > 1, cut(rank(signal), 3))
  bases <- list("and", "or", "xor", c("or", "xor"), c("and", "or"), rule_bases)
  for (order in 1:6) {
    fit <- sparse_fit(
      data, outcomes[[order %% 3 + 1]],
      max_order = order, bases = bases[[order]], max_rules = 6,
      encoding = coded_encoding
    )
    expect_text_gives_link(fit, data)
    expect_lte(max(fit$rules$order), order)
    expect_true(all(fit$rules$basis %in% c(bases[[order]], "ramp")))
  }
})
