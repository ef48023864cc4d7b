# Gradient descent on the weights of found rules (src/learn/descent.c), and the
# choice of how many rules and steps.

descent_steps <- c(1L, 2L, 5L, 10L, 20L, 50L, 100L, 200L)

# Of the choices whose validation loss is within this share of the least, the
# simplest is taken.
loss_tolerance <- 0.01

# No rules comes last, so that it is chosen only where it is clearly better.
descent_sizes <- function(top) {
  sizes <- c(outer(c(1, 2, 5), 10^(0:3)))
  as.integer(c(sizes[sizes < top], top, 0))
}

# For each of `sizes`, a sum of that many of the first rules, with one column of
# coefficients for each of `steps`. Rules that are constant on these rows, or
# repeat an earlier one, would add nothing and are passed over.
descent_sums <- function(rules, packed, y, weights, sizes, steps) {
  rules <- found_subset(rules, which(rules$support > 0 & rules$support < 1))
  bits <- list()
  if (length(rules$order) > 0) {
    sets <- rules_bits(
      packed, rules$basis, rules$order, rules$literal, rules$true_for
    )
    dim(sets) <- c(length(sets) / length(rules$order), length(rules$order))
    bits <- lapply(seq_along(rules$order), function(j) sets[, j])
  }
  distinct <- utils::head(which(!duplicated(bits)), max(sizes))
  sizes <- pmin(as.integer(sizes), length(distinct))

  centre <- min(y) / 2 + max(y) / 2
  spread <- max(abs(y - centre), .Machine$double.xmin)
  paths <- .Call(ffi_descent, list(
    bits = as.raw(unlist(bits[distinct])), y = (y - centre) / spread,
    weights = if (!is.null(weights)) weights / sum(weights),
    sizes = unique(sizes), steps = as.integer(steps)
  ))
  lapply(paths[match(sizes, unique(sizes))], function(path) {
    rule_sum <- list(
      rules = found_subset(rules, distinct[seq_len(nrow(path) - 1)]),
      intercept = path[1, ], coefficients = path[-1, , drop = FALSE]
    )
    unscaled_sum(rule_sum, centre, spread)
  })
}

# descent_sums() for each total. `found` is from search_packed(), or NULL.
descend_each <- function(found, packed, input, sizes, steps) {
  lapply(seq_len(total_count(input$outcome)), function(total) {
    y <- target_values(input, total)
    rules <- target_rules(found, total)
    descent_sums(rules, packed, y, input$weights, sizes, steps)
  })
}

target_rules <- function(found, total) {
  if (is.null(found)) {
    return(no_rules)
  }
  found_subset(found_rules(found), which(found$statistics$target == total))
}

# Chooses `size` and `steps` by cross-validation, and gives their `totals` on
# the held-out rows, and the limits that searches were `stopped_by`.
# `search(input, packed, fold)` finds a fold's rules.
validate_descent <- function(input, encoding, sizes, fold, search,
                             steps = descent_steps) {
  trials <- lapply(seq_len(max(fold)), function(k) {
    train <- input_rows(input, fold != k)
    test <- input_rows(input, fold == k)
    encoder <- tryCatch(
      fit_encoder(train, encoding),
      boolspec_no_conditions = function(error) NULL
    )
    found <- packed <- NULL
    held_out <- list(rows = test$rows)
    if (!is.null(encoder)) {
      packed <- pack_input(encoder, train)
      held_out <- pack_input(encoder, test)
      found <- search(train, packed, k)
    }
    paths <- descend_each(found, packed, train, sizes, steps)
    loss <- path_losses(paths, held_out, input, fold == k)
    list(
      paths = paths, packed = held_out, loss = loss,
      stopped_by = found$status$stopped_by
    )
  })

  loss <- Reduce(`+`, lapply(trials, `[[`, "loss"))
  good <- loss <= min(loss) * (1 + loss_tolerance) + 1e-12
  size <- which(colSums(good) > 0)[[1]]
  step <- which(good[, size])[[1]]
  totals <- matrix(0, input$rows, total_count(input$outcome))
  for (k in seq_along(trials)) {
    totals[fold == k, ] <- unlist(lapply(trials[[k]]$paths, function(path) {
      sum_totals(path[[size]], trials[[k]]$packed)[, step]
    }))
  }
  list(
    size = sizes[[size]], steps = steps[[step]], totals = totals,
    stopped_by = pluck_each(trials, "stopped_by")
  )
}

# The squared loss on `rows`, in units of the outcome's range: one row for each
# number of steps, one column for each size.
path_losses <- function(paths, packed, input, rows) {
  shares <- row_shares(input)[rows]
  Reduce(`+`, lapply(seq_along(paths), function(total) {
    y <- target_values(input, total)
    spread <- max(y) / 2 - min(y) / 2
    vapply(paths[[total]], function(path) {
      colSums(shares * ((sum_totals(path, packed) - y[rows]) / spread)^2)
    }, double(length(paths[[total]][[1]]$intercept)))
  }))
}
