test_that("unused columns and look-alike values are described", {
  d <- data.frame(
    gene = c("AA", "Aa", "aa"), one = 1, none = NA, id = letters[1:12]
  )
  d$`a copy` <- d$gene
  encoder <- suppressMessages(bool_encoder(d))
  expect_length(encoder$conditions$column, 3)
  expect_identical(describe_unused(encoder$notes)[1:4], c(
    "Not used (constant): one.", "Not used (all missing): none.",
    "Not used (nearly all values distinct): id.",
    "Not used (the same as an earlier column): `a copy`."
  ))
  expect_match(describe_unused(encoder$notes)[[5]], "gene.*\"AA\", \"Aa\"")
  expect_identical(describe_unused(bool_encoder(iris)$notes), character())
})

test_that("notes stay small however many columns are unused", {
  notes <- bool_encoder(cbind(0:1, matrix(0, 2, 5000)))$notes
  expect_lt(object.size(notes), 5000)
  expect_match(describe_unused(notes), "V21 and 4980 more")
})
