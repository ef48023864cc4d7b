titanic_pairs <- function(...) {
  find_interacting(Survived ~ ., as.data.frame(Titanic), counts = "Freq", ...)
}

test_that("a result prints as a page", {
  expect_snapshot(summary(titanic_pairs()[1:2]))
})

test_that("sets can be chosen, and keep their adjusted p-values", {
  found <- titanic_pairs()
  expect_equal(tidy(found[-1]), tidy(found)[-1, ], ignore_attr = "row.names")
  expect_equal(tail(found, 1), found[3])
  expect_equal(as.data.frame(found), tidy(found))
  expect_output(print(found[0]), "No pair")
  expect_error(found[4], class = "boolspec_error")
  expect_error(found[1, 1], class = "boolspec_error")
})

test_that("a p-value below the least double still prints", {
  expect_equal(
    log_p_text(c(log(c(1, 0.0123, 9.99e-6)), -1000 * log(10) + log(2.5))),
    c("1.000", "0.012", "1.0e-5", "2.5e-1000")
  )
})

test_that("the plot draws the outcome in each cell", {
  withr::local_pdf(NULL)
  cells <- plot(titanic_pairs(), n = 1)
  counts <- apply(Titanic, c(2, 1, 4), sum)
  expect_equal(cells$n, as.vector(counts[, , 1] + counts[, , 2]))
  expect_equal(cells$mean * cells$n, as.vector(counts[, , 2]))
  expect_equal(cells$levels[[2]], c("1st", "Female"))
  expect_equal(nrow(plot(titanic_pairs(order = 3))), 16)
  expect_equal(nrow(plot(titanic_pairs()[0])), 0)
})

test_that("a damaged result is refused", {
  found <- titanic_pairs()
  found$cells[[1]]$n <- 1
  expect_error(tidy(found), "damaged", class = "boolspec_error")
})

test_that("confirm_rules() says how to confirm an interaction", {
  d <- epistatic_study()
  found <- find_interacting(class ~ ., d, top = 1)
  expect_refusal(confirm_rules(found, d), "find_interacting")
})
