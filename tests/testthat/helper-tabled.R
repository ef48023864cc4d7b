# Brute force (helper-brute.R) for "at_least" and the user's own bases. Labels
# are the same rule if their truth tables are, whatever their verdicts are.

brute_verdicts <- function(basis) {
  strsplit(basis, "")[[1]] == "1"
}

# Each verdict of one order: its `name`, `basis` and `shorter` ones.
brute_bases <- function(given, size) {
  text <- function(verdicts) paste(as.integer(verdicts), collapse = "")
  at_least <- lapply(seq_len(size - 1)[-1], function(k) {
    shorter <- c(text(1:size > k), text(1:size > k - 1))
    list(name = "at_least", basis = text(0:size >= k), shorter = shorter)
  })
  own <- Filter(is.function, given)
  all <- c(
    if ("at_least" %in% given) at_least,
    Map(names(own), own, f = function(name, f) {
      ask <- function(of) text(vapply(0:of, f, NA, of))
      list(name = name, basis = ask(size), shorter = if (size > 1) {
        ask(size - 1)
      } else {
        "0"
      })
    })
  )
  all[!duplicated(pluck_each(all, "basis"))]
}

# For each pattern of `signs`, its truth table, or its opposite's if that is the
# same rule.
brute_functions <- function(problem, basis, signs) {
  inputs <- as.matrix(expand.grid(rep(list(0:1), ncol(signs))))
  truth <- brute_truth(inputs, basis, signs * col(signs))
  if (problem$direction == 0) {
    truth <- truth != truth[, 1]
  }
  apply(truth + 0, 1, paste, collapse = "")
}

# Every label of one verdict that is not constant, or a rule of the three.
brute_labels <- function(verdict, problem, size) {
  choices <- rep(list(if (problem$negations) c(1L, -1L) else 1L), size)
  signs <- unname(as.matrix(expand.grid(choices)))
  taken <- unlist(lapply(problem$bases, brute_functions, problem = problem,
                         signs = signs))
  verdicts <- brute_verdicts(verdict$basis)
  is_parity <- all(diff(verdicts) != 0)
  literals <- brute_literals(problem, if (is_parity) "xor" else "and", size)
  pattern <- drop((literals < 0) %*% 2^(seq_len(size) - 1)) + 1
  own <- brute_scores(problem, verdict$basis, literals)
  shorter <- unlist(recursive = FALSE, lapply(verdict$shorter, function(basis) {
    lapply(seq_len(size), function(dropped) {
      brute_scores(problem, basis, literals[, -dropped, drop = FALSE])
    })
  }))
  best <- function(field) {
    do.call(pmax, lapply(shorter, function(sub) abs(sub[[field]])))
  }
  labels <- data.frame(
    basis = verdict$basis, name = verdict$name, order = size, own,
    support = own$weight / sum(problem$weights),
    gain = abs(own$score) - best("score"),
    needs_all = size < 2 | own$key > best("key"),
    truth = brute_functions(problem, verdict$basis, signs)[pattern],
    table = sum(2^(which(verdicts) - 1))
  )
  labels$literal <- split(literals, row(literals))
  labels[!labels$truth %in% taken & length(unique(verdicts)) > 1, ]
}

# As brute_rules(), for all the tabled verdicts of one order.
brute_tabled <- function(problem, size) {
  verdicts <- if (size > 0) brute_bases(problem$given, size)
  labels <- do.call(rbind, lapply(verdicts, brute_labels, problem, size))
  if (problem$direction != 0) {
    labels <- labels[problem$direction * labels$centred > 0, ]
  }
  if (NROW(labels) == 0) {
    return(NULL)
  }
  literals <- do.call(rbind, labels$literal)
  sets <- abs(literals)
  ranked <- function(...) do.call(order, as.data.frame(cbind(...)))
  printed <- rowSums(literals < 0 & !problem$plain_negation[c(sets)])
  at <- ranked(printed, labels$weight, literals < 0, labels$table)
  rule <- paste(labels$truth, do.call(paste, as.data.frame(sets)))
  is_listed <- seq_along(at) %in% at[!duplicated(rule[at])] &
    pmin(labels$support, 1 - labels$support) >= problem$min_support - 1e-12
  columns <- matrix(problem$column[sets], ncol = size)
  at <- ranked(columns, sets, literals < 0, labels$table)
  labels[at[is_listed[at]], c(
    "basis", "name", "order", "score", "support", "gain", "key", "needs_all",
    "literal"
  )]
}

# A basis with a verdict drawn for each count and order.
random_basis <- function() {
  verdicts <- lapply(1:6, function(of) stats::runif(of + 1) < 0.5)
  function(true, of) verdicts[[of]][[true + 1]]
}

random_bases <- function() {
  own <- replicate(one_of(0, 1, 1, 2, 3), one_of(
    random_basis(), random_basis(), random_basis(),
    function(true, of) true == 1, function(true, of) true != 1,
    function(true, of) 2 * true == of, function(true, of) true %% 2 == 0
  ))
  names(own) <- sprintf("own%d", seq_along(own))
  c(
    as.list(sample(rule_bases, one_of(0, 0, 1, 2, 3))),
    if (length(own) == 0 || one_of(TRUE, FALSE)) list("at_least"), own
  )
}

# Random rules of "and" and of tabled verdicts, which may repeat a column.
tabled_rules <- function(encoder, count = 12) {
  order <- sample(6L, count, replace = TRUE)
  true_for <- lapply(order, function(of) sort(sample(0:of, sample(of, 1))))
  true_for[1:2] <- list(NULL)
  conditions <- seq_along(encoder$conditions$column)
  literal <- unlist(lapply(order, function(of) sample(conditions, of)))
  literal <- literal * sample(c(-1, 1), sum(order), replace = TRUE)
  basis <- ifelse(lengths(true_for) > 0, "own", "and")
  new_rule_set(encoder, basis, order, literal, true_for)
}
