# Searches over "at_least" and the user's own bases.

tabled_settings <- function() {
  settings <- random_settings()
  settings$max_order <- one_of(2, 3, 4, 5, 6, 6)
  settings$min_order <- min(settings$min_order, settings$max_order)
  settings$bases <- random_bases()
  settings$direction <- one_of("both", "both", "higher", "lower")
  settings
}

just_one <- function(true, of) true == 1

tabled_seeds <- function(count) seq_len(count * getOption("more_seeds", 1))

test_that("random bases give what brute force gives, alone and mixed", {
  for (seed in tabled_seeds(18)) {
    set.seed(seed)
    problem <- random_problem(7)
    settings <- tabled_settings()
    expected <- brute_problem(problem, settings)
    paths <- c(random_paths(), threads = sample(2, 1))
    control <- do.call(forced_control, paths)
    found <- search_problem(problem, settings, control)
    expect_brute_result(found, expected, paste("seed", seed))
    expect_text_matches_problem(found, problem)

    control <- do.call(forced_control, c(random_paths(), max_nodes = 12))
    found <- quietly_inexact(search_problem(problem, settings, control))
    actual <- found_table(found)
    missed <- !paste(expected$rule, expected$target) %in%
      paste(actual$rule, actual$target)
    expect_false(found$status$exact && any(missed))
    expect_lte(max(0, abs(expected$score[missed])), found$status$bound + 1e-12)
  }
})

test_that("rounded outcomes and weights, and sparse data, are exact", {
  skip_if_not_installed("Matrix")
  for (seed in tabled_seeds(5)) {
    set.seed(seed)
    x <- coin_flips(150, 7, one_of(0.5, 0.2))
    problem <- list(
      x = Matrix::Matrix(x, sparse = TRUE),
      y = stats::rnorm(150, rowSums(x[, 2:5]) == 2),
      weights = one_of(NULL, exp(stats::rnorm(150, sd = 3)))
    )
    settings <- tabled_settings()
    settings[c("top", "redundant")] <- list(5, TRUE)
    expect_equal(
      abs(search_problem(problem, settings)$statistics$score),
      abs(brute_problem(problem, settings)$score),
      tolerance = 1e-7, label = paste("seed", seed)
    )
  }
})

test_that("the partial score is exact", {
  for (seed in tabled_seeds(5)) {
    set.seed(seed)
    given <- confounded_problem(120)
    settings <- list(
      top = 5, bases = random_bases(), min_order = 1, max_order = one_of(3, 5),
      min_support = 0.05, negations = one_of(TRUE, FALSE), redundant = TRUE
    )
    site <- given$site
    age <- given$age
    expected <- brute_partial(
      given[c("x", "y", "weights")], settings,
      stats::model.matrix(~ site + age), is.logical(given$y)
    )
    found <- do.call(find_correlated, c(settings, list(
      cbind(given$x, site, age), given$y,
      adjust = ~ site + I(age), weights = given$weights / sum(given$weights),
      control = do.call(forced_control, random_paths())
    )))
    expect_equal(
      abs(found$statistics$score), abs(expected$score),
      tolerance = 1e-6, label = paste("seed", seed)
    )
  }
})

test_that("more conditions than a tile holds are exact, in shards too", {
  set.seed(1)
  x <- coin_flips(200, 70, 0.4)
  y <- xor(rowSums(x[, c(3, 64, 70)]) >= 2, stats::runif(200) < 0.1)
  settings <- list(
    top = 5, bases = list("and", "at_least", one = just_one), min_order = 1,
    max_order = 3, score = "correlation", min_support = 0.05, negations = TRUE,
    redundant = FALSE
  )
  found <- lapply(1:2, function(layout) {
    control <- forced_control(layout = layout)
    tidy(search_problem(list(x, y), settings, control))
  })
  expect_identical(found[[1]], found[[2]])
  expect_identical(found[[1]]$rule[[1]], "n_true(x3, x64, x70) >= 2")

  encoded <- encode_problem(list(x = x, y = y))
  request <- search_request(
    encoded$packed, encoded$input,
    do.call(search_settings, settings),
    control_for_c(forced_control(), NULL)
  )
  shards <- lapply(1:3, function(i) search_shard(c(i, 3L), request))
  merged <- join_targets(merge_shards(request, shards), request)
  expect_true(merged$status$exact)
  expect_identical(merged$statistics$score, found[[1]]$score)
  expect_identical(merged$basis, found[[1]]$basis)
})

test_that("permutations, counts and missing values see the same rules", {
  set.seed(1)
  x <- coin_flips(300, 6)
  y <- xor(rowSums(x[, 1:2]) == 1, stats::runif(300) < 0.2)
  x[, 1:5][sample(1500, 30)] <- NA
  search <- function(bases, ...) {
    set.seed(2)
    tidy(find_correlated(
      x, y,
      bases = bases, max_order = 2, permutations = 19, ...,
      encoding = bool_encoding(missing = "false")
    ))[c("score", "p_value", "n_true", "n_positive", "mean_true")]
  }
  one <- list(one = just_one)
  weights <- stats::runif(300)
  expect_equal(search(one, weights = weights), search("xor", weights = weights))
  expect_equal(search(one, adjust = ~x6), search("xor", adjust = ~x6))
})

test_that("the count of rules covered is that of the rules listed", {
  for (seed in 1:6) {
    set.seed(seed)
    found <- find_correlated(
      coin_flips(40, 5), stats::rnorm(40),
      bases = random_bases(), max_order = 5, top = 1e4, redundant = TRUE,
      score = "covariance", negations = seed %% 3 > 0
    )
    expect_identical(
      covered_text(found, 5),
      count_text(length(found$rules$order), "possible rule")
    )
  }
})

test_that("a basis is asked once for each count and order, and not kept", {
  asked <- character()
  basis <- function(true, of) {
    asked <<- c(asked, paste(true, of))
    true == 1
  }
  found <- find_correlated(
    Species ~ ., iris,
    bases = list("and", "one of" = basis), permutations = 2, max_order = 2
  )
  expect_identical(asked, c("0 1", "1 1", "0 2", "1 2", "2 2"))
  expect_identical(found$settings$verdicts, list("one of" = list(1L, 1L)))
  expect_output(print(summary(found)), "AND,\\s+\"one of\"")
})

test_that("bad bases are refused by name", {
  refuses <- function(bases, regexp, ...) {
    expect_refusal(find_correlated(am ~ ., mtcars, bases = bases, ...), regexp)
  }
  refuses(just_one, "name of its own")
  refuses(list("and", just_one), "name of its own")
  refuses(list(a = just_one, a = just_one), "name of its own")
  refuses(list(xor = just_one), "built-in")
  refuses(list(ramp = just_one), "built-in")
  refuses(list("most"), "at_least")
  refuses(list(), "at_least")
  refuses(list(a = 2), "function of `true` and `of`")
  refuses(list(a = function(true) true == 1), "of = 1.*failed")
  for (answer in list(NA, 1, "TRUE", NULL, c(TRUE, TRUE))) {
    refuses(list(a = function(true, of) answer), "one `TRUE` or `FALSE`")
  }
  refuses("at_least", "at most 6", max_order = 7)
  refuses(list(a = just_one), "at most 6", max_order = Inf)
  refuses("at_least", "at_least", control = search_control("best_first"))
})
