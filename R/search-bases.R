# The argument `bases`, and from it the tabled verdicts (rule-basis.R) that a
# search covers. A user's basis is held as plain data: a list that has, for each
# order from 1, the counts that make it true.

named_bases <- c(rule_bases, "at_least")

# Gives the names of the `bases` in their tie order, and if the user has some of
# their own, the `verdicts` of those.
read_bases <- function(bases, max_order) {
  bases <- without_functions(bases, max_order)
  is_own <- is_own_basis(bases)
  named <- if (is.list(bases)) unlist(bases[!is_own]) else bases
  if (!any(is_own) || !all(is_own)) {
    check_choice(unname(named), named_bases, TRUE, "bases")
  }
  own <- as.list(bases)[is_own]
  if (length(own) > 0) {
    check_basis_names(rlang::names2(own))
  }
  all <- c(intersect(named_bases, named), names(own))
  if (any(is_tabled(all)) && max_order > most_tabled_order) {
    stop_boolspec(c(
      "{.arg max_order} must be at most {most_tabled_order} for the basis
       {some_of(all[is_tabled(all)])}, not {max_order}.",
      i = "Lower it. Only AND, OR and XOR can be searched at higher orders."
    ))
  }
  for (name in names(own)) {
    check_verdicts(own[[name]], name, max_order)
  }
  c(list(bases = all), if (length(own) > 0) list(verdicts = own))
}

is_own_basis <- function(bases) {
  if (is.list(bases)) !vapply(bases, is.character, NA) else FALSE
}

# The same `bases`, fit to be saved or sent to a worker. Where `max_order` is
# not yet a number, they serve any.
without_functions <- function(bases, max_order) {
  if (is.function(bases)) {
    check_basis_names("")
  }
  if (!is.list(bases)) {
    return(bases)
  }
  at <- which(vapply(bases, is.function, NA))
  check_basis_names(rlang::names2(bases)[at])
  orders <- seq_len(most_tabled_order)
  if (is.numeric(max_order) && length(max_order) == 1) {
    orders <- which(orders <= max_order)
  }
  bases[at] <- lapply(at, function(i) {
    lapply(orders, function(of) {
      which(vapply(0:of, ask_basis, NA, of, bases[i])) - 1L
    })
  })
  bases
}

# `basis` is a list of one named function.
ask_basis <- function(true, of, basis) {
  refuse <- function(problem) {
    stop_boolspec(c(
      "In {.arg bases}, {.code {name_text(names(basis))}(true = {true},
       of = {of})} {problem}",
      i = "A basis is a function of how many conditions are true, and of how
           many there are: {.code function(true, of) true == 1}."
    ))
  }
  verdict <- tryCatch(basis[[1]](true, of), error = function(error) {
    refuse(paste("failed:", conditionMessage(error)))
  })
  if (!is.logical(verdict) || length(verdict) != 1 || is.na(verdict)) {
    refuse(
      sprintf("must give one `TRUE` or `FALSE`, not %s.", value_text(verdict))
    )
  }
  verdict[[1]]
}

check_basis_names <- function(names) {
  if (!all(nzchar(names)) || anyDuplicated(names)) {
    stop_boolspec(c(
      "In {.arg bases}, each of your own must have a name of its own, in a
       list.",
      i = "For example, {.code list(\"and\", one = function(true, of)
           true == 1)}."
    ))
  }
  taken <- intersect(names, c(named_bases, names(known_bases)))
  if (length(taken) > 0) {
    stop_boolspec(
      "In {.arg bases}, {some_of(taken)} is the name of a built-in basis. Give
       yours another."
    )
  }
}

check_verdicts <- function(verdicts, name, max_order) {
  if (!are_verdicts(verdicts)) {
    wanted <- "a function of `true` and `of`"
    stop_argument(verdicts, wanted, paste0("bases$", name_text(name)))
  }
  if (length(verdicts) < max_order) {
    stop_boolspec(c(
      "The basis {quoted(name)} was kept only for up to {length(verdicts)}
       condition{?s}, and {.arg max_order} is {max_order}.",
      i = "Give {.arg bases} again: a function is never saved."
    ))
  }
}

