# Measures a sum of terms on fresh queries. A check is a list of `error`, its
# upper `bound`, and the number of `queries`. A model's also has `epsilon`
# and `delta`.

least_epsilon <- 1e-6
most_checked <- 2^24
# A whole truth table of this many inputs costs about as much as a few checks.
most_checked_inputs <- 16

# The bound is wrong with a chance of at most `risk`.
measure_term_sum <- function(term_sum, oracle, p, count, risk = 0.5) {
  counts <- batch_sizes(count, most_query_cells %/% length(p))
  values <- do.call(rbind, lapply(counts, function(count) {
    bits <- draw_queries(p, count)
    cbind(ask_oracle(oracle, bits, count), term_totals(term_sum, bits, count))
  }))
  check <- measure_error(values[, 1], values[, 2], oracle, risk)
  c(check, list(queries = count))
}

measure_error <- function(y, totals, oracle, risk = 0.5) {
  measure <- if (oracle$is_logical) class_error else squared_error
  measure(y, totals, risk)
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
certify_sum <- function(term_sum, oracle, goal, attempt) {
  risk <- goal$delta / (attempt * (attempt + 1))
  wanted <- ceiling(50 * max(-log(risk), 1) / goal$epsilon)
  count <- max(min(wanted, most_checked, queries_left(oracle)), 2)
  check <- measure_term_sum(term_sum, oracle, goal$p, count, risk)
  c(check, goal[c("epsilon", "delta")])
}

# No sample bounds the error on numbers, which may be huge where it did not
# look. Only the whole truth table does.
final_check <- function(track, oracle, goal) {
  check <- track$check
  count <- 2^length(goal$p)
  if (oracle$is_logical) {
    return(check)
  }
  if (length(goal$p) > most_checked_inputs || count > queries_left(oracle)) {
    return(replace(check, "bound", Inf))
  }
  rows <- seq_len(max(count, 64)) - 1L
  x <- outer(rows, 2^(seq_along(goal$p) - 1), bitwAnd) > 0
  bits <- apply(x, 2, function(column) .Call(ffi_boolean_pack, column))
  x <- x[seq_len(count), , drop = FALSE]
  chances <- exp(drop(x %*% log(goal$p) + (!x) %*% log1p(-goal$p)))
  y <- ask_oracle(oracle, bits, count)
  variance <- max(sum(chances * (y - sum(chances * y))^2), 1e-28)
  errors <- (y - term_totals(track, bits, count))^2
  check$error <- check$bound <- sum(chances * errors) / variance
  replace(check, "queries", count)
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
  verdict <- if (is_numeric && !model$exact) {
    paste(
      "That does not certify an error of at most %s: for numbers, only passing",
      "on the whole truth table does."
    )
  } else {
    paste0(
      "That ", if (model$exact) "certifies" else "does not certify",
      " an error of at most %s with ",
      sprintf("%.10g", 100 * (1 - check$delta)), "%% confidence."
    )
  }
  paste(measured, sprintf(verdict, share(check$epsilon)))
}
