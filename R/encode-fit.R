# Fits an encoder: a list of `format_version`, `width`, `columns` and
# `conditions` as in a rule set (see rule-table.R), and `notes` (see
# encode-notes.R). Its columns are all of the predictors, used or not. Its
# conditions also have `opposite`: the other levels, where the negation is
# better written as a set of its own.

fit_encoder <- function(input, encoding) {
  check_class(encoding, "bool_encoding", "bool_encoding")
  predictors <- input$predictors
  own <- own_thresholds(encoding$cuts, predictors)
  text <- survey_levels(input)
  codes <- column_codes(encoding$special, predictors)
  special <- set_codes_aside(predictors, codes)
  input$predictors <- special$predictors
  scan <- scan_columns(input, encoding, own$column, text$levels)
  usable <- scan$twin == 0L & !text$is_id
  varies <- replace(scan$distinct > 0L, special$conditions$column, TRUE)
  marked <- scan$twin == 0L & scan$missing & varies &
    encoding$missing == "condition"
  has_missing <- replace(scan$missing, special$no_missing, FALSE)

  cuts <- choose_thresholds(scan, own, predictors, usable)
  conditions <- bind_conditions(c(
    threshold_conditions(cuts, predictors, marked),
    heterozygote_conditions(cuts, scan, predictors, marked),
    lapply(which(usable & predictors$type == "nominal"), function(j) {
      level_conditions(
        j, levels(predictors$values[[j]]), text$levels[[j]], scan$missing[[j]],
        encoding$nominal
      )
    }),
    lapply(which(text$is_id), \(j) common_conditions(j, text$common[[j]])),
    list(
      special$conditions,
      new_conditions(which(marked & has_missing), "is.na", if_missing = TRUE)
    )
  ))

  notes <- new_notes(predictors$name, conditions$column, scan, text)
  if (length(conditions$column) == 0) {
    stop_boolspec(c(
      "No column gives a condition, so there are no rules to find.",
      i = "{paste(describe_unused(notes), collapse = ' ')}"
    ), class = "boolspec_no_conditions")
  }
  encoder <- list(
    format_version = current_format, width = predictors$width,
    columns = new_columns(
      predictors, has_missing, text$levels, codes,
      whole_from(scan, predictors, codes)
    ),
    conditions = conditions, notes = notes
  )
  class(encoder) <- "bool_encoder"
  encoder
}

scan_columns <- function(input, encoding, own, seen) {
  predictors <- input$predictors
  type <- predictors$type
  count <- if (is.numeric(encoding$cuts)) encoding$cuts else default_cuts
  most <- rep(as.integer(count), length(type))
  most[c(which(type == "nominal"), own)] <- 0L

  group <- column_groups(predictors, seen)
  # Text is compared by its labels, whatever order its levels are in.
  shared <- group %in% group[duplicated(group)]
  for (j in which(type == "nominal" & shared)) {
    x <- predictors$values[[j]]
    codes <- match(levels(x), seen[[group[[j]]]])
    if (!identical(codes, seq_along(codes))) {
      predictors$values[[j]] <- codes[x]
    }
  }
  # Columns with cuts or codes of their own are the same as no other.
  apart <- c(own, match(names(encoding$special), predictors$name))
  group[apart] <- -apart

  # A variant has both of its thresholds, unless the user allows only one.
  by_entropy <- encoding$numeric == "entropy" &
    (!variant_predictors(predictors) | most == 1)
  y <- if (any(by_entropy)) entropy_outcome(input)
  .Call(ffi_scan_columns, list(
    predictors = predictors, most = most, group = group,
    by_entropy = by_entropy,
    weights = input$weights, y = y, may_exceed = !is.numeric(encoding$cuts)
  ))
}

# Columns can be the same only within a group: 0 for plain numbers and logical
# values, and else the first column of that type with those levels or units.
column_groups <- function(predictors, seen) {
  type <- predictors$type
  group <- integer(length(type))
  coded <- which(!type %in% c("logical", "number"))
  meaning <- vapply(coded, function(j) {
    labels <- switch(type[[j]],
      # An ID has no levels on record, and is in no other column's group.
      nominal = if (is.null(seen[[j]])) j else quoted(sort_text(seen[[j]])),
      ordered = quoted(levels(predictors$values[[j]])),
      difftime = predictors$unit[[j]]
    )
    paste(c(type[[j]], labels), collapse = " ")
  }, "")
  group[coded] <- coded[match(meaning, meaning)]
  group
}

entropy_outcome <- function(input) {
  y <- input$y
  if (is.null(y)) {
    stop_boolspec(c(
      "Thresholds by entropy need an outcome.",
      i = "Give {.arg y}, or use {.code numeric = \"quantile\"}."
    ))
  }
  if (!is.double(y)) {
    return(y)
  }
  # A large mean would drown the differences between sums of squares, and at an
  # extreme scale they would overflow or vanish. A power of two rounds nothing.
  y <- y - min(y) / 2 - max(y) / 2
  y / 2^floor(log2(max(abs(y), .Machine$double.xmin)))
}

new_conditions <- function(column, operator, threshold = NA_real_,
                           labels = list(NULL), opposite = list(NULL),
                           if_missing = FALSE, to = NA_real_) {
  count <- length(column)
  list(
    column = column, operator = rep_len(operator, count),
    threshold = rep_len(threshold, count), labels = rep_len(labels, count),
    if_missing = rep_len(if_missing, count),
    opposite = rep_len(opposite, count), to = rep_len(to, count)
  )
}

# Joins tables of conditions, and groups them by column in a stable order.
bind_conditions <- function(tables) {
  joined <- stack_tables(tables)
  if (is.unsorted(joined$column)) {
    joined <- take(joined, order(joined$column))
  }
  joined
}