are_verdicts <- function(verdicts) {
  rlang::is_bare_list(verdicts) &&
    all(unlist(Map(are_counts, verdicts, seq_along(verdicts))))
}

# A learner's `max_order = Inf` is as high as all its bases go.
highest_order <- function(max_order, bases) {
  is_capped <- identical(max_order, Inf) &&
    (any(is_own_basis(bases)) || is.vector(bases) && "at_least" %in% bases)
  if (is_capped) as.double(most_tabled_order) else max_order
}

# The tables that are true where these are false.
opposite_tables <- function(tables, order) {
  as.integer(2^(order + 1) - 1) - tables
}

# The tables that give the same rules on the negated conditions.
mirrored_tables <- function(tables, order) {
  vapply(tables, \(table) verdict_table(order - table_true_for(table)), 0L)
}

# The `table` of each verdict of a basis, and the two `shorter` ones that it
# becomes when a condition is dropped.
basis_tables <- function(name, order, settings) {
  if (name == "at_least") {
    from <- function(k, of) as.integer(2^(of + 1) - 2^k)
    k <- seq_len(order - 1)[-1]
    shorter <- Map(c, from(k, order - 1), from(k - 1, order - 1))
    return(list(table = from(k, order), shorter = shorter))
  }
  own <- c(list(integer()), settings$verdicts[[name]])
  list(
    table = verdict_table(own[[order + 1]]),
    shorter = list(rep(verdict_table(own[[order]]), 2))
  )
}

# The tables that are constant, or whose rules AND, OR and XOR already give.
covered_tables <- function(order, settings) {
  tables <- vapply(intersect(rule_bases, settings$bases), function(name) {
    verdict_table(known_bases[[name]]$true_for(order))
  }, 0L)
  if (!isFALSE(settings$negations)) {
    tables <- c(tables, mirrored_tables(tables, order))
    # One negation turns a parity into its opposite.
    tables <- c(tables, opposite_tables(tables[names(tables) == "xor"], order))
  }
  if ((settings$direction %||% "both") == "both") {
    tables <- c(tables, opposite_tables(tables, order))
  }
  c(tables, 0L, opposite_tables(0L, order))
}

# The verdict_list of src/search/request.h, with the `basis` that each is
# listed under: the first that has it. NULL if there are only AND, OR and XOR.
searched_verdicts <- function(settings) {
  names <- settings$bases[is_tabled(settings$bases)]
  if (length(names) == 0) {
    return(NULL)
  }
  verdicts <- list(
    table = integer(), shorter = list(), order = integer(), basis = character()
  )
  orders <- seq_len(settings$max_order)
  for (order in orders[orders >= (settings$min_order %||% 1)]) {
    taken <- covered_tables(order, settings)
    for (name in names) {
      own <- basis_tables(name, order, settings)
      own <- take(own, !own$table %in% taken)
      own[c("order", "basis")] <-
        lapply(list(order, name), rep, length(own$table))
      verdicts <- bind_tables(verdicts, own)
      taken <- c(taken, own$table)
    }
  }
  verdicts$shorter <- as.integer(unlist(verdicts$shorter))
  verdicts
}

# The name of the basis that has each table; NA where none does.
tables_basis <- function(table, order, verdicts) {
  at <- match(paste(order, table), paste(verdicts$order, verdicts$table))
  as.character(verdicts$basis)[at]
}

# Rules from C, with the name and the `true_for` in place of each basis's code.
with_named_bases <- function(found, verdicts) {
  table <- found$basis - length(rule_bases) - 1L
  at <- which(table >= 0)
  found$basis <- rule_bases[found$basis]
  found$basis[at] <- tables_basis(table[at], found$order[at], verdicts)
  found$true_for <- vector("list", length(table))
  found$true_for[at] <- lapply(table[at], table_true_for)
  found
}
