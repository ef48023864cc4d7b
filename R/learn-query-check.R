# Measures a sum of terms on fresh queries. A check is a list of `error`, its
# upper `bound`, and the number of `queries`. A model's also has `epsilon`
# and `delta`.

least_epsilon <- 1e-6
most_checked <- 2^24

# The bound is wrong with a chance of at most `risk`.
check_sum <- function(sum, oracle, p, count, risk = 0.5) {
  counts <- batch_sizes(count, most_query_cells %/% length(p))
  values <- do.call(rbind, lapply(counts, function(count) {
    bits <- draw_queries(p, count)
    cbind(ask(oracle, bits, count), term_totals(sum, bits, count))
  }))
  measure <- if (oracle$is_logical) class_error else squared_error
  c(measure(values[, 1], values[, 2], risk), list(queries = count))
}

# Clopper and Pearson's bound. A total within rounding of 0 is a tie: false.
class_error <- function(y, totals, risk) {
  wrong <- sum((totals > 1e-12) != (y > 0))
  bound <- stats::qbeta(risk, wrong + 1, length(y) - wrong, lower.tail = FALSE)
  list(error = wrong / length(y), bound = bound)
}

# As a share of the variance, with the normal approximation for a ratio.
squared_error <- function(y, totals, risk) {
  errors <- (y - totals)^2
  spreads <- (y - mean(y))^2
  variance <- max(mean(spreads), 1e-28)
  error <- mean(errors) / variance
  noise <- stats::sd(errors - error * spreads) / variance / sqrt(length(y))
  margin <- noise * stats::qt(risk, length(y) - 1, lower.tail = FALSE)
  list(error = error, bound = error + max(margin, 0))
}

# The risks of all attempts add up to `delta`. The queries are enough to pass an
# error of about 0.8 epsilon.
certify_sum <- function(sum, oracle, goal, attempt) {
  risk <- goal$delta / (attempt * (attempt + 1))
  wanted <- ceiling(50 * max(-log(risk), 1) / goal$epsilon)
  count <- max(min(wanted, most_checked, queries_left(oracle)), 2)
  check <- check_sum(sum, oracle, goal$p, count, risk)
  c(check, goal[c("epsilon", "delta")])
}

check_text <- function(model) {
  check <- model[["check"]]
  if (is.null(check)) {
    return(NULL)
  }
  share <- function(x) sprintf("%.3g%%", 100 * round(x, 12))
  is_numeric <- model$outcome$type == "numeric"
  measured <- sprintf(
    if (is_numeric) {
      "On %s fresh queries its mean squared error was %s of the variance."
    } else {
      "On %s fresh queries its error was %s."
    }, big_number(check$queries), share(check$error)
  )
  paste(measured, sprintf(
    "That %s an error of at most %s with %s confidence%s.",
    if (model$exact) "certifies" else "does not certify",
    share(check$epsilon), sprintf("%.10g%%", 100 * (1 - check$delta)),
    if (is_numeric && model$exact) ", unless rare values were missed" else ""
  ))
}
