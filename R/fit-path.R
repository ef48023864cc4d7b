# The path: how well the first few of the final rules predict held-out rows.
# Each fold's teacher has not seen the outcomes of that fold. So rules that are
# fitted to it can be scored there, and least squares gives every length at
# once. Only the choice of the rules has seen all the folds.
#
# A path has the numbers of learned `rules`, the `score` of each, the name of
# that `measure`, and the `teacher`'s score on the same rows.

# These keep it to a few percent of a fit's time.
most_path_rows <- 10000
path_lengths <- c(0:6, 8, 10, 12, 15, 20, 30, 50, 100, 200, 500)
# Lets a rule that follows from others add nothing.
path_ridge <- 1e-8

# Steps of the golden ratio draw no random numbers.
path_rows <- function(problem) {
  held <- problem$held
  even <- list(rows = length(held))
  held[unique(measured_rows(even, most_factor_cells / most_path_rows)$rows)]
}

# `fit` is from fit_coefficients(). NULL if no rule was learned.
rules_path <- function(problem, teachers, fit) {
  is_used <- fit$coefficients != 0
  is_used[seq_along(problem$pinned$sign), ] <- FALSE
  learned <- which(rowSums(is_used) > 0)
  if (length(learned) == 0) {
    return(NULL)
  }
  rows <- path_rows(problem)
  rules <- rules_subset(fit$rules, learned)
  predictors <- select_predictors(problem$input$predictors, rules$columns$name)
  values <- rules_values_on(rules, predictors_rows(predictors, rows))
  copies <- lapply(seq_along(teachers), function(k) {
    used <- is_used[learned, k]
    imitation_problem(problem, k, teachers[[k]], rows, values, used)
  })
  gains <- pluck_each(copies, "gain")
  ranked <- unique(pluck_each(copies, "ranked")[order(-gains)])
  sizes <- c(path_lengths[path_lengths < length(ranked)], length(ranked))
  links <- lapply(copies, nested_links, ranked, sizes, problem$fold[rows])
  score <- path_scorer(problem, rows)
  scores <- unlist(lapply(seq_along(sizes), function(i) {
    score(lapply(links, function(link) link[, i]))
  }))
  teacher <- score(lapply(teachers, \(x) x$held_out$link[rows]))
  list(
    rules = as.integer(sizes),
    score = without_luck(unname(scores), sizes, unname(teacher)),
    measure = names(scores)[[1]], teacher = unname(teacher)
  )
}

# Rules that imitate the teacher do not beat it. What the last score gains over
# it is luck in their choice, to which each rule is taken to add alike.
without_luck <- function(scores, sizes, teacher) {
  last <- length(scores)
  luck <- scores[[last]] - teacher
  way <- sign(scores[[last]] - scores[[1]])
  if (!isTRUE(luck * way > 0)) {
    return(scores)
  }
  best <- max(way * teacher, way * scores[[1]])
  way * pmin(way * (scores - luck * sizes / sizes[[last]]), best)
}

# The least squares of total `k`. The columns of `x` are the kept terms and then
# the `rules` that it uses; those are also `ranked`, each with its `gain`.
imitation_problem <- function(problem, k, teacher, rows, values, is_used) {
  response <- problem$responses[[k]]
  # Cox's curvature would give away a row's own time.
  weight <- if (is_family(response, "cox")) {
    response$weight[rows]
  } else {
    pmax(teacher$held_out$curvature[rows], 1e-6 * response$weight[rows])
  }
  shares <- weight / sum(weight)
  centred <- function(x) x - rep(drop(crossprod(x, shares)), each = nrow(x))
  kept <- problem$pinned$dense[rows, , drop = FALSE]
  x <- centred(cbind(kept, values[, is_used, drop = FALSE]))
  taught <- teacher$fold_links - problem$offset[rows]
  gram <- crossprod(x * sqrt(shares))
  diag(gram) <- diag(gram) * (1 + path_ridge) + path_ridge^2
  moments <- crossprod(x, shares * taught)
  steps <- forward_steps(gram, rowMeans(moments), ncol(kept))
  list(
    x = x, gram = gram, moments = moments, kept = ncol(kept),
    start = problem$offset[rows] + mean(crossprod(taught, shares)),
    rules = which(is_used), ranked = which(is_used)[steps$at],
    gain = sum(weight) * cummin(steps$gain)
  )
}

# After the first `kept` columns, takes each time the one that adds most. Gives
# their places `at` among the others, and what each took off the mean square.
forward_steps <- function(gram, moment, kept) {
  at <- integer()
  gain <- double()
  for (step in seq_along(moment)) {
    gains <- replace(moment^2 / diag(gram), at, NA)
    best <- if (step <= kept) step else which.max(signif(gains, 8))
    lean <- gram[, best] / gram[best, best]
    moment <- moment - lean * moment[[best]]
    gram <- gram - tcrossprod(lean, gram[, best])
    at <- c(at, best)
    gain <- c(gain, gains[[best]])
  }
  list(at = at[at > kept] - kept, gain = gain[at > kept])
}

# Each row's link from its own fold's fit: a matrix with a column for each of
# `sizes`, which uses that many of the `ranked` rules.
nested_links <- function(copy, ranked, sizes, fold) {
  place <- c(double(copy$kept), match(copy$rules, ranked))
  links <- matrix(copy$start, length(fold), length(sizes))
  if (length(place) == 0) {
    return(links)
  }
  at <- order(place)
  root <- chol(copy$gram[at, at, drop = FALSE])
  steps <- backsolve(root, copy$moments[at, , drop = FALSE], transpose = TRUE)
  is_in <- outer(place[at], sizes, `<=`)
  for (k in unique(fold)) {
    own <- which(fold == k)
    links[own, ] <- links[own, ] +
      copy$x[own, at, drop = FALSE] %*% backsolve(root, steps[, k] * is_in)
  }
  links
}

# A function from a list of each total's links on the `rows` to the family's
# leading score.
path_scorer <- function(problem, rows) {
  input <- input_rows(replace(problem$input, "predictors", NULL), rows)
  family <- outcome_family(input$outcome)
  link <- family_link(input$outcome)
  function(links) {
    totals <- links_as_totals(do.call(cbind, links), rows, problem)
    if (input$outcome$type == "count") {
      # Least squares on logarithms misses the mean count.
      totals <- null_totals(replace(input, "offset", list(totals[, 1])))
    }
    family$measures(family$expected(totals, link), input)[1]
  }
}
