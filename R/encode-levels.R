# Conditions on text and factors, and what is worth telling about their levels.

level_conditions <- function(column, declared, seen, has_missing, method) {
  if (length(seen) == 2 && !has_missing) {
    return(new_conditions(
      column, "==",
      labels = list(seen[[2]]), opposite = list(seen[[1]])
    ))
  }
  if (method == "onehot") {
    count <- if (length(seen) > 1) length(seen) else 0
    return(new_conditions(rep(column, count), "==", labels = as.list(seen)))
  }
  position <- seq_along(declared) - 1
  bits <- seq_len(ceiling(log2(max(length(declared), 1)))) - 1
  sets <- lapply(bits, function(bit) declared[position %/% 2^bit %% 2 == 1])
  varies <- vapply(sets, function(set) {
    any(seen %in% set) && (has_missing || !all(seen %in% set))
  }, NA)
  sets <- sets[varies]
  single <- lengths(sets) == 1
  opposite <- lapply(sets, function(set) setdiff(declared, set))
  opposite[single] <- list(NULL)
  new_conditions(
    rep(column, length(sets)), c("%in%", "==")[single + 1],
    labels = sets, opposite = opposite
  )
}

# An ID's values say nothing about new rows, but for those that many rows share.
common_conditions <- function(column, common) {
  new_conditions(rep(column, length(common)), "==", labels = as.list(common))
}

# For each column: the `levels` in use, whether it `is_id` and if so its
# `common` values, commonest first, and those of its levels that look `alike`.
survey_levels <- function(input) {
  predictors <- input$predictors
  count <- length(predictors$name)
  levels <- alike <- common <- vector("list", count)
  is_id <- logical(count)
  for (j in which(predictors$type %in% level_types)) {
    x <- predictors$values[[j]]
    sizes <- level_sizes(x, input)
    is_id[[j]] <- predictors$type[[j]] == "nominal" && is_like_id(sizes)
    if (is_id[[j]]) {
      commonest <- order(-sizes)[seq_len(sum(sizes >= least_common))]
      common[[j]] <- levels(x)[commonest]
    } else {
      levels[[j]] <- levels(x)[sizes > 0]
      alike[[j]] <- look_alikes(levels[[j]])
    }
  }
  if (any(is_id) && !input$quiet) {
    inform_boolspec(c(
      "Left out {some_of(predictors$name[is_id])}: nearly all values are
       distinct, as in an ID or free text.",
      i = if (any(lengths(common) > 0)) {
        "Common values are kept: {some_of(unique(unlist(common)))}."
      }
    ))
  }
  list(
    levels = levels, is_id = is_id, common = common, alike = alike,
    numbering = predictors$numbering
  )
}

# The cases of each level, of which a counted row stands for several.
level_sizes <- function(x, input) {
  whole <- if (isTRUE(input$may_be_counts)) input$case_weights
  cases <- (input$counts %||% 1) * (whole %||% 1)
  if (all(cases == cases[[1]])) {
    return(tabulate(x, nlevels(x)) * (input$counts[1] %||% 1))
  }
  known <- !is.na(x)
  group_sums(cases[known], as.integer(x)[known], nlevels(x))
}

# Fewer rows may share a name or an address by chance.
least_common <- 5

# `sizes` counts the rows of each level. One may stand for "none".
is_like_id <- function(sizes) {
  are_distinct(sizes) ||
    (any(sizes >= least_common) && are_distinct(sizes[-which.max(sizes)]))
}

are_distinct <- function(sizes) {
  sum(sizes > 0) > max(most_plain_categories, 0.8 * sum(sizes))
}
