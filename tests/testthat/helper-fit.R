sparse_fit <- function(..., seed = 1) {
  set.seed(seed)
  suppressMessages(learn_sparse(...))
}

sparse_rules <- function(...) {
  tidy(sparse_fit(...))
}

# The printed rules, evaluated as R, give the link.
expect_text_gives_link <- function(fit, data) {
  points <- as.matrix(coef(fit))
  values <- cbind(1, text_values(rownames(points)[-1], data))
  testthat::expect_equal(
    unname(values %*% points), unname(as.matrix(predict(fit, data, "link")))
  )
}

# Columns that strain a grid of knots.
straining_columns <- function(rows) {
  pick <- function(...) sample(c(...), rows, replace = TRUE)
  spread <- stats::runif(rows, -1, 1)
  c(mixed_data(rows, 0.1), list(
    endless = replace(spread, 1:20, c(Inf, -Inf)), ends = pick(-Inf, Inf),
    top = pick(1, 2, Inf), tiny = 1e-9 * spread, close = 1 + 1e-11 * pick(0:40),
    large = 1e15 + pick(0:60), huge = 1.7e308 * spread, gap = pick(1, NA),
    yes = pick(TRUE, NA), word = pick("a", NA),
    codes = pick(5, -7, -8, -9, NA), only_codes = pick(-7, -8, -9),
    coded = replace(spread, 1:45, c(-7, -8, NA))
  ))
}

# An outcome that follows the column's ranks, with a level for each odd value.
outcome_along <- function(x) {
  y <- rank(xtfrm(if (is.character(x)) factor(x) else x)) / length(x)
  y[is.na(x)] <- 2
  y[unclass(x) %in% c(-7, -9)] <- 2
  y + stats::rnorm(length(x), 0, 0.05)
}
