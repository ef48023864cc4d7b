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

# For each column: the `levels` in use, whether it `is_id`, and those of its
# levels that look `alike`.
survey_levels <- function(predictors, cases, quiet, call) {
  count <- length(predictors$name)
  levels <- alike <- vector("list", count)
  is_id <- logical(count)
  if (!quiet) {
    remark_on_misreading(predictors, call)
  }
  for (j in which(predictors$type %in% level_types)) {
    x <- predictors$values[[j]]
    sizes <- tabulate(x, nlevels(x))
    seen <- levels(x)[sizes > 0]
    if (predictors$type[[j]] == "nominal") {
      # A counted row stands for several cases.
      is_id[[j]] <- is_like_id(sizes * cases / predictors$rows)
    }
    if (!is_id[[j]]) {
      levels[[j]] <- seen
      alike[[j]] <- look_alikes(seen)
    }
  }
  if (any(is_id) && !quiet) {
    inform_boolspec(
      "Left out {some_of(predictors$name[is_id])}: nearly all values are
       distinct, as in an ID or free text."
    )
  }
  list(levels = levels, is_id = is_id, alike = alike)
}

# `sizes` counts the rows of each level.
is_like_id <- function(sizes) {
  sum(sizes > 0) > max(10, 0.8 * sum(sizes))
}
