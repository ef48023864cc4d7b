old <- clinic()
new <- clinic(seed = 2)

short_fit <- function(formula, ..., data = old) {
  withr::with_seed(1, learn_sparse(formula, data, max_rules = 3, ...))
}

expect_regression <- function(table, fit) {
  at <- grep("^values", names(coef(fit)))
  figures <- coef(summary(fit))[at, , drop = FALSE]
  expected <- cbind(
    figures[, 1], sqrt(diag(vcov(fit)))[at],
    confint.default(fit)[at, , drop = FALSE], figures[, ncol(figures)]
  )
  testthat::expect_gt(nrow(table), 0)
  names <- c("estimate", "std.error", "conf.low", "conf.high", "p.value")
  testthat::expect_equal(unname(as.matrix(table[names])), unname(expected))
}

test_that("a model's rules are fitted together, as by glm()", {
  cases <- list(
    binomial = ill ~ x + flag + g, gaussian = size ~ x + flag + g,
    binomial = cbind(hits, 4 - hits) ~ x + flag + g,
    poisson = visits ~ x + flag + g + offset(log(years))
  )
  for (i in seq_along(cases)) {
    family <- names(cases)[[i]]
    model <- short_fit(cases[[i]], family = family, counts = seen)
    table <- confirm_rules(model, new)
    expect_identical(table$rule, tidy(model)$rule)
    long <- new[rep(seq_len(nrow(new)), new$seen), ]
    long$values <- printed_values(table$rule, long)
    formula <- update(cases[[i]], . ~ . - x - flag - g + values)
    # glm() starts elsewhere on repeated rows, and stops as near.
    fit <- glm(formula, family, long)
    errors <- unname(sqrt(diag(vcov(fit))))[-1]
    expect_equal(table$std.error, errors, tolerance = 1e-3)
    expect_equal(table$n_true, unname(colSums(long$values > 0)))
    new$values <- printed_values(table$rule, new)
    expect_regression(
      confirm_rules(model, new, counts = NULL), glm(formula, family, new)
    )
  }
})

test_that("survival is fitted as by coxph(), with groups and weights too", {
  skip_if_not_installed("survival")
  model <- short_fit(survival::Surv(time, dead) ~ x + flag + g, keep = ~years)
  new$values <- printed_values(tidy(model)$rule, new)
  cox <- survival::Surv(time, dead) ~ values
  expect_regression(confirm_rules(model, new), survival::coxph(cox, new))
  expect_regression(
    confirm_rules(model, new, weights = w, groups = id),
    survival::coxph(cox, new, weights = w, cluster = id)
  )
  expect_regression(
    confirm_rules(model, new, counts = seen),
    survival::coxph(cox, new[rep(seq_len(nrow(new)), new$seen), ])
  )
})

test_that("a search's rules are fitted alone, each class against the rest", {
  found <- find_correlated(stage ~ x + flag + g, old, top = 2)
  table <- confirm_rules(found, new)
  expect_identical(table$mean_true_before, tidy(found)$mean_true)
  for (i in seq_len(nrow(table))) {
    values <- printed_values(table$rule[[i]], new)
    y <- new$stage == table$class[[i]]
    expect_regression(table[i, ], glm(y ~ values, binomial))
    expect_equal(table$mean_true[[i]], mean(y[values == 1]))
  }
})

test_that("weights and groups give sandwich errors, and means are weighted", {
  model <- short_fit(size ~ x + flag + g, weights = w, groups = id)
  table <- confirm_rules(model, new)
  x <- cbind(1, printed_values(table$rule, new))
  fit <- lm.wfit(x, new$size, new$w)
  bread <- solve(crossprod(x, new$w * x))
  meat <- crossprod(rowsum(new$w * fit$residuals * x, new$id))
  errors <- unname(sqrt(diag(bread %*% meat %*% bread)))
  expect_equal(table$std.error, errors[-1])
  before <- printed_values(table$rule, old) * old$w
  expect_equal(
    table$mean_true_before, unname(colSums(before * old$size) / colSums(before))
  )
})

test_that("a rule that is constant or separates is noted, and stops nothing", {
  model <- learn_sparse(
    ill ~ x, old,
    keep = ~ flag + (x > 0.5) + (years > 1), max_rules = 0
  )
  noted <- function(data) {
    table <- expect_silent(confirm_rules(model, data))
    expect_identical(is.na(table$p.value), !is.na(table$note))
    table$note[order(table$rule)]
  }
  expect_identical(noted(new[new$flag, ]), c("constant", NA, NA))
  expect_identical(
    noted(transform(new, ill = ill | flag)), c("separates", NA, NA)
  )
  twins <- noted(transform(new, years = 1 + flag))
  expect_identical(sort(twins), "follows from others")
  expect_identical(unique(noted(new[new$ill, ])), "constant outcome")
  expect_identical(unique(noted(new[1, ])), "constant")

  skip_if_not_installed("survival")
  model <- update(model, survival::Surv(time, dead) ~ .)
  expect_identical(
    noted(transform(new, dead = dead & !flag)), c("separates", NA, NA)
  )
})

