# What to tell a user whose search is too large.

# No processor counts more sets of conditions a second on one thread, and
# counting takes at least this long for each of their rows.
most_sets_a_second <- 2e9
most_rows_a_second <- 2e12

# Pruning can finish a search of any size, but hardly ever among parities of
# many conditions or at low orders, where the bounds are still loose.
inform_if_hopeless <- function(packed, settings, limits) {
  count <- length(packed$column)
  if (count <= 64 || limits$engine) {
    return(invisible())
  }
  last <- if ("xor" %in% settings$bases) 12 else 3
  orders <- seq_len(min(settings$max_order, last))
  rows <- if (is.null(packed$bits)) 0 else packed$rows
  seconds <- choose(count, orders) / limits$threads *
    max(1 / most_sets_a_second, rows / most_rows_a_second / 8)
  if (any(seconds > limits$max_seconds)) {
    inform_boolspec(c(
      "With {big_number(count)} conditions, this search is very unlikely to
       finish in {limits$max_seconds} second{?s}.",
      i = "It will return the best rules that it finds. For an exact result, use
           {.code max_order = {max(1, orders[10 * seconds < limits$max_seconds])
           }}."
    ))
  }
}

warn_inexact <- function(status, call) {
  limit <- status$stopped_by
  order <- status$exact_order
  advice <- c(
    if (limit == "max_work") {
      "set {.arg max_seconds} or {.arg max_nodes} in {.fn search_control}"
    } else {
      "raise {.arg {limit}} in {.fn search_control}"
    },
    if (order >= 1) "use {.code max_order = {order}}",
    "search fewer columns"
  )
  warn_boolspec(c(
    if (limit == "max_work") {
      "The search stopped at its limit on work, so its rules may not be the
       best."
    } else {
      "The search stopped at {.arg {limit}}, so its rules may not be the best."
    },
    i = "Rules of up to {order} condition{?s} were all examined. No other rule
         scores above {format(status$bound, digits = 3)}.",
    i = if (is.finite(status$seconds_left) && limit != "max_memory") {
      "Finishing would take {duration_text(status$seconds_left)}, or less if
       much is pruned."
    },
    i = paste0("For an exact result, ", paste(advice, collapse = ", or "), ".")
  ), call, class = "boolspec_inexact")
}

duration_text <- function(seconds) {
  units <- c(second = 1, minute = 60, hour = 3600, day = 86400, year = 31557600)
  if (seconds < 1) {
    return("under a second more")
  }
  if (seconds > 100 * units[["year"]]) {
    return("over a century")
  }
  unit <- units[max(1, which(seconds >= 2 * units))]
  amount <- round(signif(seconds / unit, 2))
  paste0("about ", amount, " more ", names(unit), if (amount != 1) "s")
}

big_number <- function(x) {
  format(x, big.mark = ",", scientific = x >= 1e15, digits = 3, trim = TRUE)
}
