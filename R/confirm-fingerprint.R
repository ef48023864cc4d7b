# A few numbers by which the training rows are known again, in any order. For
# each of some columns (`name`), the `key` is the mean of a scrambled value
# times a scrambled outcome. No row can be read back from it.

# The rules' own columns are sure to be in new data. But if they have few
# values, new rows may give the same table by chance, and others tell them
# apart.
most_own_keys <- 6
most_other_keys <- 4
# Sums in another order, and numbers that were written to a file, differ less.
key_tolerance <- 1e-11

new_fingerprint <- function(rules, input) {
  predictors <- input$predictors
  own <- rules$columns$name
  plain <- predictors$name[lengths(predictors$term) == 0]
  name <- c(
    utils::head(own, most_own_keys),
    utils::head(setdiff(plain, own), most_other_keys)
  )
  columns <- lapply(match(name, predictors$name), function(j) {
    predictor_column(predictors, j)
  })
  list(name = name, key = column_keys(columns, input))
}

# `columns` have the rows of the input.
column_keys <- function(columns, input) {
  classes <- input$outcome$classes
  outcome <- 2 + if (is.null(classes)) {
    hashed_values(input$y + (input$event %||% 0) / 3)
  } else {
    hashed_values(match(classes, sort_text(classes)))[input$y]
  }
  shares <- outcome * (input$counts %||% 1) / case_count(input)
  vapply(unname(columns), function(x) sum(shares * hashed_values(x)), 0)
}

# Numbers from -1 to 1. Sines of whole numbers have no whole relation, so tables
# of counts that differ get different sums.
hashed_values <- function(x) {
  if (is.factor(x) || is.character(x)) {
    x <- as_factor(x)
    used <- levels(x)[tabulate(x, nlevels(x)) > 0]
    # Once a level, since sines are slow beside the search of a tall table.
    hashes <- hashed_values(match(levels(x), sort_text(used)))[x]
    return(replace(hashes, is.na(hashes), hashed_values(NA)))
  }
  if (inherits(x, "difftime")) {
    x <- as.double(x, units = "secs")
  }
  x <- bare_numbers(x)
  sin(1 + replace(x, !is.finite(x), -sqrt(2)))
}

# `input` is that of `newdata`, without predictors.
is_fingerprint_of <- function(fingerprint, rules, newdata, input) {
  # Its warnings come when the rules are evaluated.
  own <- suppressWarnings(read_newdata(rules, newdata))
  table <- as_table(newdata, "newdata")
  columns <- lapply(fingerprint$name, function(name) {
    x <- if (name %in% own$name) {
      predictor_column(own, match(name, own$name))
    } else if (name %in% table$names) {
      table_columns(table, name)[[1]]
    }
    if (!is.na(column_type(x))) simple_column(x)[input$kept]
  })
  at <- which(lengths(columns) > 0)
  gaps <- abs(column_keys(columns[at], input) - fingerprint$key[at])
  length(at) > 0 && all(gaps < key_tolerance)
}
