test_that("rules print as R", {
  encoder <- bool_encoder(data.frame(a = 1:3 > 1, b = 1:3 > 2, x = c(3, 4, 4)))
  rules <- new_rule_set(
    encoder, c("and", "or", "xor", "xor", "and", "or", "xor"),
    c(2, 2, 3, 1, 0, 0, 0), c(1, 3, 1, -2, 1, 2, -3, 2)
  )
  expect_identical(rules_text(rules), c(
    "a & x > 3", "a | !b", "parity(a, b, x <= 3)", "b", "TRUE", "FALSE", "FALSE"
  ))
})

test_that("text selects the marked rows, on training data and on other data", {
  withr::local_seed(1)
  encodings <- list(
    bool_encoding(cuts = 2), bool_encoding("entropy", "binary"),
    bool_encoding(cuts = 1, missing = "false")
  )
  for (encoding in encodings) {
    for (missing in c(0, 0.2)) {
      d <- mixed_data(65, missing)
      rules <- many_rules(bool_encoder(d, rnorm(65), encoding = encoding))
      expect_text_matches(rules, d)
      suppressWarnings(expect_text_matches(rules, mixed_data(130, 0.2)))
    }
  }
})

test_that("odd names and levels stay text", {
  withr::local_seed(1)
  odd <- c(
    "a b", "if", "x&y", "2nd", "a,b", "don't", "\"q\"", "back\\slash", "a\nb",
    "`", "{stop()}", "stop()", "%s", "TRUE", "NA", "parity", ".", "...1",
    if (l10n_info()[["UTF-8"]]) "gr\u00f6\u00dfe"
  )
  d <- list2DF(lapply(setNames(nm = odd), function(name) sample(2, 60, TRUE)))
  d$level <- rep_len(odd, 60)
  d$rank <- ordered(sample(d$level), odd)
  encoder <- bool_encoder(~., d)
  expect_text_matches(many_rules(encoder), d)
  expect_output(print(encoder), "`a b` > 1")
  expect_refusal(predict(encoder, d["level"]), "a b")
})

test_that("dates and times print as such, in any time zone", {
  withr::local_seed(1)
  withr::local_timezone("Asia/Tokyo")
  clocks_back <- as.POSIXct("2021-11-07", tz = "America/New_York")
  d <- data.frame(
    day = as.Date("2020-02-27") + 2 * 0:7, part = .Date(18000 + 1:8 / 10),
    zoned = clocks_back + 1800 * 0:7, local = .POSIXct(1.6e9 + 1e6 * 1:8),
    fine = .POSIXct(1.6e9 + 1:8 / 8, "UTC"),
    far = .Date(c(-Inf, -1e6, -7e5, 0, 1, 3e6, 1e7, Inf))
  )
  d$broken_down <- as.POSIXlt(d$zoned + 1e7)
  encoder <- bool_encoder(d)
  expect_identical(encoded_text(d)[[1]], "day > as.Date(\"2020-02-28\")")
  expect_match(encoded_text(d[c("zoned", "local", "fine")]), "\"202.-")
  expect_text_matches(many_rules(encoder), d)
})
