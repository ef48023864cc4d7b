# What each column does to a model's totals. Every rule is a constant plus
# multiples of products with one factor for each column (rule-expand.R), so a
# column's part follows from the factors and their means.

# Factors are worked out for this many cells at a time, and measured on no more:
# for a short model that is tens of thousands of rows, enough for two digits.
most_factor_cells <- 2e6
least_measured_rows <- 200

# The column_factors() of the rules' products, with the fields of as_products().
# Factors of one rule that have the same conditions share a mean: `mean_at` is
# its place in a model's `factor_means`.
product_factors <- function(rules) {
  products <- as_products(rules)
  factors <- column_factors(products$rules)
  key <- seq_along(factors$rule)
  if (any(is_tabled(rules$basis))) {
    key <- vapply(split(products$place, factors$part_of), toString, "")
  }
  c(factors, products, list(mean_at = match(key, unique(key))))
}

count_factor_means <- function(rules) {
  # Every use of a model asks this, and seldom needs the products.
  if (!any(is_tabled(rules$basis))) {
    return(length(column_factors(rules)$rule))
  }
  max(product_factors(rules)$mean_at)
}

# From the conditions' `values`, a matrix with one column a factor.
factor_values <- function(factors, values) {
  rules <- factors$rules
  ends <- factor_ends(rules)
  values <- values[, rules$condition, drop = FALSE]
  for (i in which(ends$off != 0 | ends$on != 1)) {
    values[, i] <- ends$off[[i]] + (ends$on[[i]] - ends$off[[i]]) * values[, i]
  }
  is_later <- duplicated(factors$part_of)
  products <- values[, !is_later, drop = FALSE]
  for (i in which(is_later)) {
    at <- factors$part_of[[i]]
    products[, at] <- products[, at] * values[, i]
  }
  products
}

# For each factor, the product of the other factors of its `rule`.
other_factors <- function(values, rule) {
  place <- sequence(tabulate(rule))
  before <- after <- array(1, dim(values))
  later <- split(seq_along(place), place)[-1]
  for (at in later) {
    before[, at] <- before[, at - 1] * values[, at - 1]
  }
  for (at in rev(later)) {
    after[, at - 1] <- after[, at] * values[, at]
  }
  before * after
}

product_weights <- function(factors, coefficients) {
  coefficients[factors$source, , drop = FALSE] * factors$times
}

# For each column, `use` of what its factors' `parts` add to the totals.
map_column_totals <- function(parts, factors, coefficients, use) {
  weights <- product_weights(factors, coefficients)
  lapply(unname(split(seq_along(factors$rule), factors$column)), function(at) {
    use(parts[, at, drop = FALSE] %*% weights[factors$rule[at], , drop = FALSE])
  })
}

# A model's `factor_means` and `column_spread`, from its training rows. The
# latter is the typical distance of a total from what it would be, on average,
# if that column alone were drawn afresh. So it is the same however the rules
# write a function.
measure_columns <- function(rules, coefficients, input) {
  factors <- product_factors(rules)
  sample <- measured_rows(input, length(factors$place))
  predictors <- select_predictors(input$predictors, rules$columns$name)
  predictors <- predictors_rows(predictors, sample$rows)
  values <- rules_values_on(single_rules(rules), predictors)
  values <- factor_values(factors, values)
  means <- colSums(values * sample$shares)
  moves <- (values - rep(means, each = nrow(values))) *
    other_factors(values, factors$rule)
  spread <- map_column_totals(moves, factors, coefficients, function(x) {
    sum(apply(x, 2, root_mean_square, sample$shares))
  })
  list(
    factor_means = means[!duplicated(factors$mean_at)],
    column_spread = as.double(spread)
  )
}

# All the `rows` with their `shares`, or else a sample by weight. Steps of the
# golden ratio need no seed, and fall in with no pattern in the rows.
measured_rows <- function(input, width) {
  shares <- row_shares(input)
  most <- max(most_factor_cells %/% width, least_measured_rows)
  if (length(shares) <= most) {
    return(list(rows = seq_along(shares), shares = shares))
  }
  points <- sort((seq_len(most) * (sqrt(5) - 1) / 2) %% 1)
  list(
    rows = findInterval(points, cumsum(shares) - shares),
    shares = rep(1 / most, most)
  )
}

