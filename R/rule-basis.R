# What each basis means. A rule is conditions and a verdict on how many of them
# are true, or else the product of their values.
#   joint     what stands between its conditions in R code
#   call      the function around two or more of them, or ""
#   empty     its code when it has none
#   true_for  from its order, the numbers of true conditions that make it true;
#             NULL if its value is a number
# Its value is also `shift` plus `times` a product with a factor for each
# condition: `off` where that is false, `on` where true, and in between for a
# number. Spectra and explanations work from this form.
#
# A rule of any other basis is "tabled": it has its own `true_for`, and its
# basis is only a name. It is no product, but a sum of them (rule-expand.R).

new_basis <- function(joint, empty, true_for = function(order) NULL, call = "",
                      shift = 0, times = 1, off = 0, on = 1) {
  as.list(environment())
}

known_bases <- list(
  and = new_basis(" & ", "TRUE", function(order) order),
  or = new_basis(
    " | ", "FALSE", seq_len,
    shift = 1, times = -1, off = 1, on = 0
  ),
  xor = new_basis(
    ", ", "FALSE", function(order) which(seq_len(order) %% 2L == 1L),
    call = "parity", shift = 0.5, times = -0.5, off = 1, on = -1
  ),
  # Its factors depend on each condition's `p`: see factor_ends().
  product = new_basis(" * ", "1"),
  ramp = new_basis(" * ", "1"),
  linear = new_basis(" * ", "1")
)

tabled_basis <- new_basis(
  ", ", NA_character_,
  call = "n_true", shift = NA, times = NA, off = NA, on = NA
)
most_tabled_order <- 6L

# Those that C knows by name, in the order of basis_kind in src/search/rule.h.
rule_bases <- c("and", "or", "xor")
# Those that multiply their conditions as they are, and so the operators too
# whose values are numbers.
graded_bases <- c("ramp", "linear")
# Those whose values are not between 0 and 1.
unbounded_bases <- c("product", "linear")
# Those whose values are numbers. All others are true or false.
number_bases <- union(graded_bases, unbounded_bases)

is_tabled <- function(basis) {
  !basis %in% names(known_bases)
}

# One trait of each of `basis`.
basis_trait <- function(basis, trait) {
  traits <- unname(pluck_each(c(known_bases, list(tabled_basis)), trait))
  traits[match(basis, names(known_bases), nomatch = length(traits))]
}

rules_true_for <- function(rules) {
  unname(Map(function(basis, order, own) {
    own %||% known_bases[[basis]]$true_for(order)
  }, rules$basis, rules$order, rules$true_for))
}

# A table is `true_for` as one number, with a bit for each count.
verdict_table <- function(true_for) {
  as.integer(sum(2^true_for))
}

table_true_for <- function(table) {
  which(as.logical(intToBits(table))) - 1L
}

# As C reads them. An unknown basis without a verdict is NA, which C refuses.
basis_codes <- function(basis, true_for = NULL) {
  codes <- match(basis, rule_bases)
  at <- which(lengths(true_for) > 0)
  tables <- vapply(true_for[at], verdict_table, 0L)
  replace(codes, at, length(rule_bases) + 1L + tables)
}

# What follows `n_true(...)` of so many conditions.
verdict_text <- function(true_for, order) {
  false_for <- setdiff(0:order, true_for)
  if (length(true_for) == 1) {
    paste("==", true_for)
  } else if (all(false_for < min(true_for, Inf))) {
    paste(">=", length(false_for))
  } else if (all(false_for > max(true_for))) {
    paste("<=", max(true_for))
  } else if (length(false_for) == 1) {
    paste("!=", false_for)
  } else {
    sprintf("%%in%% c(%s)", toString(true_for))
  }
}

# The rule of each element of `rules$condition`.
rule_owners <- function(rules) {
  rep.int(seq_along(rules$order), rules$order)
}

# The factor's `off` and `on` for each element of `rules$condition`.
factor_ends <- function(rules) {
  basis <- rules$basis[rule_owners(rules)]
  ends <- list(off = basis_trait(basis, "off"), on = basis_trait(basis, "on"))
  at <- which(basis == "product")
  p <- as.double(rules$conditions$p[rules$condition[at]])
  ends$off[at] <- p / sqrt(p * (1 - p))
  ends$on[at] <- (p - 1) / sqrt(p * (1 - p))
  ends
}
