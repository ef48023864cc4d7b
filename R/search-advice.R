# What to tell a user whose search is too large.

# Roughly how long counting takes for each order from 1 to 6, the highest that
# is counted: a cost for each set of conditions, by its rows and by its parts.
counting_seconds <- function(packed, is_weighted) {
  count <- length(packed$column)
  orders <- 1:6
  # Counting by bins touches at most one condition of each column in a row.
  bins <- length(unique(packed$column))
  if (is.null(packed$bits)) {
    bins <- min(bins, length(packed$row) / packed$rows)
  }
  density <- bins / count
  sets <- choose(count, orders) + 40 * choose(count, orders - 1)
  1e-9 * cumsum(sets * set_work(orders, packed$rows, is_weighted, density))
}

# The nanoseconds that counting takes for one set of conditions.
set_work <- function(order, rows, is_weighted, density = 1) {
  rows * min(0.003, density^2) * (if (is_weighted) 3 else 1) + 0.4 * 2^order
}

# What tabled verdicts add to that at each of `orders`, as C reckons it.
tabled_work <- function(orders, settings) {
  tables <- tabulate(as.integer(searched_verdicts(settings)$order), 6)[orders]
  (tables > 0) * 2^orders * (5 + orders^2 / 16 + 1.5 * tables)
}

# Pruning can finish a search of any size, but hardly ever among parities of
# many conditions or at low orders, where the bounds are still loose.
inform_if_hopeless <- function(packed, input, settings, limits) {
  count <- length(packed$column)
  # With few conditions the trees finish, but they serve no tabled verdict.
  most_easy <- 64 * !any(is_tabled(settings$bases))
  if (count <= most_easy || limits$best_first) {
    return(invisible())
  }
  is_weighted <- input$outcome$type == "numeric" || !is.null(input$weights)
  seconds <- counting_seconds(packed, is_weighted) +
    1e-9 * cumsum(choose(count, 1:6) * tabled_work(1:6, settings))
  seconds <- c(seconds, Inf) * max(1, length(search_targets(input$outcome)))
  if (settings$score == "partial" && !is.null(input$design)) {
    # Each covariate is counted as the outcome is.
    seconds <- seconds * (1 + 0.6 * ncol(input$design))
  }
  prunes <- all(settings$bases %in% c("and", "or"))
  last <- min(settings$max_order, if (prunes) 3 else 7)
  if (last > 1 && seconds[[last]] > 4 * limits$threads * limits$max_seconds) {
    order <- max(1, which(3 * seconds < limits$max_seconds))
    inform_boolspec(c(
      "With {big_number(count)} conditions, this search is very unlikely to
       finish within its limit. It will return the best rules that it finds.",
      i = if (order >= settings$min_order) {
        "For an exact result, use {.code max_order = {order}}."
      }
    ))
  }
}

warn_inexact <- function(status, settings) {
  limit <- status$stopped_by
  order <- status$exact_order
  has_exact_order <- order >= max(1, settings$min_order)
  advice <- c(
    if (limit == "max_work") {
      "set {.arg max_seconds} or {.arg max_nodes} in {.fn search_control}"
    } else {
      "raise {.arg {limit}} in {.fn search_control}"
    },
    if (has_exact_order) "use {.code max_order = {order}}",
    "search fewer columns"
  )
  warn_boolspec(c(
    if (limit == "max_work") {
      "The search stopped at its limit on work, so its rules may not be the
       best."
    } else {
      "The search stopped at {.arg {limit}}, so its rules may not be the best."
    },
    i = if (has_exact_order) {
      "Rules of up to {order} condition{?s} were all examined."
    },
    i = "No rule that it missed scores above {signif(status$bound, 3)}.",
    i = if (is.finite(status$seconds_left) && limit != "max_memory") {
      "Finishing would take {duration_text(status$seconds_left)}, or less if
       much is pruned."
    },
    i = paste0("For an exact result, ", paste(advice, collapse = ", or "), ".")
  ), class = "boolspec_inexact")
}

inform_if_slow <- function(seconds, status, permutations) {
  if (seconds * permutations > 600) {
    inform_boolspec(c(
      "At the pace of this search, {count_text(permutations, 'permutation')}
       will take {duration_text(seconds * permutations)}.",
      i = if (!status$exact) {
        "The search was stopped at a limit, so the p-values may all be 1. Try a
         lower {.arg max_order}."
      }
    ))
  }
}

warn_stopped_permutations <- function(status, permutations) {
  warn_boolspec(c(
    "The search stopped at a limit in {status$permutations_stopped} of
     {count_text(permutations, 'permutation')}, so the p-values are valid but
     may be too large.",
    i = "Lower {.arg max_order}, or raise the limits in {.fn search_control}."
  ), class = "boolspec_inexact")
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