# Stands in for `column_spread` where there are no training rows to measure it
# on: each rule's importance, shared equally among its columns.
shared_importance <- function(rules, importance) {
  factors <- column_factors(rules)
  each <- rowSums(importance) / tabulate(factors$rule, nrow(importance))
  group_sums(each[factors$rule], factors$column, length(rules$columns$name))
}

# Figures that agree to so many digits tie, however they were added up.
tie_digits <- 10

# Gives `column` and `importance`: shares, largest first. It opens the model
# itself, since the functions in a saved caret fit call it by this name.
model_columns <- function(model) {
  model <- open_model(model)
  spread <- model$column_spread
  shares <- if (sum(spread) > 0) spread / sum(spread) else spread
  table <- list(column = model$rules$columns$name, importance = shares)
  list2DF(take(table, order(-signif(shares, tie_digits))))
}

# An array by row, total and column, which over the columns sums to each total
# less its mean in training.
column_contributions <- function(model, newdata, missing) {
  rules <- model$rules
  factors <- product_factors(rules)
  means <- model$factor_means[factors$mean_at]
  source <- factors$source[factors$rule]
  predictors <- read_newdata(rules, newdata)
  values <- new_rules_values(single_rules(rules), predictors, missing)
  undecided <- if (anyNA(values)) {
    is.na(new_rules_values(rules, predictors, missing))
  }
  left_over <- if (ncol(values) > 0) shared_left_over(model, factors, means)
  result <- array(
    0, c(nrow(values), length(model$intercept), length(rules$columns$name))
  )
  size <- ceiling(most_factor_cells / length(factors$place))
  for (at in if (ncol(values) > 0) batches(nrow(values), size)) {
    own <- factor_values(factors, values[at, , drop = FALSE])
    # In a rule that the others settle, a missing value is an average one.
    gaps <- which(is.na(own))
    own[gaps] <- means[(gaps - 1) %/% length(at) + 1]
    shares <- factor_shares(own, factors$rule, means)
    shares[gaps[undecided[at, source][gaps]]] <- NA
    result[at, , ] <- unlist(
      map_column_totals(shares, factors, model$coefficients, identity)
    ) + rep(left_over, each = length(at))
  }
  result
}

# Each factor's Shapley value in its product: its distance from its mean, times
# the mean of the other factors' product on the straight way from their means to
# their values.
factor_shares <- function(values, rule, means) {
  means <- rep(means, each = nrow(values))
  moves <- values - means
  way <- gauss_points(ceiling(max(tabulate(rule)) / 2))
  others <- 0
  for (i in seq_along(way$at)) {
    others <- others +
      way$weight[[i]] * other_factors(means + way$at[[i]] * moves, rule)
  }
  moves * others
}

# Where columns go together, a rule at its factors' `means` is not its own mean.
# Its columns share the difference equally. Gives a matrix by total and column.
shared_left_over <- function(model, factors, means) {
  products <- vapply(split(means, factors$rule), prod, 0) * factors$times
  left <- factors$shift + rowsum(products, factors$source)[, 1] - model$means
  own <- column_factors(model$rules)
  each <- model$coefficients * (left / tabulate(own$rule))
  t(rowsum(each[own$rule, , drop = FALSE], own$column))
}

# Gauss's points from 0 to 1, whose weighted sum is the exact mean of any
# polynomial of a degree below 2 * count. Golub and Welsch's method finds them.
gauss_points <- function(count) {
  k <- seq_len(count - 1)
  jacobi <- matrix(0, count, count)
  jacobi[cbind(k + 1, k)] <- k / sqrt(4 * k^2 - 1)
  found <- eigen(jacobi, symmetric = TRUE)
  list(at = (found$values + 1) / 2, weight = found$vectors[1, ]^2)
}
