# Folds, permutations and workers set seeds of their own, drawn from the user's
# stream. These put that stream back afterwards.

# NULL before the first random number.
random_state <- function() {
  globalenv()[[".Random.seed"]]
}

set_random_state <- function(state) {
  rlang::env_bind(globalenv(), .Random.seed = state %||% rlang::zap())
}

keep_random_state <- function(expr) {
  state <- random_state()
  on.exit(set_random_state(state))
  expr
}
