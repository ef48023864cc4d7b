# The spectrum of a model's link, from its rules. Each rule is a constant plus
# multiples of products with one factor an input, and such a product expands
# term by term.

most_expansions <- 2^28

model_spectrum <- function(model, p, threshold, positive) {
  model <- open_saved(model)
  link <- chosen_link(model, positive)
  rules <- model$rules
  literals <- model_literals(rules)
  check_multilinear(rules, literals)
  own <- model_inputs(model, literals$reader)
  p <- check_p(p, own$inputs)
  terms <- expand_rules(rules, literals, link, p[own$at])
  terms$input <- own$at[terms$input]
  caution <- shared_column_caution(literals$reader)
  new_spectrum(
    list(terms = terms), own$inputs, p, own$reader, 0, threshold,
    paste("a model of", name_text(model$outcome$name)), c(link$note, caution),
    by_position = is.numeric(model[["inputs"]]),
    dependent = dependent_columns(literals$reader), payoff = link$payoff
  )
}

# The `inputs`, their `reader`, and the place `at` which each of the given
# reader's stands. A model of a function has its inputs, the unused ones too.
model_inputs <- function(model, reader) {
  used <- reader_names(reader)
  if (is.null(model[["inputs"]])) {
    return(list(inputs = used, reader = reader, at = seq_along(used)))
  }
  inputs <- input_names(model$inputs)
  at <- match(used, inputs)
  require_sound(!is.unsorted(at, strictly = TRUE) & !anyNA(at), "inputs")
  list(inputs = inputs, reader = NULL, at = at)
}

# A ramp is the chance that an input is true, and the spectrum is linear in each
# such chance. A number has no such reading, and neither has a ramp's square.
check_multilinear <- function(rules, literals) {
  operator <- rules$conditions$operator[rules$condition]
  rule <- rule_owners(rules)
  is_repeated <- duplicated(paste(rule, literals$input[rules$condition]))
  wrong <- rule[operator == "linear" | (operator == "ramp" & is_repeated)]
  if (length(wrong) > 0) {
    stop_boolspec(c(
      "The model has no spectrum, because {.code {rules_text(rules)[wrong[1]]}}
       is not a function of yes/no inputs.",
      i = "Keep a ramp in place of a plain number, and no ramp times itself. Or
           see {.fn column_importance} for what moves the link."
    ))
  }
}

expand_rules <- function(rules, literals, link, p) {
  products <- as_products(rules)
  weights <- link$weights[products$source] * products$times
  constants <- c(link$intercept, link$weights * products$shift)
  factors <- rule_factors(products$rules, literals, p)
  count <- length(weights)
  branching <- tabulate(factors$rule[factors$constant != 0], count)
  fits <- sum(2^branching) <= most_expansions && all(2^branching <= most_terms)
  terms <- if (fits) {
    .Call(ffi_spectrum_expand, c(factors, list(
      order = c(tabulate(factors$rule, count), integer(length(constants))),
      weight = unname(c(weights, constants)),
      inputs = length(p), most = most_terms
    )))
  }
  if (is.null(terms)) {
    stop_boolspec(c(
      "The model's rules expand into too many terms: the largest alone has
       2^{max(branching)}, and the limit is {big_number(most_terms)} in all.",
      i = "A parity is a single term only at {.code p = 0.5}, and a product only
           at its own {.arg p}. For ANDs and ORs, lower {.arg max_order}."
    ), class = "boolspec_too_many")
  }
  terms
}

# The `intercept` and `weights` of the link that is wanted, its `note` and its
# `payoff`.
chosen_link <- function(model, positive) {
  outcome <- model$outcome
  total <- sign <- 1
  family <- outcome_family(outcome)
  if (!family$has_classes) {
    check_data_only(c(positive = !is.null(positive)))
    note <- paste0(
      "Values: ",
      if (outcome$type == "numeric") {
        "the model's predictions"
      } else {
        family$effect(model$link)
      },
      if (!is.null(outcome$offset)) ", without the offset", "."
    )
    payoff <- new_payoff(words = note)
  } else {
    class <- chosen_class(outcome, positive %||% higher_class(outcome))
    note <- link_note(model$link$name, class)
    if (outcome$type == "multiclass") {
      total <- match(class, outcome$classes)
    } else if (class != outcome$positive) {
      sign <- -1
    }
    paid <- if (is.null(positive)) outcome$positive else class
    payoff <- link_payoff(model, paid, if (paid == class) 1 else -1)
  }
  list(
    sign = sign, intercept = sign * model$intercept[[total]],
    weights = sign * model$coefficients[, total], note = note, payoff = payoff
  )
}

# Of two classes, the one with the higher value in a spectrum of the data: there
# numbers are taken as they are, and otherwise the positive class is -1.
higher_class <- function(outcome) {
  if (outcome$type != "binary") {
    return(NULL)
  }
  is_number <- are_number_classes(outcome$classes) && is.null(outcome$from_text)
  if (is_number) "1" else setdiff(outcome$classes, outcome$positive)
}

