# The families (family.R) of two classes and of more.

binary_family <- function(outcome) {
  positive <- match(outcome$positive, outcome$classes)
  label <- quoted(outcome$positive)
  family <- classes_family(
    outcome,
    links = c("logit", "vote"),
    null_intercept = function(input) null_log_odds(input$y == positive, input),
    measures = function(predicted, input) {
      chance_measures(
        predicted$shares[, positive], predicted$value == positive,
        input$y == positive, row_shares(input)
      )
    },
    heading = paste("Positive class:", label),
    ratio = c(odds = "odds ratio"),
    instructions = function(adding, link) {
      c(
        paste("For a row's total,", adding),
        sprintf(
          "Predict %s if the total is above 0, and otherwise %s.", label,
          quoted(outcome$classes[-positive])
        ),
        sprintf(
          "The probability of %s is 1/(1+exp(-%s)).", label, total_text(link)
        )
      )
    },
    effect = function(link) {
      is_vote <- link$name == "vote"
      paste(if (is_vote) "the vote for" else "the log-odds of", label)
    }
  )
  family$types$response <- function(totals, model, ...) {
    unname(total_probabilities(totals, outcome, model$link)[, positive])
  }
  family
}

multiclass_family <- function(outcome) {
  classes_family(
    outcome,
    links = c("softmax", "vote"),
    total_names = outcome$classes,
    null_intercept = function(input) {
      log(group_sums(row_shares(input), input$y, length(outcome$classes)))
    },
    measures = multiclass_measures,
    instructions = function(adding, link) {
      c(
        paste("For each class's total,", adding),
        "Predict the class with the highest total.",
        sprintf(
          "The probabilities are in proportion to exp(%s).", total_text(link)
        )
      )
    },
    effect = function(link) "the total for the class"
  )
}

classes_family <- function(outcome, ...) {
  as_labels <- function(y) {
    y <- new_factor(match(outcome$classes, outcome$levels)[y], outcome$levels)
    structure(y, class = c(if (isTRUE(outcome$is_ordered)) "ordered", "factor"))
  }
  shares <- function(totals, model, ...) {
    total_probabilities(totals, outcome, model$link)
  }
  new_family(
    ...,
    has_classes = TRUE,
    expected = function(totals, link) {
      list(
        value = total_classes(totals, outcome),
        shares = unname(total_probabilities(totals, outcome, link))
      )
    },
    types = list(
      class = function(totals, ...) as_labels(total_classes(totals, outcome)),
      prob = shares, response = shares,
      link = function(totals, ...) by_total(totals, outcome)
    ),
    columns = function(predicted) {
      each <- lapply(seq_along(outcome$classes), \(k) predicted$shares[, k])
      values <- c(list(as_labels(predicted$value)), each)
      stats::setNames(values, prediction_names(outcome$classes))
    },
    deviance = function(totals, link, input) {
      logs <- log_probabilities(totals, outcome, link$scale)
      -2 * weighted_sum(logs[cbind(seq_along(input$y), input$y)], input)
    },
    as_given = function(input) as_labels(input$y),
    response = wanted_response(paste0(
      "the probabilities of the classes, in a matrix with their names",
      if (outcome$type == "binary") {
        paste(", or just that of", quoted(outcome$positive))
      }
    ), 0, 1),
    observed = function(input) list(observed = as_labels(input$y)),
    chances = function(rows) {
      targets <- search_targets(outcome)
      columns <- prediction_names(outcome$classes)[targets + 1]
      Map(function(class, column) {
        list(rows[[column]], rows$observed == class, rows$weight)
      }, outcome$classes[targets], columns)
    },
    panels = list(roc = roc_panel, calibration = calibration_panel)
  )
}

# The columns of the predicted class and of each class's probability. A class
# that is called "class" must not replace the first.
prediction_names <- function(classes) {
  make.unique(paste0(".pred_", c("class", classes)))
}

total_text <- function(link) {
  paste0(if (link$scale != 1) sprintf("%.3g*", link$scale), "total")
}

# Finite, and yet its probability is exactly 0 or 1.
certain_log_odds <- 800

# `success` is each row's share of successes.
null_log_odds <- function(success, input) {
  odds <- weighted_sum(success, input) / weighted_sum(1 - success, input)
  if (!is.finite(log(odds))) {
    return(sign(log(odds)) * certain_log_odds)
  }
  if (is.null(input$offset)) {
    return(log(odds))
  }
  excess <- function(intercept) {
    weighted_sum(stats::plogis(intercept + input$offset) - success, input)
  }
  limits <- log(odds) - rev(range(input$offset)) + c(-1, 1)
  stats::uniroot(excess, limits, tol = 1e-10)$root
}
