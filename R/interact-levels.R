# Each column as a factor, for the tests of interaction. These `factors` are:
#   predictors  with special codes made missing
#   columns, width  as an encoder's
#   cuts        a table of `column`, `threshold` and `below`, ascending within a
#               column. A value's level is 1 plus the thresholds under it, and
#               `below` is a level's one value, or NA. A factor's value is its
#               code.
#   levels      each column's number of them, which is 1 if it is of no use
#   before      the number of cuts before each column's own
#   highest     each column's highest value

# A number with more values than this is cut in three.
most_own_levels <- 5

cut_columns <- function(input, encoding) {
  predictors <- input$predictors
  own <- own_thresholds(encoding$cuts, predictors)
  text <- survey_levels(input)
  codes <- column_codes(encoding$special, predictors)
  input$predictors <- set_codes_aside(predictors, codes)$predictors
  scan_with <- function(most) {
    encoding$cuts <- most
    scan_columns(input, encoding, own$column, text$levels)
  }
  is_given <- is.numeric(encoding$cuts)
  scan <- variants_scan(predictors, encoding) %||%
    scan_with(if (is_given) encoding$cuts else most_own_levels - 1)
  is_amount <- !predictors$type %in% level_types
  is_cut <- is_amount & scan$distinct > most_own_levels & !is_given
  is_own <- seq_along(is_amount) %in% own$column
  cuts <- bind_conditions(c(
    list(
      scanned_cuts(scan, predictors, is_amount & !is_cut),
      c(own, list(below = rep(NA_real_, length(own$column))))
    ),
    if (any(is_cut)) list(scanned_cuts(scan_with(2), predictors, is_cut)),
    lapply(which(lengths(text$levels) > 1 & !is_own), function(j) {
      used <- match(text$levels[[j]], levels(predictors$values[[j]]))
      used <- as.double(used[-length(used)])
      list(column = rep(j, length(used)), threshold = used, below = used)
    })
  ))
  sizes <- tabulate(cuts$column, length(is_amount))
  list(
    predictors = input$predictors, width = predictors$width, cuts = cuts,
    columns = new_columns(
      predictors, scan$missing, text$levels, codes,
      whole_from(scan, predictors, codes)
    ),
    levels = sizes + 1L, before = cumsum(sizes) - sizes, highest = scan$highest
  )
}

# What scan_columns() could find in any variants, or NULL for other data. It
# saves a pass over the calls, and a level without rows changes no test.
variants_scan <- function(predictors, encoding) {
  if (is.null(encoding$cuts) && all(variant_predictors(predictors))) {
    lapply(times = length(predictors$name), FUN = rep, list(
      missing = TRUE, distinct = 3L, lowest = 0, highest = 2, is_whole = TRUE,
      cuts = 2L, below = c(0, 1), above = c(1, 2), decimal = c(0, 1)
    ))
  }
}

scanned_cuts <- function(scan, predictors, wanted) {
  column <- rep.int(seq_along(scan$cuts), scan$cuts)
  cuts <- list(
    column = column,
    threshold = thresholds_between(
      scan$below, scan$above, predictors$type[column], scan$decimal
    ),
    below = replace(scan$below, (scan$cuts + 1 < scan$distinct)[column], NA)
  )
  take(cuts, wanted[column])
}

column_cuts <- function(factors, j) {
  take(factors$cuts, factors$before[[j]] + seq_len(factors$levels[[j]] - 1))
}

# For text or a factor, the labels that each level holds.
level_members <- function(factors, j) {
  labels <- factors$columns$levels[[j]]
  codes <- match(labels, levels(factors$predictors$values[[j]]))
  thresholds <- column_cuts(factors, j)$threshold
  level <- findInterval(codes, thresholds, left.open = TRUE) + 1
  unname(split(labels, factor(level, seq_len(factors$levels[[j]]))))
}

level_labels <- function(factors, j) {
  type <- factors$columns$type[[j]]
  if (type %in% level_types) {
    return(vapply(level_members(factors, j), toString, ""))
  }
  if (type == "logical") {
    return(c("FALSE", "TRUE"))
  }
  shown <- function(x) {
    text <- amounts_text(x, rep(j, length(x)), factors$columns)
    sub("^as[.](Date|POSIXct)[(]\"([^\"]*)\".*", "\\2", text)
  }
  cuts <- column_cuts(factors, j)
  if (!anyNA(cuts$below)) {
    return(shown(c(cuts$below, factors$highest[[j]])))
  }
  ends <- shown(cuts$threshold)
  last <- length(ends)
  c(
    paste("<=", ends[[1]]), sprintf("%s to %s", ends[-last], ends[-1]),
    paste(">", ends[[last]])
  )
}

# A fit takes the cube of its terms in time. Past these, one would be too slow
# to interrupt: on a scan's threads, and when refitting.
most_scanned_terms <- 300
most_refitted_terms <- 1200

# What C reads (src/interact/study.h), and the number of `sets`, the `columns`
# among the predictors, the `covariates`, and a quantity's `centre` and `scale`.
new_study <- function(input, factors, order) {
  columns <- which(factors$levels > 1)
  if (length(columns) < order) {
    stop_boolspec(c(
      "Sets of {order} columns need {order} that vary, and the data has
       {length(columns)}.",
      i = "Constant columns and IDs do not count."
    ))
  }
  predictors <- factors$predictors
  predictors$index <- predictors$index[columns]
  study <- list(
    predictors = predictors[intersect(viewed_fields, names(predictors))],
    order = order, levels = factors$levels[columns],
    nominal = predictors$type[columns] == "nominal",
    cuts = factors$cuts$threshold, classes = length(input$outcome$classes),
    y = input$y, counts = if (!is.null(input$counts)) as.double(input$counts),
    sets = choose(length(columns), order), columns = columns,
    covariates = if (!is.null(input$design)) t(input$design) else double()
  )
  check_terms(study, predictors$name[columns])
  if (study$classes == 0) {
    study$centre <- weighted_average(input$y, input)
    study$scale <- max(abs(input$y - study$centre))
    study$y <- (input$y - study$centre) / study$scale
  }
  study
}

# What ffi_columns() reads, and so all that a worker needs.
viewed_fields <- c("values", "index", "rows", "genotypes")

check_terms <- function(study, names) {
  widest <- order(-study$levels)[seq_len(study$order)]
  levels <- study$levels[widest]
  equations <- max(study$classes - 1, 1)
  covariates <- length(study$covariates) / study$predictors$rows
  refitted <- if (covariates > 0) prod(levels) + covariates else 0
  terms <- equations * c(sum(levels), refitted)
  limits <- c(most_scanned_terms, most_refitted_terms)
  if (any(terms > limits)) {
    stop_boolspec(c(
      "The test of {some_of(names[widest])}, with {levels} levels, would take
       {terms[terms > limits][[1]]} terms. The limit is
       {limits[terms > limits][[1]]}.",
      i = "Merge rare levels, or leave out the columns that have most.",
      i = if (equations > 1) {
        "Each class multiplies the terms: merge some, or pick one with
         {.arg positive}."
      }
    ))
  }
}
