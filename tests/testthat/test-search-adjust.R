clinic <- function(rows = 120) {
  withr::local_seed(70)
  age <- round(stats::runif(rows, 20, 80))
  data <- data.frame(
    coin_flips(rows, 5, age / 100), age,
    sex = sample(c("f", "m"), rows, TRUE)
  )
  data$level <- age / 20 + (data$x1 & data$x2) + stats::rnorm(rows)
  data
}

test_that("the search is that of the regression's residuals", {
  data <- clinic()
  level <- data$level
  data$level <- NULL
  for (w in list(rep(1, 120), rep(1:3, 40), rep(c(0.5, 1.25), 60))) {
    for (y in list(level, level > 3, cut(level, 3))) {
      found <- tidy(find_correlated(
        data, y,
        top = 4, score = "covariance", weights = w, adjust = ~ log(age) + sex
      ))
      for (class in unique(found$class) %||% NA) {
        own <- if (is.na(class)) found else found[found$class == class, ]
        target <- as.double(if (is.na(class)) y else y == class)
        family <- if (is.double(y)) "gaussian" else "quasibinomial"
        fit <- stats::glm(target ~ log(age) + sex, family, data, weights = w)
        plain <- find_correlated(
          data[1:5], stats::residuals(fit, "response"),
          top = 4, score = "covariance", weights = w
        )
        expect_equal(own$score, tidy(plain)$score, tolerance = 1e-6)
        expect_identical(own$rule, tidy(plain)$rule)
        holds <- unname(predict(plain, data))
        mean_in <- function(rows) colSums(rows * w * target) / colSums(rows * w)
        expect_equal(own$mean_true, mean_in(holds))
        expect_equal(own$mean_false, mean_in(!holds))
      }
    }
  }
})

test_that("covariates come from the data in any form, or from outside it", {
  data <- clinic()[-7]
  expected <- tidy(find_correlated(level ~ ., data, adjust = ~age))
  years <- data$age
  time <- as.POSIXct("2020-01-01", tz = "UTC") + years
  one <- rep("a", 120)
  other <- list(old = years)
  forms <- list(~age, ~years, ~ time + one, ~ age + years - 1, ~ other$old)
  for (adjust in forms) {
    expect_equal(
      tidy(find_correlated(level ~ . - age, data, adjust = adjust)), expected
    )
  }
  expect_equal(
    tidy(with(data, find_correlated(
      level ~ x1 + x2 + x3 + x4 + x5,
      adjust = ~age
    ))), expected
  )
  x <- unname(as.matrix(data[6:1]))
  found <- find_correlated(x, data$level, adjust = ~V1)
  expect_equal(abs(tidy(found)$score), abs(expected$score))
  expect_equal(unname(colMeans(predict(found, x))), tidy(found)$support)
  expect_equal(
    tidy(find_correlated(level ~ ., data, adjust = ~1)),
    tidy(find_correlated(level ~ ., data))
  )
})

test_that("rows that lack a covariate are dropped, and maybe a class too", {
  data <- iris
  data$Sepal.Width[1:52] <- NA
  expect_message(
    found <- find_correlated(Species ~ ., data, adjust = ~Sepal.Width),
    "Dropped 52 rows"
  )
  found$trained_on$with_incomplete <- NULL
  expect_identical(without_times(found), without_times(
    find_correlated(Species ~ ., data[-(1:52), ], adjust = ~Sepal.Width)
  ))
  expect_identical(found$outcome$positive, "virginica")
})

test_that("a class that the covariates explain has no findings", {
  withr::local_seed(1)
  found <- tidy(find_correlated(
    Species ~ ., iris,
    top = 1, adjust = ~ I(Petal.Length), permutations = 19
  ))
  expect_identical(c(found$score[[1]], found$p_value[[1]]), c(0, 1))
  expect_lt(found$p_value[[2]], 0.3)
})

test_that("labels are dealt to the rows by their fitted chances", {
  withr::local_seed(71)
  chance <- seq(0.05, 0.95, length.out = 40)
  class <- rep(1:2, 20)
  odds <- cbind(stats::qlogis(chance))
  drawn <- replicate(2000, class[class_sources(class, odds)])
  expect_true(all(colSums(drawn == 2) == 20))
  expect_lt(max(abs(rowMeans(drawn == 2) - chance)), 0.04)
})

test_that("several classes are dealt by their multinomial chances", {
  withr::local_seed(75)
  z <- stats::rnorm(150)
  y <- cut(2 * z + stats::rlogis(150), c(-Inf, -1, 1, Inf))
  input <- read_adjusted(
    data.frame(x = 1:150, z), y,
    adjust = ~ I(z), roles = list(), positive = NULL
  )
  # A multinomial regression is a Poisson one with a term for each row.
  cells <- expand.grid(row = factor(1:150), class = levels(y))
  count <- as.double(y == cells$class)
  fit <- stats::glm(count ~ row + class * rep(z, 3), "poisson", cells)
  chances <- matrix(stats::fitted(fit), 150)
  expect_equal(multinomial_chances(input), chances, tolerance = 1e-4)
  odds <- dealing_odds(input)
  drawn <- replicate(1500, class_sources(input$y, odds))
  expect_true(all(apply(drawn, 2, sort) == 1:150))
  rates <- sapply(1:3, function(k) rowMeans(matrix(input$y[drawn] == k, 150)))
  expect_lt(max(abs(rates - chances)), 0.06)
})

test_that("shuffled residuals vary as much as the observed ones", {
  withr::local_seed(76)
  data <- data.frame(x = 1:200, site = gl(50, 4))
  for (y in list(stats::rnorm(200), stats::runif(200) < 0.5)) {
    input <- read_adjusted(
      data, y,
      adjust = ~site, roles = list(), positive = NULL
    )
    input$odds <- dealing_odds(input)
    shuffle <- outcome_shuffler(input, "covariance")
    squares <- replicate(50, sum(shuffle("fixed")[[1]]$y^2))
    expect_equal(
      mean(squares), sum(input$fits[[1]]$residuals^2),
      tolerance = 0.05
    )
  }
})

test_that("an adjustment that makes no sense is refused", {
  data <- cbind(clinic(), none = NA, far = c(Inf, 1:119))
  refused <- list(
    "one-sided" = "age", "one-sided" = level ~ age, "name each" = ~.,
    "offset" = ~ offset(age), "no column.*agee" = ~agee,
    "Can't compute" = ~ log(sex), "one value for each row" = ~ I(1:3),
    "Every row lacks" = ~none, "infinite" = ~far, "completely" = ~level,
    "none is left" = ~ x1 + x2, "random effect" = ~ sex + (1 | age),
    "Can't compute" = ~ other$age
  )
  for (i in seq_along(refused)) {
    expect_refusal(
      find_correlated(level ~ x1 + x2, data, adjust = refused[[i]]),
      names(refused)[[i]]
    )
  }
  many <- data.frame(y = 1:1002, x = 1:2, id = paste(1:1002))
  expect_refusal(find_correlated(y ~ x, many, adjust = ~id), "1,000 levels")
})
