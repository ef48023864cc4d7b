# Sharp steps. Where the outcome jumps between two knots, no rule on the grid
# can say so, and several would patch the rows in between. The jump shows in the
# errors of the teacher's trees, which are flat between knots, and gets a knot
# of its own. If it is not `sure` to be more than chance, that knot serves only
# a plain law (fit-law.R).

# The problem with a knot at each jump that its `teachers` show.
with_jumps <- function(problem, teachers, sure) {
  grid <- problem$grid
  predictors <- problem$input$predictors
  type <- predictors$type[grid$columns]
  is_open <- grid$is_free & lengths(grid$knots) > knot_count / 2 &
    type != "ordered"
  for (k in seq_along(teachers)) {
    task <- problem$tasks[[k]]
    trees <- teachers[[k]]$trees
    spread <- dispersion(trees, task$response, problem$input)
    columns <- order(-task$priority)
    for (i in utils::head(columns[is_open[columns]], jump_columns)) {
      x <- amounts_of(predictors, grid$columns[[i]], grid$codes[[i]])
      gaps <- find_jumps(x, grid$knots[[i]], trees, spread, sure)
      knots <- knots_between(gaps$below, gaps$above, type[[i]], gaps$distinct)
      room <- max(most_knots - length(grid$knots[[i]]), 0)
      use <- if (sure) knot_cuts else knot_of_law
      grid <- with_knots(grid, i, utils::head(knots, room), use)
    }
  }
  if (identical(grid$knots, problem$grid$knots)) {
    return(problem)
  }
  with_grid(problem, fill_grid(grid, problem$input))
}

# In each bin, the best split of the rows, if it gains enough: to be `sure`, far
# more than a slope would. Gives the stretch, from `below` to `above`, of the
# splits that are about as good, and the `distinct` values.
find_jumps <- function(x, knots, fit, dispersion, sure) {
  rows <- order(replace(x, fit$curvature == 0, NA), na.last = NA)
  x <- x[rows]
  bin <- findInterval(x, knots, left.open = TRUE) + 1L
  sizes <- tabulate(bin, length(knots) + 1)
  last <- cumsum(sizes)
  # Within its bin: up to each row, and in all.
  running <- function(values) {
    sums <- c(0, cumsum(values))
    before <- sums[last - sizes + 1]
    list(so_far = sums[-1] - before[bin], all = (sums[last + 1] - before)[bin])
  }
  gradient <- fit$gradient[rows]
  weights <- damped_curvature(fit)[rows]
  weight <- running(weights)
  share <- weight$so_far / weight$all
  errors <- gradient - weights * running(gradient)$all / weight$all
  step <- running(errors)$so_far^2 / (share * (1 - share))
  # Shares spread evenly from 0 to 1 have a variance of 1 / 12.
  slope <- if (sure) 12 * running(errors * share)$all^2 else 0
  gains <- (step - slope) / (2 * weight$all * dispersion)
  distinct <- distinct_values(x, weights)
  is_apart <- diff(findInterval(x, distinct$lowest)) > 0
  may_split <- c(is_apart & diff(bin) == 0, FALSE)
  gains[!(may_split & is.finite(gains))] <- -Inf
  least <- if (sure) log(length(x)) + jump_margin else least_law_jump
  near_best <- lapply(unique(bin[gains > least]), function(one) {
    at <- last[[one]] - sizes[[one]] + seq_len(sizes[[one]])
    range(at[gains[at] >= max(gains[at]) - jump_slack])
  })
  list(
    below = x[vapply(near_best, min, 0L)],
    above = x[vapply(near_best, max, 0L) + 1], distinct = distinct
  )
}
