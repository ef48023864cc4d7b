# The grid: the table as the sparse learner sees it (src/fit/grid.h). It is a
# list of its `rows`, how many of the first are `real`, the others' `seed` and
# their second parents (`partners`), whether rules may test for missing values
# (`tests_missing`), and for each of its columns:
#   columns       its place among the predictors
#   knots, uses   see fit-knots.R
#   codes         the numbers of a factor's levels, or a number's special codes
#   monotone      -1, 0 or 1
#   is_free       whether the learner may choose its thresholds
#   has_middle    whether it is a variant that rules may test with `== 1`
#   bins, places  raw: a byte and a float for each row

# A column has at most 256 bins, which these keep to.
most_knots <- 150
most_codes <- 100
most_levels <- 250

new_grid <- function(input, encoder, columns, encoding, settings) {
  turn <- stats::ave(columns, columns, FUN = seq_along)
  grid <- c(
    list(
      rows = grid_rows(input$rows), real = input$rows, seed = draw_seed(),
      tests_missing = encoding$missing == "condition", columns = columns,
      codes = Map(grid_codes, columns, turn, list(input), list(encoder)),
      monotone = unname(settings$monotone[columns])
    ),
    choose_knots(input, encoder, columns, encoding, settings$ramps)
  )
  grid$is_free <- has_free_cuts(encoding, input$predictors$name[columns])
  tested <- encoder$conditions$column[encoder$conditions$operator == "=="]
  grid$has_middle <- variant_predictors(input$predictors)[columns] &
    columns %in% tested & grid$monotone == 0
  fill_grid(grid, input)
}

draw_seed <- function() {
  sample.int(.Machine$integer.max, 1)
}

# A short table is too few questions to put to the teacher: twenty rules chosen
# among millions would fit its answers there, and miss them on new rows.
grid_rows <- function(real) {
  copies <- min(most_copies, round(least_grid_rows / real))
  as.integer(real * max(1, copies))
}

# The most common values of an ID that rules may test.
most_common <- 10

# An ID is on the grid once for each common value, so that no rule has to list
# all of its other values.
grid_columns <- function(encoder) {
  conditions <- encoder$conditions
  usable <- unique(conditions$column)
  is_id <- encoder$columns$type[usable] == "nominal" &
    lengths(encoder$columns$levels[usable]) == 0
  tested <- conditions$column[conditions$operator == "=="]
  common <- tabulate(tested, max(usable))[usable]
  rep(usable, ifelse(is_id, pmin(pmax(common, 1), most_common), 1))
}

# It is the column's `turn`th time on the grid.
grid_codes <- function(j, turn, input, encoder) {
  if (input$predictors$type[[j]] != "nominal") {
    return(as.double(encoder$columns$special[[j]]))
  }
  x <- input$predictors$values[[j]]
  if (is.null(encoder$columns$levels[[j]])) {
    common <- unlist(encoder$conditions$labels[encoder$conditions$column == j])
    return(as.double(which(levels(x) %in% common[turn])))
  }
  sizes <- tabulate(x, nlevels(x))
  commonest <- order(-sizes)[seq_len(min(sum(sizes > 0), most_levels))]
  as.double(sort(commonest))
}

fill_grid <- function(grid, input) {
  predictors <- input$predictors
  predictors$index <- predictors$index[grid$columns]
  request <- c(grid, list(predictors = predictors))
  grid[c("bins", "places", "partners")] <- .Call(ffi_fit_grid, request)
  grid
}

bin_count <- function(grid, i) {
  length(grid$knots[[i]]) + length(grid$codes[[i]]) + 2L
}

# The real row that each row of the grid was made from.
row_sources <- function(grid) {
  rep_len(seq_len(grid$real), grid$rows)
}

# Some real rows, as a grid of their own.
grid_subset <- function(grid, rows) {
  bytes <- rep(4 * rows, each = 4) - 3:0
  grid$bins <- lapply(grid$bins, `[`, rows)
  grid$places <- lapply(grid$places, `[`, bytes)
  grid$rows <- grid$real <- length(rows)
  grid
}

# With a yes/no column for each of some features.
with_feature_columns <- function(grid, features) {
  for (i in seq_along(features$order)) {
    holds <- feature_holds(features_subset(features, i), grid, grid$rows)
    grid$knots <- c(grid$knots, list(c(0, 1)))
    grid$codes <- c(grid$codes, list(double()))
    grid$bins <- c(grid$bins, list(as.raw(holds)))
    grid$places <- c(grid$places, list(writeBin(holds + 0, raw(), size = 4)))
  }
  grid
}
