test_that("an encoder prints its conditions and unused columns", {
  encoder <- bool_encoder(data.frame(x = 1:4, one = 1))
  expect_identical(capture.output(print(encoder, n = 2)), c(
    "An encoder of 1 column into 3 conditions", "  x > 1", "  x > 2",
    "  ... and 1 more (print with n = Inf)", "Not used (constant): one."
  ))
})

test_that("an encoder is small plain data that survives saving", {
  withr::local_seed(1)
  d <- mixed_data(20000)
  encoder <- bool_encoder(~ . + log1p(bit), d)
  expect_identical(encoder$format_version, 2L)
  saved <- serialize(encoder, NULL, refhook = function(env) stop("held"))
  expect_lt(length(saved), 10000)
  expect_identical(predict(unserialize(saved), d[1:9, ]),
    expected = predict(encoder, d[1:9, ])
  )
})

test_that("stray arguments are errors", {
  expect_refusal(bool_encoder(iris, encodng = 1), "Did you mean `encoding`")
  expect_refusal(predict(bool_encoder(iris), iris, type = "x"), "`type`")
})
