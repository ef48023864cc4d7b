outcome_of <- function(y, ...) {
  read_data(data.frame(a = seq_len(NROW(y))), y, ...)$outcome
}

test_that("the positive class is the second in use, TRUE or 1", {
  expect_identical(outcome_of(c("a", "B"))$positive, "a")
  expect_identical(outcome_of(factor(1:2, 3:1))$positive, "1")
  expect_identical(outcome_of(c(TRUE, FALSE))$positive, "TRUE")
  expect_identical(outcome_of(c(1L, 0L))$classes, c("0", "1"))
  expect_identical(outcome_of(c(1, -1))$classes, c("-1", "1"))
  expect_identical(outcome_of(data.frame(y = 0:1))$positive, "1")
})

test_that("other numbers are a quantity", {
  expect_identical(outcome_of(1:2)$type, "numeric")
  expect_identical(outcome_of(-1:1)$type, "numeric")
  expect_identical(outcome_of(c(0, 0.5, 1))$type, "numeric")
  expect_identical(read_data(cyl ~ ., mtcars)$y, mtcars$cyl)
})

test_that("`positive` names one of two classes", {
  expect_identical(outcome_of(c("a", "b"), positive = "a")$positive, "a")
  expect_identical(outcome_of(0:1, positive = 0)$positive, "0")
  expect_refusal(outcome_of(c("a", "b"), positive = "A"), "\"a\" or \"b\"")
  expect_refusal(outcome_of(c("a", "b"), positive = mean), "`positive`")
  expect_refusal(outcome_of(letters[1:3], positive = "a"), "two classes")
})

test_that("an unused level is kept, but is not a class", {
  input <- read_data(Species ~ ., iris[51:150, ])
  expect_identical(input$outcome$type, "binary")
  expect_identical(input$outcome$levels, levels(iris$Species))
  expect_identical(
    input$outcome$classes[input$y], as.character(iris$Species[51:150])
  )
  expect_identical(outcome_of(iris$Species)$type, "multiclass")
})

test_that("outcomes that can't be learned are errors", {
  expect_refusal(outcome_of(c("a", "a")), "only one value")
  expect_refusal(outcome_of(c(3, 3)), "only one value")
  expect_refusal(outcome_of(0:1, weights = 0:1), "only one value")
  expect_refusal(outcome_of(c(1, Inf)), "infinite")
  expect_refusal(outcome_of(list(1, 2)), "classes or numbers")
  expect_refusal(outcome_of(diag(2)), "one column")
  expect_refusal(read_data(iris, 1:3), "3 values")
  skip_if_not_installed("survival")
  expect_refusal(read_data(survival::Surv(mpg, am) ~ ., mtcars), "survival")
})

test_that("an outcome like an ID is pointed out before the fit", {
  expect_message(outcome_of(letters), "26 classes in 26 rows")
  expect_silent(outcome_of(rep(letters, 2)))
})

test_that("the habits of other functions get advice", {
  expect_refusal(outcome_of(1:2, positive = 2), "factor")
  expect_refusal(read_data(cbind(ncases, ncontrols) ~ ., esoph), "counts")
  expect_refusal(read_data(infert, "case"), "case ~ .")
  expect_refusal(read_data(Survived ~ ., Titanic), "Freq")
})
