# Usage: Rscript tools/make-fixtures.R
# Saves an object of each class, family and learner in the installed package's
# format, with what it must keep giving, for test-fixtures.R. A released format
# is a promise: its file is never made again. Before that, delete it and rerun.
library(boolspec)

# `...` is code on the object `x` and on `newdata`. Its values are saved too.
new_case <- function(x, newdata, ...) {
  code <- eval(substitute(alist(...)))
  values <- lapply(code, eval, list(x = x, newdata = newdata), globalenv())
  list(object = x, newdata = newdata, code = code, values = values)
}

set.seed(1)
rows <- 200
pick <- function(values) sample(values, rows, replace = TRUE)
people <- data.frame(
  age = pick(20:80), dose = replace(pick(1:40) / 4, 1:20 * 7, NA),
  income = pick(c(1:20 * 5, -9, -9, -8)), smoker = pick(c(TRUE, FALSE)),
  job = pick(c("clerk", "cook", "nurse", NA)),
  stage = ordered(pick(c("I", "II", "III"))),
  seen = as.Date("2020-01-01") + pick(0:300),
  woke = as.POSIXct("2021-03-01", tz = "UTC") + 3600 * pick(0:99),
  wait = as.difftime(pick(1:20), units = "hours")
)
risk <- with(people, {
  3 * ramp(age, 30, 70) * smoker + (income == -9) + is.na(dose) +
    2 * (n_true(job == "cook", stage > "I", income > 50) >= 2) - 2
})
study <- cbind(people, data.frame(
  amount = risk + rnorm(rows, sd = 0.3), ill = runif(rows) < plogis(2 * risk),
  grade = cut(risk + rnorm(rows), 3, c("low", "middle", "high")),
  visits = rpois(rows, exp(risk / 2)), cured = rbinom(rows, 5, plogis(-risk)),
  days = ceiling(10 * rexp(rows, exp(risk))), died = runif(rows) < 0.8,
  years = pick(1:3), family = rep(1:100, 2)
))
new <- study[1:20, ]
coded <- bool_encoding(cuts = 3, special = list(income = c(-9, -8)))
own_bases <- list("and", "at_least", one = function(true, of) true == 1)

# Models

model_case <- function(x, newdata = new) {
  new_case(
    x, newdata, predict(x, newdata), predict(x, newdata, "link"),
    predict(x, newdata, "response"), tidy(x), glance(x), rule_conditions(x),
    column_importance(x), explain_rows(x, head(newdata, 2), by = "column")
  )
}
sparse <- function(...) learn_sparse(data = study, ..., max_rules = 4)
thesis <- function(learner, y, ...) {
  learner(people, y, ..., max_order = 2, encoding = bool_encoding(cuts = 1))
}
cap <- function(x) pmin(x, 8)
models <- list(
  ramps = sparse(
    ill ~ age + smoker + income + dose,
    monotone = c(age = 1), keep = ~ ramp(income, 10, 90), encoding = coded
  ),
  kept = sparse(
    amount ~ age + smoker + cap(dose) + job + seen + woke + wait,
    keep = ~ age + job + (seen >= as.Date("2020-06-01")) + wait,
    weights = years / 7, groups = family
  ),
  tabled = sparse(
    amount ~ job + stage + income,
    bases = own_bases, ramps = FALSE, counts = years, encoding = coded
  ),
  classes = sparse(grade ~ age + smoker + stage),
  trials = sparse(cbind(cured, 5 - cured) ~ age + smoker),
  counts = sparse(
    visits ~ age + smoker + offset(log(years)),
    family = "poisson"
  ),
  survival = sparse(survival::Surv(days, died) ~ age + smoker),
  largest = thesis(learn_largest, study$grade, top = 4),
  own_basis = thesis(learn_largest, risk, top = 3, bases = own_bases["one"]),
  boosted = thesis(learn_boosted, study$ill, rounds = 4),
  low_degree = learn_low_degree(ill ~ smoker + stage, study)
)
cases <- lapply(models, model_case)
cases$survival_curves <- new_case(
  models$survival, new, predict(x, newdata, "survival", times = c(1, 10))
)

# Searches, and what is made from data or from a model

