# Chooses the columns of a table that is too wide for the grid. Each fold of the
# teacher takes those that look best on its own training rows: a choice made on
# all rows would pass for a signal in validation.

# Gives whether the table `is_screened`, the grid's `columns`, those that are
# `paired` (see paired_columns()), and for each response a matrix that says
# which each fold is `allowed`. `starts` has each response's fit without rules.
screen_columns <- function(problem, encoder, starts) {
  input <- problem$input
  usable <- grid_columns(encoder)
  most <- max(least_columns, min(most_columns, most_cells %/% input$rows))
  if (length(usable) <= most) {
    allowed <- matrix(TRUE, length(usable), problem$folds)
    allowed <- rep(list(allowed), length(starts))
    return(list(is_screened = FALSE, columns = usable, allowed = allowed))
  }
  most <- max(least_columns, min(most, input$rows) %/% length(starts))
  packed <- pack_input(encoder, input)
  screens <- Map(function(response, start) {
    screen_for(problem, packed, response, start, most)
  }, problem$responses, starts)
  each <- lapply(screens, `[[`, "allowed")
  columns <- usable[rowSums(Reduce(`|`, each))[usable] > 0]
  list(
    is_screened = TRUE, columns = columns,
    paired = pluck_each(screens, "paired"),
    allowed = lapply(each, function(x) x[columns, , drop = FALSE])
  )
}

screen_for <- function(problem, packed, response, start, most) {
  count <- length(problem$input$predictors$name)
  is_unusable <- tabulate(packed$column, count) == 0
  allowed <- vapply(seq_len(problem$folds), function(k) {
    is_used <- problem$fold != k
    training <- lapply(start[c("gradient", "curvature")], `*`, is_used)
    gains <- column_gains(problem$searcher, packed, training, count)
    rank(is_unusable - gains, ties.method = "first") <= most
  }, logical(count))
  paired <- paired_columns(problem, packed, response, start)
  allowed[paired, ] <- TRUE
  list(allowed = allowed, paired = paired)
}

# The columns of rules that are far beyond chance, though their conditions may
# show nothing alone. Single conditions that do are taken out first, or every
# best rule would be one of those and a passenger.
paired_columns <- function(problem, packed, response, start) {
  conditions <- length(packed$column)
  telling <- function(fit, order, top) {
    found <- search_residuals(problem$searcher, packed, fit, order, top)
    level <- chance_gain(conditions, order) + chance_margin
    spread <- dispersion(fit, response, problem$input)
    take_runs(found$literal, found$order, which(found$gain > level * spread))
  }
  singles <- telling(start, 1, least_columns)
  values <- vapply(singles, function(literal) {
    bits_holding(rules_bits(packed, "and", 1, literal), packed$rows) + 0
  }, double(packed$rows))
  pinned <- list(dense = c(values), sign = integer(length(singles)))
  fit <- fit_terms(response, start$link, pinned, tolerance = 1e-5)
  orders <- seq_len(problem$settings$max_order)[-1]
  more <- tabled_work(orders, problem$settings)
  most <- affordable_conditions(orders, packed$rows, thorough_work, more)
  orders <- orders[most >= conditions]
  literals <- lapply(orders, telling, fit = fit, top = least_columns)
  unique(packed$column[abs(as.integer(unlist(literals)))])
}
