# Permutations that keep groups whole: each group takes the outcomes of another,
# row for row in their order. A group's size may go with its outcome, so only
# groups of one size exchange. Where the outcome is one value for each group,
# nearly the same size will do.

# Sizes within this ratio count as nearly the same.
similar_sizes <- 1.5
# With fewer arrangements than this, no p-value can reach 0.05.
fewest_arrangements <- 20

# For each group, the number of the set within which it is exchanged.
exchange_sets <- function(input) {
  sizes <- as.vector(rowsum(row_cases(input), input$groups))
  moved <- c(list(input$y), lapply(input$fits, `[[`, "residuals"))
  if (all(vapply(moved, is_one_a_group, NA, input$groups))) {
    sizes <- floor(log(sizes, similar_sizes))
  }
  match(sizes, unique(sizes))
}

# Residuals that are equal in theory differ by rounding.
is_one_a_group <- function(values, groups) {
  spread <- max(values) - min(values)
  all(abs(values - values[match(groups, groups)]) <= 1e-8 * spread)
}

can_exchange <- function(input) {
  if (!is.null(input$fits) && input$outcome$type != "numeric") {
    # Classes are dealt by one chance for each group.
    fixed <- c(list(input$y), lapply(input$fits, `[[`, "fitted"))
    if (!all(vapply(fixed, is_one_a_group, NA, input$groups))) {
      return(FALSE)
    }
  }
  sets <- exchange_sets(input)
  members <- tabulate(sets)
  alone <- sum(row_shares(input)[members[sets[input$groups]] == 1])
  alone <= 0.5 && sum(lfactorial(members)) >= log(fewest_arrangements)
}

check_exchangeable <- function(input) {
  if (can_exchange(input)) {
    return(invisible())
  }
  if (is.null(input$fits)) {
    stop_boolspec(c(
      "Too few {.arg groups} are alike in size to be permuted.",
      i = "A permutation exchanges the outcomes of whole groups of one size, or
           of nearly one size if each group has a single outcome.",
      i = "Take the same number of rows from each group, or one row that sums
           it up."
    ))
  }
  # Flipping every sign changes no strength.
  groups <- max(input$groups)
  if (2^(groups - 1) < fewest_arrangements) {
    stop_boolspec(c(
      "With {groups} {.arg groups}, no p-value could reach 0.05.",
      i = "If they are sites or batches, name them in {.arg adjust} instead."
    ))
  }
}

# A function that draws the unit from which each unit takes its outcome. `row`
# is each unit's row of the input, and `draw(at)` permutes the units `at`.
group_exchanger <- function(input, row, draw) {
  groups <- input$groups[row]
  sizes <- tabulate(groups)
  sorted <- order(groups)
  before <- cumsum(sizes) - sizes
  place <- integer(length(groups))
  place[sorted] <- sequence(sizes) - 1L
  sets <- split(seq_along(sizes), exchange_sets(input))
  function() {
    donor <- seq_along(sizes)
    for (set in sets) {
      donor[set] <- set[draw(sorted[before[set] + 1L])]
    }
    donor <- donor[groups]
    sorted[before[donor] + place %% sizes[donor] + 1L]
  }
}
