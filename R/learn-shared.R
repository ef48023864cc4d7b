# What the learners on data share. They work on "found" rules, as the search
# gives them (`basis`, `order` and `literal`), with their `support`. A "sum" of
# rules is a list of such `rules`, an `intercept` for each total, and a matrix
# of `coefficients` (see model-object.R).

found_rules <- function(found) {
  c(found[c("basis", "order", "literal")], found$statistics["support"])
}

found_subset <- function(rules, at) {
  first <- cumsum(rules$order) - rules$order + 1L
  literal <- rules$literal[sequence(rules$order[at], first[at])]
  c(take(rules[c("basis", "order", "support")], at), list(literal = literal))
}

no_rules <- list(
  basis = character(), order = integer(), support = double(),
  literal = integer()
)

join_rules <- function(parts) {
  do.call(Map, c(list(c), lapply(parts, `[`, names(no_rules))))
}

# Joins sums of one total each into one sum, in which each rule comes once.
bind_sums <- function(sums) {
  rules <- join_rules(lapply(sums, `[[`, "rules"))
  numbers <- seq_along(rules$order)
  owner <- new_factor(rep.int(numbers, rules$order), as.character(numbers))
  key <- paste(rules$basis, vapply(split(rules$literal, owner), toString, ""))
  first <- which(!duplicated(key))
  values <- lapply(sums, `[[`, "coefficients")
  coefficients <- matrix(0, length(first), length(sums))
  at <- cbind(match(key, key[first]), rep(seq_along(sums), lengths(values)))
  coefficients[at] <- unlist(values)
  list(
    rules = found_subset(rules, first),
    intercept = vapply(sums, `[[`, 0, "intercept"), coefficients = coefficients
  )
}

# A matrix: one row for each packed row, one column a total.
sum_totals <- function(sum, packed) {
  rules <- sum$rules
  totals <- matrix(sum$intercept, packed$rows, length(sum$intercept), TRUE)
  if (length(rules$order) == 0) {
    return(totals)
  }
  request <- rules_request(packed, rules$basis, rules$order, rules$literal)
  request$weights <- as.matrix(sum$coefficients)
  totals + .Call(ffi_rules_sum, request)
}

# What a total estimates: the quantity, or +1 for its class and -1 otherwise.
target_values <- function(input, total) {
  if (input$outcome$type == "numeric") {
    return(input$y)
  }
  2 * (input$y == search_targets(input$outcome)[[total]]) - 1
}

row_shares <- function(input) {
  weights <- input$weights %||% rep(1, input$rows)
  weights / sum(weights)
}

# Each row's fold. Classes, or the range of a quantity, are spread evenly.
stratified_folds <- function(y, count) {
  rows <- length(y)
  count <- min(count, rows)
  sorted <- order(y, stats::runif(rows))
  # Neighbours in that order are dealt to different folds, at random.
  block <- (seq_len(rows) - 1L) %/% count
  dealt <- sorted[order(block, stats::runif(rows))]
  fold <- integer(rows)
  fold[dealt] <- rep_len(seq_len(count), rows)
  fold
}

# A learner's limit may be work, which takes about a nanosecond a unit.
inform_if_too_much <- function(packed, input, settings, limits) {
  if (is.finite(limits$max_work)) {
    limits$max_seconds <- limits$max_work / 1e9
    limits$threads <- 1
  }
  inform_if_hopeless(packed, input, settings, limits)
}

# A reporter for the part of the work from `from` to `to`.
report_part <- function(report, from, to) {
  if (!is.null(report)) function(done) report(from + done * (to - from))
}

# The link of totals that are votes, with the scale that makes the outcome
# likeliest. As in Platt's scaling the labels are softened by one row's worth,
# which keeps the scale finite when the votes make no mistake.
vote_link <- function(totals, input) {
  if (input$outcome$type == "numeric") {
    return(new_link("identity"))
  }
  size <- max(abs(totals))
  if (size < 1e-12) {
    return(new_link("vote"))
  }
  classes <- seq_along(input$outcome$classes)
  rows <- max(input$rows, whole_weight(input))
  labels <- (rows * outer(input$y, classes, `==`) + 1) /
    (rows + length(classes)) * row_shares(input)
  loss <- function(log_scale) {
    -sum(labels * log_probabilities(totals, input$outcome, exp(log_scale)))
  }
  best <- stats::optimize(loss, log(c(1e-3, 1e3) / size), tol = 1e-5)
  # Rounded to what print() shows.
  new_link("vote", signif(exp(best$minimum), 3))
}

whole_weight <- function(input) {
  weights <- input$weights %||% 0
  if (all(weights == trunc(weights))) sum(weights) else 0
}

# The Brier score of two classes is that of one, and of more is their sum.
fit_measures <- function(totals, input, link) {
  outcome <- input$outcome
  shares <- row_shares(input)
  if (outcome$type == "numeric") {
    errors <- totals[, 1] - input$y
    size <- max(abs(errors), .Machine$double.xmin)
    return(c(rmse = size * sqrt(sum(shares * (errors / size)^2))))
  }
  errors <- total_probabilities(totals, outcome, link) -
    outer(input$y, seq_along(outcome$classes), `==`)
  c(
    accuracy = sum(shares[total_classes(totals, outcome) == input$y]),
    brier = sum(shares * errors^2) / if (outcome$type == "binary") 2 else 1
  )
}

baseline_measures <- function(input) {
  means <- outcome_means(input)
  totals <- switch(input$outcome$type,
    numeric = means,
    binary = stats::qlogis(min(max(means, 1e-15), 1 - 1e-15)),
    multiclass = log(means)
  )
  totals <- matrix(totals, input$rows, length(totals), byrow = TRUE)
  fit_measures(totals, input, list(scale = 1))
}

# A model from a sum of rules. `totals` are its own on the training rows, and
# `held_out` those from validation, if any, on the rows of `held_out_input`.
# `...` goes to new_basis_model().
model_from_sum <- function(sum, encoder, input, link, totals, held_out = NULL,
                           ..., held_out_input = input) {
  rules <- sum$rules
  model <- new_basis_model(
    new_rule_set(encoder, rules$basis, rules$order, rules$literal),
    sum$intercept, sum$coefficients, rules$support, input$outcome, link,
    fit = list(
      rows = input$rows,
      weight = if (!is.null(input$weights)) base::sum(input$weights),
      training = fit_measures(totals, input, link),
      validation = if (!is.null(held_out)) {
        fit_measures(held_out, held_out_input, link)
      },
      baseline = baseline_measures(input)
    ),
    notes = encoder$notes, ...
  )
  encoded <- encoder$columns$name[unique(encoder$conditions$column)]
  idle <- setdiff(encoded, model$rules$columns$name)
  if (length(idle) > 0) {
    model$notes$unused[["in no rule"]] <-
      list(count = length(idle), names = utils::head(idle, most_noted))
  }
  model
}
