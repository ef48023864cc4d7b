test_that("the top equals brute force on every kernel and thread count", {
  set.seed(1)
  x <- random_variants(300, 70)
  x[, 2] <- replace(x[, 1], 1:30, 1)
  x[, 3:9] <- x[, 3:9] > 0
  mixed <- data.frame(
    x[, 1:12],
    five = sample(5, 300, TRUE), wide = sample(letters[1:7], 300, TRUE)
  )
  lean <- rowSums(x[, c(1, 10)], na.rm = TRUE)
  cases <- list(
    list(x, runif(300) < plogis(2 * lean - 2), 2),
    list(x, 1e6 + 3 * lean + rexp(300), 2),
    list(x[, 1:50], rnorm(300), 2, sample(1e5, 300)),
    list(x[, 1:50], runif(300) < 0.1, 2, sample(3, 300, TRUE)),
    list(x[, 1:50], sample(letters[1:4], 300, TRUE), 2),
    list(mixed, runif(300) < 0.5, 2),
    list(x[, 1:22], runif(300) < 0.5, 3),
    list(mixed, rnorm(300), 3)
  )
  for (case in cases) {
    all <- do.call(every_set, case)
    for (k in seq_along(kernel_levels)) {
      withr::local_options(boolspec.kernel = kernel_levels[[k]])
      top <- c(1, 3, 10, 5)[[k]]
      found <- find_interacting(case[[1]], case[[2]],
        order = case[[3]], counts = unlist(case[4]), top = top,
        control = search_control(threads = 1 + k %% 2)
      )
      expect_equal(set_columns(found), all$sets[seq_len(top)])
      expect_equal(found$statistics$log_p, all$log_p[seq_len(top)])
      expect_equal(found$status$untested, all$untested)
    }
  }
})

test_that("no set is lost between blocks of lanes or runs of rows", {
  set.seed(2)
  for (size in list(c(60, 520), c(4500, 130))) {
    x <- random_variants(size[[1]], size[[2]])
    y <- runif(size[[1]]) < 0.5
    all <- every_set(x, y, 2)
    found <- find_interacting(x, y, top = 20)
    expect_equal(found$statistics$log_p, all$log_p[1:20])
    expect_equal(found$status$untested, all$untested)
  }
})

test_that("clumping equals a walk down the whole ranking", {
  set.seed(3)
  # The copies of two variants fill more than a first scan keeps.
  x <- random_variants(400, 8, 0.3)[, c(rep(1:2, each = 50), 3:8)]
  x[cbind(sample(400, 100), 1:100)] <- 1
  colnames(x) <- paste0("v", 1:106)
  y <- rnorm(400) + 2 * (x[, 1] %in% 0 & x[, 51] %in% 0)
  linked <- cor(x, use = "pairwise")^2 > 0.5
  listed <- list()
  for (set in every_set(x, y, 2)$sets) {
    is_repeat <- vapply(listed, function(other) {
      all(diag(linked[set, other])) || all(diag(linked[set, rev(other)]))
    }, NA)
    listed <- c(listed, if (!any(is_repeat)) list(set))
    if (length(listed) == 6) break
  }
  found <- find_interacting(x, y, top = 6, clump = 0.5)
  expect_equal(set_columns(found), listed)

  d <- data.frame(a = gl(3, 1, 400), b = letters[gl(3, 1, 400)], v = x[, 106])
  expect_length(find_interacting(d, y, clump = 0.9)$cells, 1)
})

test_that("copies of one finding do not crowd another out of a screen", {
  set.seed(6)
  x <- random_variants(600, 8, 0.3, 0)[, c(rep(1:2, each = 50), 3:8)]
  x[cbind(sample(600, 100), 1:100)] <- 1
  colnames(x) <- paste0("v", 1:106)
  y <- rnorm(600) + 3 * xor(x[, 1] > 0, x[, 51] > 0) +
    1.5 * xor(x[, 101] > 0, x[, 102] > 0)
  age <- rnorm(600)
  found <- find_interacting(x, y, top = 2, clump = 0.5, adjust = ~ I(age))
  expect_equal(tidy(found)$columns[[2]], c("v101", "v102"))
})

test_that("a finished scan stands if a larger one runs out of time", {
  scan <- function(keep) {
    list(
      kept = list(
        tests = list(n = seq_len(keep)), status = list(finished = keep == 5)
      ),
      listed = list(tests = list(n = 1:2))
    )
  }
  expect_message(found <- scan_until_full(scan, 5, top = 3), "max_seconds")
  expect_identical(found, scan(5))
})

test_that("a screen that meets its time limit still refits its best sets", {
  set.seed(7)
  x <- random_variants(200, 4000, 0.3, 0)
  age <- rnorm(200)
  expect_warning(
    found <- suppressMessages(find_interacting(x, rep(0:1, 100),
      order = 3, top = 3, adjust = ~ I(age),
      control = search_control(max_seconds = 1)
    )),
    class = "boolspec_inexact"
  )
  expect_gt(found$settings$refitted, 3)
})

test_that("workers give the result of one process", {
  set.seed(4)
  x <- random_variants(200, 100)
  y <- runif(200) < 0.5
  control <- search_control()
  control$pilot_work <- 0
  alone <- find_interacting(x, y, top = 10)
  local_workers()
  shared <- find_interacting(x, y, top = 10, control = control)
  expect_identical(timeless(shared), timeless(alone))
})

test_that("a long scan says how long it will take, and stops at a limit", {
  set.seed(5)
  x <- random_variants(200, 4000)
  scan_for <- function(seconds) {
    find_interacting(x, rep(0:1, 100),
      order = 3, top = 3, control = search_control(max_seconds = seconds)
    )
  }
  expect_match(tryCatch(scan_for(20), message = conditionMessage), "will take")
  expect_warning(
    found <- scan_for(0),
    class = "boolspec_inexact"
  )
  expect_false(glance(found)$exact)
  expect_lt(glance(found)$tests, choose(4000, 3))
  expect_output(print(found), "Not exact")
})