search_case <- function(x, newdata = new) {
  new_case(
    x, newdata, predict(x, newdata), tidy(x), glance(x), rule_conditions(x)
  )
}
table_case <- function(x) new_case(x, NULL, tidy(x))
traced <- find_correlated(
  ill ~ smoker + stage, study,
  top = 2, control = search_control("best_first", trace = TRUE)
)
genotypes <- read_genotypes(
  system.file("extdata", "study.bed", package = "boolspec")
)
cases <- c(cases, list(
  encoder = new_case(
    bool_encoder(~ . + log(age), people, encoding = coded), new,
    predict(x, newdata)
  ),
  search = search_case(find_correlated(
    amount ~ job + stage + income + smoker, study,
    top = 4, bases = own_bases, adjust = ~dose, permutations = 9,
    direction = "higher", encoding = coded
  )),
  class_search = search_case(
    find_correlated(people, study$grade, positive = "high")[1:3]
  ),
  traced = new_case(traced, new, predict(x, newdata), search_trace(x)),
  trace = new_case(search_trace(traced), NULL, x$label),
  subgroups = search_case(find_subgroups(people, study$ill, max_order = 2)),
  interactions = table_case(find_interacting(people, study$amount, top = 2)),
  genotypes = new_case(genotypes[1:9, 1:4], NULL, as.matrix(x), x$people),
  variants = new_case(
    find_correlated(genotypes[, 1:9], top = 2), genotypes[1:9, 1:9],
    predict(x, newdata), tidy(x)
  ),
  validation = new_case(
    cross_validate(ill ~ smoker, study[1:40, ], folds = 2), NULL,
    tidy(x), glance(x), augment(x)
  ),
  stability = table_case(column_stability(models$low_degree, study, times = 2)),
  scorecard = new_case(
    as_scorecard(models$ramps), new, predict(x, newdata), tidy(x)
  ),
  encoding = new_case(coded, new, predict(
    bool_encoder(newdata["income"], encoding = x), newdata
  )),
  control = new_case(search_control(threads = 1, progress = FALSE), new, tidy(
    find_correlated(ill ~ smoker, newdata, control = x)
  ))
))

# Boolean functions, and what is computed or learned from them

flags <- as.data.frame(bool_function(~ a & b & c & d))[1:4]
f <- bool_function(~ a & !b | parity(c, d))
cars <- mtcars[c("wt", "hp", "qsec")]
mask <- bool_mask(function(d) d$wt * d$hp + d$qsec, cars[1, ], cars[2:4, ])
surrogate <- learn_surrogate(mask)
function_case <- function(x, newdata = flags) {
  new_case(x, newdata, predict(x, newdata))
}
spectrum_case <- function(x, newdata = flags) {
  new_case(x, newdata, predict(x, newdata), tidy(x))
}
cases <- c(cases, list(
  formula = function_case(f),
  table = function_case(bool_function(1:16, names(flags))),
  box = function_case(bool_function(function(x) rowSums(x) > 1, names(flags))),
  addition = function_case(bool_function(bool_addition(4, 1), names(flags))),
  tree = function_case(bool_tree(~a, bool_tree(~b, ~ c | d, FALSE), ~c)),
  rpart = function_case(
    as_bool_tree(rpart::rpart(factor(ill) ~ age + job + dose, study)), new
  ),
  circuit = function_case(threshold_circuit(f)),
  mask = new_case(mask, NULL, as.data.frame(x)),
  spectrum = spectrum_case(fourier_spectrum(f, p = 0.3)),
  data_spectrum = spectrum_case(fourier_spectrum(flags, 1:16, threshold = 1)),
  model_spectrum = spectrum_case(fourier_spectrum(models$tabled), new),
  shapley = table_case(shapley_values(surrogate, order = 2)),
  km = model_case(learn_km(f, p = 0.3), flags),
  sieve = model_case(learn_sieve(f), flags),
  surrogate = new_case(
    surrogate, as.data.frame(mask)[names(cars)], predict(x, newdata), tidy(x),
    glance(x), tidy(shapley_values(x))
  )
))

path <- sprintf("tests/testthat/fixtures/format-%d.rds", f$format_version)
if (file.exists(path)) {
  stop(path, " exists already.")
}
saveRDS(cases, path, compress = "xz")
