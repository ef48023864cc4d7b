test_that("labels that hold digits get no remark", {
  labels <- list(
    c("1", "2", "3"), sprintf("%05d", 1:12), c("0/0", "0/1", "1/1"),
    c("10-19", "20-29", "30+"), paste0("A", 1:12), factor(1:12),
    factor(c(0.5, 1, 2)), factor(c("1,2", "1,3")), c("1", "2", "")
  )
  for (x in labels) {
    expect_silent(bool_encoder(data.frame(x = rep(x, 5))))
  }
  expect_silent(bool_encoder(data.frame(X = 20:1)))
})

test_that("an empty cell is not blamed for a column of text", {
  d <- data.frame(dose = c("", rep(1:3, 10), "n/a"))
  expect_warning(bool_encoder(d), "but 1 cell.*\"n/a\"")
})

test_that("many misread columns give five warnings, which count the rest", {
  d <- as.data.frame(matrix(c("1,5", "2,5"), 4, 30))
  said <- capture_warnings(bool_encoder(d))
  expect_length(said, 5)
  expect_match(said[[5]], "19\\s+more")
})
