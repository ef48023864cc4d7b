test_that("a slope is a ramp, unless ramps are turned off", {
  set.seed(1)
  x <- data.frame(a = stats::runif(300, 0, 100))
  y <- ramp(x$a, 30, 70) + stats::rnorm(300, 0, 0.05)
  expect_identical(sparse_rules(x, y)$basis[[1]], "ramp")
  steps <- sparse_fit(x, y, ramps = FALSE)
  expect_setequal(text_values(tidy(steps)$rule, x), 0:1)
  expect_gt(stats::cor(predict(steps, x), y), 0.97)
})

test_that("monotone holds at every threshold and ramp end", {
  for (seed in 1:6) {
    set.seed(seed)
    x <- data.frame(
      up = stats::rnorm(250), down = sample(0:9, 250, TRUE),
      free = stats::rnorm(250), a = stats::runif(250) < 0.5,
      b = stats::runif(250) < 0.5
    )
    # Waves, products and XORs, which all tempt it to break the promise.
    y <- x$up * (1 + x$free) + sin(3 * x$up) - x$down * (x$a - 0.2) / 3 +
      2 * xor(x$a, x$b) + xor(x$up > 0, x$down > 4) + stats::rnorm(250, 0, 0.3)
    signs <- c(up = 1, down = -1)
    fit <- sparse_fit(
      x, if (seed %% 2 == 0) y else y > 1,
      monotone = signs, ramps = seed > 2, max_rules = 15,
      keep = if (seed > 4) ~up
    )
    conditions <- fit$rules$conditions
    for (name in names(signs)) {
      own <- fit$rules$columns$name[conditions$column] == name
      ends <- c(conditions$threshold[own], conditions$to[own], -20, 20)
      at <- sort(outer(unique(ends), c(-1e-6, 0, 1e-6), `+`))
      rows <- x[rep(1:60, each = length(at)), ]
      rows[[name]] <- rep(at, 60)
      links <- matrix(predict(fit, rows, "link"), length(at))
      expect_gte(min(signs[[name]] * diff(links)), -1e-12)
    }
  }
})

test_that("a model of 50 rules is under 100 kB", {
  set.seed(1)
  x <- matrix(stats::rnorm(1500 * 12), 1500)
  fit <- sparse_fit(x, rowSums(sin(3 * x)), penalty = 0, max_order = 2)
  expect_identical(glance(fit)$rules, 50L)
  expect_lt(length(serialize(fit, NULL)), 1e5)
})

test_that("the teacher and the student answer a time limit at once", {
  set.seed(1)
  x <- matrix(stats::rnorm(20000 * 10), 20000)
  input <- read_family(x, rowSums(sin(3 * x)) + stats::rnorm(20000) > 0)
  settings <- sparse_settings(rule_bases, 1, 200, TRUE, NULL)
  settings$monotone <- integer(10)
  encoding <- bool_encoding()
  problem <- c(read_responses(input), plan_teacher_folds(input), list(
    input = input, encoder = fit_encoder(input, encoding), settings = settings,
    pinned = no_terms, threads = 1,
    searcher = new_searcher(
      settings, control_for_c(search_control(), NULL)
    )
  ))
  problem <- with_tasks(problem, encoding)
  task <- problem$tasks[[1]]
  lesson <- list(
    grid = problem$grid, conditions = problem$conditions,
    offset = problem$offset, pinned = no_terms
  )
  plan <- list(
    price = 1e-3, further_cost = 0, max_rules = 200, start = new_features(),
    given = new_features()
  )
  withr::defer(setTimeLimit())
  for (work in list(
    function() train_teacher(problem, task),
    function() grow_features(problem, task, lesson, task$response, plan)
  )) {
    spent <- system.time(gcFirst = FALSE, expect_error({
      setTimeLimit(cpu = 0.1)
      repeat work()
    }, "time limit"))
    setTimeLimit()
    expect_lt(spent[["user.self"]], 0.6)
  }
})
