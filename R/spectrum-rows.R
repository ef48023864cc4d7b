# A data set as a spectrum reads it: `reader` and `packed` for the inputs, `y`
# as numbers, `weights`, the `payoff`, and the words of `subject` and `notes`.

spectrum_rows <- function(given, roles, positive, encoding) {
  check_no_extras(given$rest)
  check_class(encoding, "bool_encoding", "bool_encoding")
  input <- new_input(given, roles, positive, read = signed_outcome)
  encoder <- spectrum_encoder(input, encoding)
  outcome <- input$outcome
  coding <- if (is.null(outcome$positive)) {
    "taken as it is"
  } else {
    sprintf("-1 for %s and +1 otherwise", quoted(outcome$positive))
  }
  list(
    reader = new_reader(encoder$conditions, encoder$columns, encoder$width),
    packed = pack_input(encoder, input),
    y = input$y, weights = input$weights %||% rep(1, input$rows),
    payoff = class_payoff(if (!is.null(outcome$positive)) {
      quoted(outcome$positive)
    }),
    subject = paste(
      name_text(outcome$name), "on",
      rows_text(input_size(input))
    ),
    notes = c(
      sprintf("Values: %s is %s.", name_text(outcome$name), coding),
      encoder$remarks
    )
  )
}

# Unlike read_outcome(), it leaves 0 and 1 as numbers, and allows a constant.
signed_outcome <- function(y, name, positive) {
  if (is.null(positive) && !is.factor(y) && all(is.finite(y))) {
    return(list(outcome = list(name = name), y = as.double(y)))
  }
  if (is.null(positive) && nlevels(y) == 2) {
    outcome <- list(name = name, positive = levels(y)[[2]])
    return(list(outcome = outcome, y = 3 - 2 * as.integer(y)))
  }
  read <- read_outcome(y, name, NULL)
  if (read$outcome$type == "multiclass") {
    stop_boolspec(c(
      "The outcome {.var {name}} has more than two classes, and a spectrum needs
       two, or numbers.",
      i = "Take one class against the rest, as in
           {.code {name} == {quoted(read$outcome$classes[[1]])}}."
    ))
  }
  positive <- positive_class(positive, read$outcome)
  signs <- 1 - 2 * (read$outcome$classes == positive)
  list(outcome = list(name = name, positive = positive), y = signs[read$y])
}

# A yes/no column stays an input even if it is constant or repeats another one,
# so that the place of a coefficient does not depend on the rows.
spectrum_encoder <- function(input, encoding) {
  predictors <- input$predictors
  is_own <- vapply(seq_along(predictors$name), is_yes_no, NA, predictors)
  if (all(is_own) && is.null(encoding$cuts)) {
    levels <- vector("list", length(is_own))
    at <- which(predictors$type %in% level_types)
    levels[at] <- lapply(predictors$values[at], base::levels)
    columns <- new_columns(predictors, logical(length(is_own)), levels)
    return(list(
      conditions = yes_no_conditions(which(is_own), predictors),
      columns = columns, width = predictors$width
    ))
  }
  encoder <- fit_encoder(input, encoding)
  unused <- !seq_along(is_own) %in% encoder$conditions$column
  own <- yes_no_conditions(which(is_own & unused), predictors)
  encoder$conditions <- bind_conditions(list(encoder$conditions, own))
  left <- predictors$name[unused & !is_own]
  if (length(left) > 0) {
    encoder$remarks <- sprintf("No input comes from %s.", some_of(left))
  }
  encoder
}

is_yes_no <- function(j, predictors) {
  x <- predictor_column(predictors, j)
  !anyNA(x) && switch(predictors$type[[j]],
    logical = TRUE,
    number = all(x == 0 | x == 1),
    nlevels(x) == 2
  )
}

yes_no_conditions <- function(columns, predictors) {
  type <- predictors$type[columns]
  operator <- c("true", ">")[(type == "number") + 1]
  conditions <- new_conditions(columns, operator, 0)
  for (i in which(type %in% level_types)) {
    conditions$operator[[i]] <- "=="
    conditions$threshold[[i]] <- NA
    conditions$labels[[i]] <- levels(predictors$values[[columns[[i]]]])[[2]]
  }
  conditions
}

# For each row, the sum of `weights` over its true inputs.
input_sums <- function(packed, weights) {
  inputs <- seq_along(weights)
  ones <- rep(1, length(inputs))
  request <- rules_request(packed, rep("and", length(inputs)), ones, inputs)
  request$weights <- as.matrix(weights)
  as.vector(.Call(ffi_rules_sum, request))
}
