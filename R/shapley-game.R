# A user's `f` as a game: a list of
#   inputs     the players' names
#   products   see shapley-products.R; or else
#   values     a truth table, of the inputs `at`
#   payoff     see new_payoff()
#   subject    words for print()
#   surrogate  NULL, or see surrogate-errors.R; then also its box's `ends`, with
#              the sign of the products

# What a game pays is `shift` plus `times` a spectrum's values, which have -1
# for true. `words` say what that is, if not plain numbers.
new_payoff <- function(shift = 0, times = 1, words = character()) {
  list(shift = shift, times = times, words = words)
}

# For values that are -1 for the class of that `label`, or else plain numbers.
class_payoff <- function(label) {
  if (is.null(label)) {
    return(new_payoff())
  }
  new_payoff(0.5, -0.5, paste("Values: 1 for", label, "and 0 otherwise."))
}

# The links of these learners estimate +1 for a class and -1 for the other.
sign_learners <- c("learn_km", "learn_low_degree", "learn_surrogate")

# For a model's link, which `sign` turns towards the `class`.
link_payoff <- function(model, class, sign) {
  is_signs <- identical(model$outcome$classes, c("-1", "1")) &&
    is.null(model$outcome$from_text)
  if (!model$learner %in% sign_learners || is_signs) {
    return(new_payoff(0, sign, link_note(model$link$name, class)))
  }
  new_payoff(0.5, sign / 2, paste(
    "Values: the model's estimate of 1 for", quoted(class), "and 0 otherwise."
  ))
}

read_game <- function(f, ...) {
  if (missing(f)) {
    check_given(...length() == 0, "f")
  } else if (is.function(f) || is_foreign_model(f)) {
    stop_boolspec(c(
      "{.arg f} must be a function of yes/no inputs, not {value_text(f)}.",
      i = "To explain a model's prediction for a row, use {.fn bool_mask}.",
      i = "For an R function of a logical matrix, use {.fn bool_function}."
    ))
  } else if (inherits(f, "fourier_spectrum")) {
    check_dots_empty(...)
    return(spectrum_game(open_saved(f)))
  } else if (inherits(f, "basis_model") && has_only("positive", ...)) {
    return(model_game(open_saved(f), list(...)[["positive"]]))
  } else if (is_function_like(f) && ...length() == 0) {
    return(function_game(as_bool_function(f)))
  }
  spectrum_game(fourier_spectrum(f, ...))
}

is_foreign_model <- function(f) {
  own <- c(names(saved_shapes), "data.frame", "rpart")
  is.list(f) && is.object(f) && !inherits(f, own)
}

has_only <- function(name, ...) {
  all(rlang::names2(rlang::enexprs(...)) == name)
}

spectrum_game <- function(spectrum) {
  check_whole(spectrum, "Shapley values")
  check_players(c(spectrum$dependent, dependent_columns(spectrum$reader)))
  if (is.null(spectrum[["payoff"]])) {
    stop_boolspec(c(
      "The spectrum was saved by boolspec 0.1.0, which did not record whether
       its values are logical.",
      i = "Give what it was made from, or compute it again."
    ))
  }
  game <- spectrum[c("inputs", "payoff", "subject")]
  terms <- spectrum$terms
  if (is.null(terms)) {
    game$values <- product_values(spectrum$dense, spectrum$p)
    return(game)
  }
  p <- spectrum$p[terms$input]
  game$products <- list(
    weight = terms$estimate, order = terms$order, input = terms$input,
    off = sqrt(p / (1 - p)), on = -sqrt((1 - p) / p)
  )
  game
}

check_players <- function(dependent) {
  if (length(dependent) > 0) {
    stop_boolspec(c(
      "Shapley values need each column to be one yes/no input.",
      x = "There is a slope or several conditions on
           {some_of(unique(dependent))}.",
      i = "To explain one prediction of any model, use {.fn bool_mask}.
           {.fn column_importance} ranks a model's columns."
    ))
  }
}

model_game <- function(model, positive) {
  link <- chosen_link(model, positive)
  rules <- model$rules
  literals <- model_literals(rules)
  linear <- rules$conditions$column[rules$conditions$operator == "linear"]
  check_players(
    c(dependent_columns(literals$reader), rules$columns$name[linear])
  )
  players <- model_inputs(model, literals$reader)
  products <- as_products(rules)
  p <- rep(0.5, length(players$at))
  factors <- rule_factors(products$rules, literals, p)
  list(
    inputs = players$inputs, payoff = link$payoff,
    subject = paste("a model of", name_text(model$outcome$name)),
    surrogate = model[["surrogate"]],
    ends = link$sign * model[["surrogate"]]$ends,
    products = list(
      weight = c(
        link$weights[products$source] * products$times,
        link$intercept + sum(link$weights * products$shift)
      ),
      order = tabulate(factors$rule, length(products$source) + 1),
      input = players$at[factors$input],
      off = factors$constant + factors$slope,
      on = factors$constant - factors$slope
    )
  )
}

# Only the inputs that the function reads need a truth table, and one gate none.
function_game <- function(f) {
  game <- list(inputs = f$inputs, subject = "a function")
  game$products <- gate_products(f)
  if (!is.null(game$products)) {
    return(c(game, list(payoff = class_payoff("TRUE"))))
  }
  own <- own_function(f)
  own <- over_inputs(own, intersect(f$inputs, own$inputs))
  check_dense(
    length(own$inputs),
    "{.code shapley_values(learn_surrogate(f))} estimates them from queries."
  )
  table <- truth_table(own)
  c(game, list(
    values = table$values, at = match(own$inputs, f$inputs),
    payoff = class_payoff(if (table$is_logical) "TRUE")
  ))
}

# An AND, OR or XOR of different inputs, with -1 for true; else NULL.
gate_products <- function(f) {
  if (f$kind != "formula" || length(f$program$kind) > 1) {
    return(NULL)
  }
  literals <- f$program$operand
  basis <- known_bases[[names(gate_codes)[[f$program$kind]]]]
  if (!is.null(basis) && !anyDuplicated(abs(literals))) {
    ends <- c(basis$off, basis$on)
    list(
      weight = c(-2 * basis$times, 1 - 2 * basis$shift),
      order = c(length(literals), 0L), input = abs(literals),
      off = ends[1 + (literals < 0)], on = ends[1 + (literals > 0)]
    )
  }
}

# See shapley-products.R. They are of the game's values, before its payoff.
game_indices <- function(game, largest, index) {
  if (!is.null(game$products)) {
    return(products_indices(game$products, largest, index))
  }
  at <- game[["at"]] %||% seq_along(game$inputs)
  lapply(table_indices(game$values, largest, index), function(found) {
    found$sets[] <- at[found$sets]
    found
  })
}

# What it pays with no input true, and with all.
game_ends <- function(game) {
  products <- game$products
  ends <- if (!is.null(game$surrogate)) {
    game$ends
  } else if (is.null(products)) {
    game$values[c(1, length(game$values))]
  } else {
    vapply(products[c("off", "on")], function(x) {
      sum(products$weight * vapply(split_runs(x, products$order), prod, 0))
    }, 0)
  }
  unname(game$payoff$shift + game$payoff$times * ends)
}
