#' Read a cross-validation
#'
#' Methods for the result of [cross_validate()].
#'
#' # Measures
#'
#' Each is taken on a fold's test rows, and is weighted if they have weights.
#'
#' * `accuracy`: the share whose predicted class is right.
#' * `auc`: the chance that a row of the positive class gets a higher
#'   probability of it than a row of the other class, with ties counted as half.
#'   With more classes, the plain mean of that for each class in the fold
#'   against the rest. It is `NA` for a fold of one class.
#' * `brier`: the mean squared error of the positive class's probability, from 0
#'   (best) to 1. With more classes, the sum of that over all the classes, from
#'   0 to 2.
#' * `rmse`: for a quantity, the root of the mean squared error.
#' * `deviance`: for counts, the Poisson deviance divided by the number of rows.
#' * `concordance`: for survival, Harrell's: of the pairs of rows in which one
#'   is known to have had its event first, the share in which that row has the
#'   higher link, with ties counted as half. It is `NA` without such a pair.
#'
#' Successes and failures have the measures of two classes, over their trials.
#'
#' Folds share training rows, so the standard deviation among them does not give
#' a standard error of their mean. [compare_validations()] allows for that.
#'
#' @param x,object The result of [cross_validate()].
#' @param ... Must be empty for `summary()` and `augment()`;
#'   otherwise ignored.
#' @return `tidy()` gives a data frame with one row a fold: `repetition`,
#'   `fold`, `rows` (how many were tested), the measures, `rules` (in its model;
#'   `NA` for another package's) and `seconds` (to fit and predict).
#'
#'   `glance()` gives one row of the means of the measures, `rules` and
#'   `seconds`.
#'
#'   `augment()` gives the out-of-fold predictions, with one row for each test
#'   row of each fold: `repetition`, `fold`, `row` (in your data), `observed`,
#'   `weight`, and `.pred_class` with a `.pred_<class>` for each class, or
#'   `.pred`. These are the names that yardstick uses. For successes and
#'   failures, `observed` is the share of successes in the row's `trials`. For
#'   survival it is the time, beside `event`; `.pred` is the link, and `risk` is
#'   that less its mean in the fold's training rows, which folds can share.
#'
#'   `print()` shows the means and standard deviations, the leading score first,
#'   beside those of a model without rules. It returns `x` invisibly.
#'
#'   `summary()` gives an object that also prints their ranges, the measures of
#'   all predictions `pooled`, and for classes the `confusion` table of observed
#'   against predicted, summed over the repetitions.
#' @examples
#' set.seed(1)
#' result <- cross_validate(am ~ wt + qsec, mtcars,
#'   learner = learn_low_degree, folds = 4
#' )
#' summary(result)
#' tidy(result)
#' glance(result)
#' head(augment(result))
#' @name basis_validation
NULL

#' @rdname basis_validation
#' @export
tidy.basis_validation <- function(x, ...) {
  refuse_newdata(...)
  x <- open_saved(x)
  x$folds
}

#' @rdname basis_validation
#' @export
glance.basis_validation <- function(x, ...) {
  refuse_newdata(...)
  x <- open_saved(x)
  list2DF(as.list(fold_statistics(x)[, "mean"]))
}

#' @rdname basis_validation
#' @export
augment.basis_validation <- function(x, ...) {
  check_dots_empty(...)
  open_saved(x)$predictions
}

#' @rdname basis_validation
#' @export
print.basis_validation <- function(x, ...) {
  x <- open_saved(x)
  statistics <- fold_statistics(x)
  is_detail <- colnames(statistics) %in% c("min", "max", "pooled")
  print_validation(x, statistics[, !is_detail])
  invisible(x)
}

#' @rdname basis_validation
#' @export
summary.basis_validation <- function(object, ...) {
  check_dots_empty(...)
  object <- open_saved(object)
  structure(
    list(
      validation = object, measures = fold_statistics(object),
      confusion = confusion_table(object)
    ),
    class = "summary.basis_validation"
  )
}

#' @rdname basis_validation
#' @export
print.summary.basis_validation <- function(x, ...) {
  validation <- open_saved(x$validation)
  print_validation(validation, x$measures)
  print_legend(c(pooled = "the measure of all the folds' predictions at once"))
  if (!is.null(x$confusion)) {
    print_text("")
    print(x$confusion, digits = 3)
  }
  invisible(x)
}

# A matrix with one row a measure.
fold_statistics <- function(x) {
  names <- c(names(x$pooled), "rules", "seconds")
  statistics <- vapply(x$folds[names], function(values) {
    values <- if (all(is.na(values))) NA_real_ else values[!is.na(values)]
    c(
      mean = mean(values), sd = stats::sd(values), min = min(values),
      max = max(values)
    )
  }, double(4))
  cbind(
    t(statistics),
    pooled = unname(x$pooled[names]), "no rules" = unname(x$baseline[names])
  )
}

confusion_table <- function(x) {
  if (outcome_family(x$outcome)$has_classes) {
    rows <- x$predictions
    classes <- list(observed = rows$observed, predicted = rows$.pred_class)
    classes <- lapply(classes, factor, x$outcome$classes)
    as.table(tapply(rows$weight, classes, sum, default = 0))
  }
}

print_validation <- function(x, statistics) {
  outcome <- x$outcome
  repeats <- max(x$folds$repetition)
  print_text(
    sprintf(
      "Cross-validation of %s for %s on %s: %s%s",
      if (is.null(x$learner)) "no rules" else paste0(x$learner, "()"),
      encodeString(outcome$name), rows_text(x),
      count_text(nrow(x$folds) / repeats, "fold"),
      if (repeats > 1) paste(",", repeats, "times") else ""
    ),
    outcome_family(outcome)$heading, ""
  )
  if (anyNA(x$folds$rules)) {
    statistics <- statistics[rownames(statistics) != "rules", ]
  }
  cells <- vapply(rownames(statistics), function(name) {
    measure_text(statistics[name, ], name)
  }, character(ncol(statistics)))
  rownames(cells) <- colnames(statistics)
  lines <- aligned_lines(asplit(cells, 1))
  writeLines(c(paste0(format(c("", rownames(statistics))), "  ", lines), ""))
  print_legend(c(
    sd = "the standard deviation among the folds",
    "no rules" = if (!is.null(x$baseline)) {
      "the mean for a model without rules, on the same folds"
    },
    measure_meanings(names(x$pooled))
  ))
  lacking <- colSums(is.na(x$folds[names(x$pooled)]))
  lacking <- lacking[lacking > 0]
  print_text(
    sprintf(
      "No %s for %s whose outcomes do not differ.", names(lacking),
      vapply(lacking, count_text, "", "fold")
    ),
    if (!all(x$exact)) {
      sprintf(
        "Not exact: a search stopped early in %s.",
        count_text(sum(!x$exact), "fold")
      )
    }
  )
}
