# The spectral norm of a formula, evaluated on packed bits, beside R's own
# vectorised operators followed by the same transform.
# Usage: Rscript bench/boolean.R

source("bench/measure.R")
options(boolspec.threads = 1)

random_dnf <- function(inputs, terms) {
  literals <- c(inputs, paste0("!", inputs))
  text <- replicate(terms, paste(sample(literals, 4), collapse = " & "))
  as.formula(paste("~", paste(text, collapse = " | ")))
}

set.seed(1)
inputs <- paste0("x", 1:20)
dnf <- random_dnf(inputs, 30)
rows <- expand.grid(rep(list(c(FALSE, TRUE)), 20))
names(rows) <- inputs
seconds <- median_seconds(
  packed = function() spectral_norm(dnf),
  vectorised = function() spectral_norm(eval(dnf[[2]], rows)),
  times = 3
)
say(
  "30 terms, 20 inputs: %.3f s, %.0f times as fast as R's operators",
  seconds[["packed"]], seconds[["vectorised"]] / seconds[["packed"]]
)

wide <- random_dnf(paste0("x", 1:26), 60)
norm_of_wide <- function() spectral_norm(wide)
say(
  "60 terms, %d inputs: %.2f s",
  length(bool_function(wide)$inputs), seconds_of(norm_of_wide)
)
show_costs(peak_megabytes(norm_of_wide), norm_of_wide)
