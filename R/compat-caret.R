#' A rule model for caret
#'
#' The `method` with which `caret::train()` fits [learn_sparse()], for
#' classification and regression. It tunes `max_rules` and `max_order`; with
#' `tuneLength = 1` they are the learner's defaults. Other arguments of
#' `train()`, such as `ramps`, `family` and `penalty`, go to the learner. Its
#' `weights` say how much each row matters, even if they are whole. For `counts`
#' or `groups`, name a column of `x` in quotes. The result's `finalModel` is a
#' [basis_model].
#'
#' Give `train()` its data as `x` and `y`: with a formula it makes dummies of
#' factors and refuses missing values, neither of which the rules need.
#'
#' caret takes the *first* level as the event, while the model's coefficients
#' describe the *second*. The predictions are right either way. To make the two
#' agree, pass the first level to `train()` as `positive`.
#'
#' @return A list that describes the model to caret.
#' @seealso [basis_rules()], for tidymodels.
#' @examplesIf rlang::is_installed("caret")
#' \donttest{
#' set.seed(1)
#' trained <- caret::train(
#'   mtcars[-1], mtcars$mpg,
#'   method = caret_basis_rules(),
#'   tuneGrid = data.frame(max_rules = c(2, 5), max_order = 2),
#'   trControl = caret::trainControl("cv", number = 2)
#' )
#' trained$finalModel
#' }
#' @export
caret_basis_rules <- function() {
  list(
    label = "Sparse Boolean Rules", library = "boolspec",
    type = c("Classification", "Regression"),
    parameters = data.frame(
      parameter = c("max_rules", "max_order"), class = "numeric",
      label = c("Most Rules", "Most Conditions in a Rule")
    ),
    grid = caret_grid, loop = NULL, fit = caret_fit, predict = caret_predict,
    prob = caret_prob, varImp = caret_importance,
    predictors = function(x, ...) column_importance(x)$column,
    levels = function(x, ...) x$outcome$levels,
    sort = function(x) x[order(x$max_rules, x$max_order), , drop = FALSE],
    tags = c(
      "Rule-Based Model", "Implicit Feature Selection", "Accepts Case Weights",
      "Handle Missing Predictor Data"
    )
  )
}

caret_grid <- function(x, y, len = 3, search = "grid") {
  if (search == "random") {
    return(unique(data.frame(
      max_rules = sample(2:50, len, replace = TRUE),
      max_order = sample(3, len, replace = TRUE)
    )))
  }
  sizes <- round(exp(seq(log(50), log(5), length.out = len)))
  expand.grid(
    max_rules = sort(unique(sizes)), max_order = utils::tail(1:3, len),
    KEEP.OUT.ATTRS = FALSE
  )
}

# caret passes these functions' arguments by name.
# nolint start: object_name.
caret_fit <- function(x, y, wts, param, lev, last, classProbs, ...) {
  tuned <- intersect(names(list(...)), names(param))
  if (length(tuned) > 0) {
    stop_boolspec(
      "{.arg {tuned[[1]]}} is tuned, so give it in {.arg tuneGrid}."
    )
  }
  # As shares, so that whole ones are not refused.
  shares <- if (are_whole(wts)) wts / sum(wts) else wts
  model <- learn_sparse(
    x, y, ...,
    max_rules = param$max_rules, max_order = param$max_order, weights = shares
  )
  # A resample may lack the table's missing values, and one NA among its
  # predictions would void caret's score.
  attr(model, "missing") <- if (!missing(last) && isFALSE(last)) "false"
  model
}

caret_predict <- function(modelFit, newdata, submodels = NULL) {
  if (modelFit$problemType == "Classification") {
    return(caret_values(modelFit, newdata, "class"))
  }
  expected_quantity(caret_values(modelFit, newdata, "response"), modelFit)
}

caret_prob <- function(modelFit, newdata, submodels = NULL) {
  level_probabilities(caret_values(modelFit, newdata, "prob"), modelFit)
}
# nolint end

caret_values <- function(model, newdata, type) {
  predict(model, newdata, type, missing = attr(model, "missing") %||% "unknown")
}

# caret scales the least important column to 0, so unused ones must be listed.
caret_importance <- function(object, ...) {
  used <- column_importance(object)
  columns <- object$rules$columns
  # A term such as log(x) gives its share to the columns that it reads.
  inputs <- lapply(used$column, function(name) {
    columns$term[[match(name, columns$name)]]$inputs %||% name
  })
  shares <- rep(used$importance / lengths(inputs), lengths(inputs))
  share_of <- function(name) sum(shares[unlist(inputs) == name])
  data.frame(Overall = vapply(object$xNames, share_of, 0))
}
