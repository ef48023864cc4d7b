d <- withr::with_seed(1, mixed_data(70))
encoder <- bool_encoder(d, encoding = bool_encoding(cuts = 2))
rules <- withr::with_seed(1, many_rules(encoder))
expected <- rules_evaluate(rules, d)

test_that("columns are matched by name and levels by label", {
  new <- cbind(extra = I(as.list(1:70)), rev(d))
  new$text <- factor(new$text, c("z", "c", "b", "a"))
  new$size <- as.character(new$size)
  new$flag <- as.numeric(new$flag)
  new$bit <- new$bit == 1
  units(new$wait) <- "mins"
  expect_identical(expect_silent(rules_evaluate(rules, new)), expected)
  some <- d$size != "M"
  expect_identical(
    rules_evaluate(rules, droplevels(d[some, ])), expected[some, ]
  )
})

test_that("numbers stand for the levels that they spell", {
  encoder <- bool_encoder(data.frame(x = factor(c(4, 6, 8))))
  expect_identical(which(predict(encoder, cbind(x = 6))), 2L)
})

test_that("only the columns that the rules use are needed", {
  expect_identical(rules_evaluate(rules_subset(rules, 1), d[1])[, 1], d$flag)
  expect_identical(dim(rules_evaluate(rules_subset(rules, 0), d)), c(70L, 0L))
  expect_refusal(rules_evaluate(rules, d[-3]), "no column \"count\"")
  expect_refusal(rules_evaluate(rules, cbind(d, d[3])), "named \"count\"")
  expect_refusal(predict(encoder), "keeps no data")
  expect_refusal(predict(encoder, 1:3), "`newdata` must be")
})

test_that("a column of the wrong type is an error that names it", {
  swap <- function(...) rules_evaluate(rules, transform(d, ...))
  expect_refusal(swap(real = as.character(real)), "`real`.*holds text")
  expect_refusal(swap(count = factor(count)), "`count`")
  expect_refusal(swap(day = time), "`day`")
  expect_refusal(swap(flag = count), "`flag`")
})

test_that("one row, no rows and all-NA columns give the usual shape", {
  expect_identical(rules_evaluate(rules, d[5, ]), expected[5, , drop = FALSE])
  expect_identical(rules_evaluate(rules, d[0, ]), expected[0, ])
  typed <- d[c(NA_integer_, NA), ]
  suppressWarnings(expect_text_matches(rules, typed))
  for (blank in list(NA, NA_character_, factor(NA))) {
    untyped <- d[1:2, ]
    untyped[] <- list(blank)
    expect_identical(
      suppressWarnings(rules_evaluate(rules, untyped)),
      suppressWarnings(rules_evaluate(rules, typed))
    )
  }
})

test_that("unseen values get one warning, and the printed rule decides", {
  d$pair <- replace(as.character(d$pair), 1:2, c("Yes", "{stop()}"))
  d$size <- replace(as.character(d$size), 3, "XXL")
  d$real[4] <- NA
  warnings <- capture_warnings(rules_evaluate(rules, d))
  expect_length(warnings, 1)
  expect_match(warnings, "`pair`: .*\"Yes\" .taken as \"yes\"")
  expect_match(warnings, "`real`: missing values")
  expect_match(warnings, "`size`: \"XXL\"")
  d$pair[[1]] <- "yes"
  suppressWarnings(expect_text_matches(rules, d))
})

test_that("columns without names are matched by position", {
  x <- unname(as.matrix(d[2:4]))
  encoder <- bool_encoder(x)
  holds <- predict(encoder, x)
  expect_identical(predict(encoder, d[2:4]), holds)
  expect_identical(predict(encoder, rev(as.data.frame(x))), holds)
  expect_refusal(predict(encoder, cbind(x, 1)), "3 columns")
  expect_refusal(predict(bool_encoder(d[2:4]), x), "no names")
  x[1, 2] <- NA
  expect_warning(predict(encoder, x), "`V2`", class = "boolspec_warning")
})
