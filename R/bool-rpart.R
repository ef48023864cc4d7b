# Trees from rpart fits. Such a tree has more elements:
#   positive  the class that TRUE stands for
#   splits    by input, the split that it stands for
#   routes    the fit's own nodes, which also decide rows with missing values
#
# A split holds where the value of its `code` is at least `threshold`, or else
# is among `levels`. A route lists its node's `splits`, surrogates after the
# first. Each also has the `others` (levels that were seen and fail it), and the
# nodes that it leads `to` where it holds and fails. A row that no split decides
# goes to the node `otherwise`, or without one takes this node's `value`.

rpart_tree <- function(fit, arg) {
  if (!identical(fit$method, "class") || length(attr(fit, "ylevels")) != 2) {
    stop_boolspec(c(
      "{.arg {arg}} must be an rpart fit of two classes.",
      i = "Fit it to a factor of two levels, with {.code method = \"class\"}."
    ))
  }
  routes <- rpart_routes(fit, arg)
  trees <- vector("list", length(routes))
  for (i in rev(seq_along(routes))) {
    splits <- routes[[i]]$splits
    trees[[i]] <- if (length(splits) == 0) {
      as_subtree(routes[[i]]$value, arg)
    } else {
      join_trees(c(list(split_tree(splits[[1]])), trees[splits[[1]]$to]))
    }
  }
  tree <- trees[[1]]
  tree$positive <- attr(fit, "ylevels")[[2]]
  tree$routes <- routes
  tree
}

split_tree <- function(split) {
  input <- split$name
  nodes <- function_nodes(list(term_function(1, input)))
  split <- split[c("code", "threshold", "levels")]
  new_tree(nodes, input, splits = stats::setNames(list(split), input))
}

rpart_routes <- function(fit, arg) {
  frame <- fit$frame
  number <- as.double(rownames(frame))
  left <- match(2 * number, number)
  right <- match(2 * number + 1, number)
  # A branch's rows of `fit$splits`: its own, its competitors, its surrogates.
  sizes <- (!is.na(left)) + frame$ncompete + frame$nsurrogate
  first <- cumsum(sizes) - sizes + 1
  policy <- fit$control$usesurrogate
  codes <- rpart_codes(fit$terms)
  lapply(seq_along(number), function(i) {
    route <- list(
      value = frame$yval[[i]] == 2, splits = list(), otherwise = NULL
    )
    if (is.na(left[[i]])) {
      return(route)
    }
    children <- c(left[[i]], right[[i]])
    surrogates <- seq_len(if (policy > 0) frame$nsurrogate[[i]] else 0)
    rows <- first[[i]] + c(0, frame$ncompete[[i]] + surrogates)
    route$splits <- lapply(rows, rpart_split, fit, codes, children, arg)
    counts <- frame$n[children]
    if (policy > 1 && counts[[1]] != counts[[2]]) {
      route$otherwise <- children[[which.max(counts)]]
    }
    route
  })
}

# What computes each variable, by the name that rpart gives it.
rpart_codes <- function(terms) {
  codes <- as.list(attr(terms, "predvars"))[-1]
  names(codes) <- sub("^`(.*)`", "\\1", rownames(attr(terms, "factors")))
  codes
}

rpart_split <- function(row, fit, codes, children, arg) {
  variable <- rownames(fit$splits)[[row]]
  code <- codes[[variable]]
  if (is.null(code)) {
    stop_boolspec(
      "{.arg {arg}} splits on {.var {variable}}, a column of a matrix. Fit it
       again with that as a column of the data."
    )
  }
  subject <- if (is.symbol(code)) name_text(variable) else variable
  kind <- fit$splits[[row, "ncat"]]
  index <- fit$splits[[row, "index"]]
  split <- list(code = code, threshold = NULL, levels = NULL, to = children)
  if (kind > 1) {
    levels <- attr(fit, "xlevels")[[variable]]
    side <- fit$csplit[index, seq_along(levels)]
    # The side with the first level fails, so that equal splits are one input.
    fails <- side[side != 2][[1]]
    split$levels <- levels[side == 4 - fails]
    split$others <- levels[side == fails]
    split$name <- paste(subject, levels_test(split$levels))
    left_fails <- fails == 1
  } else {
    split$threshold <- index
    is_flag <- attr(fit$terms, "dataClasses")[[variable]] == "logical"
    split$name <- if (is_flag) {
      variable
    } else {
      paste(subject, ">=", format(index, digits = 15, decimal.mark = "."))
    }
    left_fails <- kind < 0
  }
  split$to <- if (left_fails) rev(children) else children
  split
}

levels_test <- function(levels) {
  form <- if (length(levels) == 1) "== %s" else "%%in%% c(%s)"
  sprintf(form, toString(quoted(levels)))
}

split_variable <- function(split, table) {
  x <- term_value(split$code, table, globalenv())
  is_text <- is.factor(x) || is.character(x)
  if (length(x) != table$rows || (is_text && is.null(split$levels))) {
    stop_boolspec(
      "{.var {term_name(split$code)}} of {.arg newdata} must have the type that
       it had in the rpart fit, and one value a row."
    )
  }
  x
}

split_holds <- function(split, x) {
  if (is.null(split$levels)) {
    return(as.double(x) >= split$threshold)
  }
  replace(x %in% split$levels, is.na(x), NA)
}

# Whether the table has the fit's own variables, rather than the inputs.
can_route <- function(routes, table) {
  variables <- lapply(routes, function(route) {
    if (length(route$splits) > 0) all.vars(route$splits[[1]]$code)
  })
  length(routes) > 0 && all(unlist(variables) %in% table$names)
}

route_rows <- function(routes, table) {
  result <- logical(table$rows)
  reached <- vector("list", length(routes))
  reached[[1]] <- seq_len(table$rows)
  for (i in seq_along(routes)) {
    route <- routes[[i]]
    rows <- reached[[i]]
    result[rows] <- route$value
    for (split in route$splits) {
      if (length(rows) == 0) {
        break
      }
      x <- split_variable(split, table)[rows]
      holds <- split_holds(split, x)
      fails <- if (is.null(split$levels)) !holds else x %in% split$others
      sent <- list(rows[which(holds)], rows[which(fails)])
      reached[split$to] <- Map(c, reached[split$to], sent)
      rows <- rows[!(holds | fails) %in% TRUE]
    }
    for (child in route$otherwise) {
      reached[[child]] <- c(reached[[child]], rows)
    }
  }
  result
}