are_number_classes <- function(classes) {
  identical(classes, c("0", "1")) || identical(classes, c("-1", "1"))
}

chosen_class <- function(outcome, positive) {
  if (is.null(positive)) {
    stop_boolspec(
      "The model has a link for each class. Name one with {.arg positive}:
       {some_of(outcome$classes)}."
    )
  }
  label <- if (is.atomic(positive)) as.character(positive) else positive
  check_choice(label, outcome$classes, arg = "positive")
}

link_note <- function(name, class) {
  paste0(
    "Values: the model's link", if (name == "logit") " in log-odds",
    ", signed to be higher for ", quoted(class), "."
  )
}

# The columns that several inputs read, even through a formula's terms, and
# those of ramps.
dependent_columns <- function(reader) {
  columns <- reader$columns
  read <- lapply(reader$conditions$column, function(j) {
    unique(columns$term[[j]]$inputs %||% columns$name[[j]])
  })
  all <- as.character(unlist(read))
  ramps <- unlist(read[reader$conditions$operator == "ramp"])
  unique(c(all[duplicated(all)], ramps))
}

shared_column_caution <- function(reader) {
  column <- reader$conditions$column
  shared <- reader$columns$name[unique(column[duplicated(column)])]
  if (length(shared) > 0) {
    paste(
      "The conditions on", some_of(shared), "count as independent inputs,",
      "though conditions on one column are not."
    )
  }
}

# A condition and its negation are one input. Gives the inputs' `reader`, and
# for each condition its `input` and whether it is `negated`.
model_literals <- function(rules) {
  conditions <- rules$conditions
  conditions$p <- NULL
  column <- conditions$column
  # Equal to the lowest whole number is the opposite of above it.
  is_lowest <- conditions$threshold == rules$columns$whole_from[column]
  conditions$operator[which(conditions$operator == "==" & is_lowest)] <- "<="
  has_missing <- has_gaps(conditions, rules$columns)
  levels <- rules$columns$levels[column]
  # Of two levels, not the one is the other.
  is_pair <- conditions$operator == "!=" & lengths(levels) == 2 & !has_missing
  others <- Map(setdiff, levels[is_pair], conditions$labels[is_pair])
  at <- which(is_pair)[lengths(others) == 1]
  conditions$labels[at] <- others[lengths(others) == 1]
  conditions$operator[at] <- "=="
  is_range <- rules$columns$type[column] == "ordered"
  conditions$operator[conditions$operator == "==" & is_range] <- "%in%"
  operator <- conditions$operator
  conditions$opposite <- vector("list", length(column))
  # A set with the first level, or with the missing values, is the negation of
  # the other levels.
  sets <- operator == "%in%" | (operator == "==" & lengths(levels) == 2)
  has_first <- function(i) levels[[i]][[1]] %in% conditions$labels[[i]]
  turned <- c(
    Filter(has_first, which(sets & !has_missing & lengths(levels) > 0)),
    which(operator == "%in%" & has_missing & conditions$if_missing)
  )
  conditions$opposite[turned] <-
    Map(setdiff, levels[turned], conditions$labels[turned])
  negated <- lengths(conditions$opposite) > 0 | operator != "%in%" & ifelse(
    has_missing, conditions$if_missing != operator %in% c("is.na", "!is.na"),
    operator %in% c("false", "<=", "<", "!=") |
      (operator == "ramp" & conditions$to < conditions$threshold)
  )
  conditions <- reverse_conditions(conditions, which(negated))
  # A set whose other levels are not on record stays as it is.
  is_stuck <- operator == "%in%" & !negated & has_missing
  conditions$if_missing <- conditions$operator == "is.na" |
    (is_stuck & conditions$if_missing)

  conditions <- with_set_operators(conditions)
  text <- paste(column, conditions_text(conditions, rules$columns))
  sorted <- order(column, conditions$threshold, text, method = "radix")
  kept <- sorted[!duplicated(text[sorted])]
  list(
    reader = new_reader(take(conditions, kept), rules$columns, rules$width),
    input = match(text, text[kept]), negated = negated
  )
}

# For each `rule` and `input` of it, the factor as `constant` + `slope` times
# the input's basis function.
rule_factors <- function(rules, literals, p) {
  rule <- rule_owners(rules)
  input <- literals$input[rules$condition]
  ends <- factor_ends(rules)
  values <- cbind(ends$off, ends$on)
  negated <- literals$negated[rules$condition]
  values[negated, ] <- values[negated, 2:1]

  key <- rule * as.double(length(p)) + input
  first <- match(key, key)
  kept <- first == seq_along(key)
  for (i in which(!kept)) {
    values[first[[i]], ] <- values[first[[i]], ] * values[i, ]
  }
  chance <- p[input]
  parts <- values * cbind(1 - chance, chance)
  constant <- parts[, 1] + parts[, 2]
  constant[abs(constant) <= rounding_noise(abs(parts[, 1]))] <- 0
  slope <- sqrt(chance * (1 - chance)) * (values[, 1] - values[, 2])
  take(list(
    rule = rule, input = input, constant = constant, slope = slope
  ), kept)
}
