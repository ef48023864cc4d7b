# Copied rows: from oversampling, a bootstrap or a join. A copy of a training
# row in a held-out fold rewards a model for its memory, so copies are a group.
# But rows also repeat by chance, where columns have few values, or because one
# setting was tried many times. Those are evidence, and stay apart.
#
# A pattern is the rows with the same predictors. Everything here counts cases,
# so counted rows and repeated rows get the same verdict.

# With fewer distinct rows than this, a table is a table of counts.
fewest_distinct_rows <- 20
# Repeats are beyond chance at this many times the number expected, which leaves
# room for columns that are not independent.
repeats_over_chance <- 3
# Fewer copies than this can mislead nothing.
fewest_copies <- 3
# Copies agree on the outcome. Repeats that disagree more than this share of
# what any two rows do were observed one by one.
most_disagreement <- 0.25

# The input as folds need it: a row for each case, and copies in groups.
fold_units <- function(input) {
  input <- repeat_rows(input)
  input["groups"] <- list(input$groups %||% copy_groups(input))
  input
}

# A group for each row, or NULL if no rows are copies.
copy_groups <- function(input) {
  copies <- find_copies(input)
  if (!is.null(copies)) {
    codes_of(ifelse(copies$is_copy, copies$set, -seq_len(input$rows)))
  }
}

# The input as permutations need it, or NULL if it is so already: each set of
# copies is one case with all their weight, which changes no score. As groups
# they could exchange outcomes only with groups of their size, and an
# oversampled class would never move.
without_copies <- function(input) {
  copies <- if (is.null(input$groups)) find_copies(input)
  if (is.null(copies)) {
    return(NULL)
  }
  is_copy <- copies$is_copy
  counts <- row_cases(input)
  weights <- rep_len(scaled_weights(input) %||% 1, input$rows)
  weights[is_copy] <- cases_alike(copies$set, weights * counts)[is_copy]
  input$case_weights <- weights
  input$counts <- replace(counts, is_copy, 1)
  rows <- which(!is_copy | !duplicated(copies$set))
  if (!is.null(input$design)) {
    input$design <- input$design[rows, , drop = FALSE]
    input$fits <- lapply(input$fits, take, rows)
  }
  input_rows(input, rows)
}

# NULL, or each row's `set` of equal rows and whether it `is_copy`.
find_copies <- function(input) {
  if (length(input$predictors$name) == 0) {
    return(NULL)
  }
  request <- list(predictors = input$predictors, counts = input$counts)
  found <- .Call(ffi_row_patterns, request)
  covariates <- covariate_codes(input)
  pattern <- joint_codes(found$pattern, covariates)
  cases <- row_cases(input)
  if (sum(cases) - max(pattern) < fewest_copies) {
    return(NULL)
  }
  fields <- input[intersect(c("y", "trials", "event", "offset"), names(input))]
  outcome <- Reduce(joint_codes, Filter(length, fields), 1)
  set <- joint_codes(pattern, outcome)
  if (max(set) < fewest_distinct_rows) {
    return(NULL)
  }
  is_copy <- if (has_telling_outcome(input$y, set, pattern)) {
    expected <- cases_alike(pattern, cases) * cases_alike(outcome, cases)
    beyond_chance(set, cases, expected / sum(cases))
  } else {
    request$predictors$index <- input$predictors$index[!found$is_serial]
    request$sizes <- cases_alike(pattern, cases)
    expected <- .Call(ffi_expected_rows, request) *
      cases_alike(covariates, cases) / sum(cases)
    is_repeat <- beyond_chance(pattern, cases, expected)
    agreeing_repeats(is_repeat, pattern, outcome, cases)
  }
  if (any(is_copy)) list(set = set, is_copy = is_copy)
}

# Equal rows of a search's covariates have designs that differ by rounding.
covariate_codes <- function(input) {
  design <- input$design
  if (is.null(design)) {
    return(rep(1L, input$rows))
  }
  mix <- drop(design %*% sqrt(seq_len(ncol(design)) + pi))
  codes_of(round(mix / max(abs(mix)), 9))
}

codes_of <- function(x) {
  match(x, unique(x))
}

joint_codes <- function(codes, x) {
  if (all(x == x[[1]])) {
    return(rep_len(codes, length(x)))
  }
  x <- codes_of(x)
  codes_of(codes + (x - 1) * as.double(max(codes)))
}

# For each row, the cases that have its code.
cases_alike <- function(codes, cases) {
  totals <- if (all(cases == 1)) tabulate(codes) else rowsum(cases, codes)
  as.double(totals)[codes]
}

# An unrounded quantity tells rows apart where the predictors do not.
has_telling_outcome <- function(y, set, pattern) {
  is.double(y) && max(set) > 1.1 * max(pattern) &&
    mean((y != signif(y, 6))[!duplicated(set)]) > 0.5
}

# Whether each row is in a set that has too many cases, if the table as a whole
# has. `expected` is the number that chance would put in each row's set.
beyond_chance <- function(set, cases, expected) {
  repeats <- cases_alike(set, cases) - 1
  # The mean of a Poisson count past its first case, given that it has one.
  expected <- pmax(expected, 1e-6)
  allowed <- repeats_over_chance * (expected / -expm1(-expected) - 1)
  is_beyond <- repeats > allowed
  first <- !duplicated(set)
  surplus <- sum(repeats[first & is_beyond]) - sum(pmin(allowed[first], 1))
  is_beyond & surplus > fewest_copies - 1
}

# Those of the repeats that are copies, to judge by their outcomes.
agreeing_repeats <- function(is_repeat, pattern, outcome, cases) {
  if (!any(is_repeat)) {
    return(is_repeat)
  }
  sizes <- cases_alike(pattern, cases)
  same <- cases_alike(joint_codes(pattern, outcome), cases)
  # Each pattern has one vote, or a single common one would decide.
  votes <- (cases / sizes)[is_repeat]
  seen <- sum(votes * ((sizes - same) / (sizes - 1))[is_repeat]) / sum(votes)
  by_chance <- 1 - sum(cases * cases_alike(outcome, cases)) / sum(cases)^2
  # A large pattern of mixed outcomes is a common case among the copies.
  usual <- stats::median(sizes[is_repeat & !duplicated(pattern)])
  is_repeat & seen <= most_disagreement * by_chance &
    (same == sizes | sizes <= repeats_over_chance * usual)
}
