# Spectra and explanations need products (rule-basis.R). A tabled rule is a sum
# of the ANDs of some of its conditions, with whole multipliers.

# Each rule is its `shift` plus a sum of products. Gives those as `rules`, each
# with its multiplier (`times`) and the rule that is its `source`, and for each
# element of their `condition` its `place` in the given rules' own.
as_products <- function(rules) {
  shift <- basis_trait(rules$basis, "shift")
  times <- as.list(basis_trait(rules$basis, "times"))
  places <- lapply(split_runs(seq_along(rules$condition), rules$order), list)
  for (i in which(is_tabled(rules$basis))) {
    own <- places[[i]][[1]]
    by_size <- verdict_differences(rules$true_for[[i]], length(own))
    sets <- Reduce(\(sets, at) c(sets, lapply(sets, c, at)), own, list(NULL))
    places[[i]] <- sets[lengths(sets) > 0 & by_size[lengths(sets) + 1] != 0]
    times[[i]] <- by_size[lengths(places[[i]]) + 1]
    shift[[i]] <- by_size[[1]]
  }
  source <- rep.int(seq_along(places), lengths(places))
  place <- as.integer(unlist(places))
  rules$basis <- replace(rules$basis, is_tabled(rules$basis), "and")[source]
  rules$order <- lengths(unlist(places, recursive = FALSE))
  rules$condition <- rules$condition[place]
  rules$true_for <- vector("list", length(source))
  list(
    rules = rules, shift = shift, times = as.double(unlist(times)),
    source = source, place = place
  )
}

# The multiplier of each AND of 0, 1, ... conditions, by Newton's formula: the
# verdict at k is the sum of choose(k, size) times these.
verdict_differences <- function(true_for, order) {
  vapply(0:order, function(size) {
    sum((-1)^(size - true_for) * choose(size, true_for))
  }, 0)
}