test_that("the training rows are refused, in any order and form", {
  gappy <- transform(old, years = replace(years, 1:3, NA))
  objects <- suppressMessages(list(
    short_fit(ill ~ log(x + 1) + g + flag),
    learn_low_degree(stage ~ x + g, old, max_order = 1),
    find_correlated(size ~ x + g, gappy, adjust = ~years)
  ))
  turned <- transform(old[rev(seq_len(nrow(old))), ], g = factor(g))
  for (object in objects) {
    expect_refusal(confirm_rules(object, old), "very rows")
    expect_refusal(confirm_rules(object, rev(turned)), "very rows")
    expect_gt(nrow(confirm_rules(object, new)), 0)
  }
  expect_refusal(confirm_rules(object, old[-(1:3), ]), "very rows")
})

test_that("other rows are taken, even if a rule's table is the same", {
  found <- find_correlated(ill ~ flag + w, old, top = 1, max_order = 1)
  expect_identical(tidy(found)$rule, "flag")
  expect_identical(confirm_rules(found, transform(old, w = new$w))$rule, "flag")
})

test_that("what was given as a vector must be given again", {
  found <- find_correlated(old[1:3], old$ill, weights = old$w, top = 1)
  expect_refusal(confirm_rules(found, new, weights = w), "as `y`")
  expect_refusal(confirm_rules(found, new, y = new$ill), "`weights` again")
  expect_refusal(confirm_rules(found, new, y = new$g, weights = w), "classes")
  table <- confirm_rules(found, new, y = new$ill, weights = NULL)
  expect_equal(table$n_true, sum(predict(found, new)))
  expect_refusal(confirm_rules(lm(x ~ g, old), new), "`object`")
})

test_that("undecided rows are left out", {
  model <- learn_sparse(ill ~ x, old, keep = ~ (x > 0.5), max_rules = 0)
  new$x[1:20] <- NA
  expect_equal(
    suppressWarnings(confirm_rules(model, new)),
    confirm_rules(model, new[-(1:20), ])
  )
})

test_that("a model of format 1 refuses its own rows, and warns of others", {
  case <- read_fixture("format-1-classes.rds")$cases$sparse
  y <- predict(case$object, case$newdata, missing = "false")
  # The fixture holds its training rows.
  at <- rev(seq_along(y))
  confirm <- function(at) {
    confirm_rules(case$object, case$newdata[at, ], y = y[at])
  }
  expect_refusal(confirm(at), "very rows")
  expect_warning(
    table <- confirm(replace(at, 1:20, at[[21]])), "0.1.0",
    class = "boolspec_warning"
  )
  expect_identical(table$mean_true_before, rep(NA_real_, nrow(table)))
  expect_refusal(drawn(plot(case$object, type = "effects")), "0.1.0")
  expect_refusal(drawn(plot(case$object, type = "path")), "0.1.0")
})

test_that("the subgroups of one class take no rows from another's", {
  set.seed(1)
  draw <- function(n) {
    d <- data.frame(a = runif(n) < 0.5, b = runif(n) < 0.3)
    rest <- ifelse(d$b & runif(n) < 0.7, "B", "C")
    cbind(d, y = ifelse(d$a & runif(n) < 0.6, "A", rest))
  }
  old <- draw(600)
  later <- draw(600)
  found <- find_subgroups(y ~ ., old)
  table <- confirm_rules(found, later)
  expect_equal(table$n_true, unname(colSums(predict(found, later))))
  alone <- confirm_rules(find_subgroups(y ~ ., old, positive = "B"), later)
  expect_equal(table$estimate[table$class == "B"], alone$estimate)
})

test_that("a subgroup is set against the rows that those above it leave", {
  found <- find_subgroups(ill ~ x + flag + g, clinic(900))
  table <- confirm_rules(found, new)
  expect_gt(nrow(table), 1)
  for (i in seq_len(nrow(table))) {
    values <- printed_values(table$rule[[i]], new)
    expect_regression(table[i, ], glm(new$ill ~ values, binomial))
    expect_equal(table$n_true[[i]], sum(values))
    new <- new[values == 0, ]
  }
})

test_that("subgroups are confirmed only with all those above them", {
  set.seed(2)
  found <- find_subgroups(ill ~ x + flag + g, clinic(900))
  later <- clinic(500)
  expect_equal(confirm_rules(found[1], later), confirm_rules(found, later)[1, ])
  expect_refusal(confirm_rules(found[2], later), "whole list")
  expect_no_match(capture_output(print(summary(found))), "on either side")
})
