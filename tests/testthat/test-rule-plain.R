test_that("rules read as a person would write them", {
  d <- data.frame(
    job = c("a", "b", "c", NA), nodes = 0:3, dose = 1:4 / 2,
    size = ordered(1:4, labels = c("S", "M", "L", "XL"))
  )
  encoder <- bool_encoder(d)
  plain <- function(basis, text, signs = 1, ...) {
    literal <- signs * match(text, encoded_text(d))
    rules <- new_rule_set(encoder, basis, length(text), literal)
    rules_text(plain_rules(rules, ...))
  }
  job <- c("job == \"a\"", "job == \"b\"", "is.na(job)")
  nodes <- c("nodes > 0", "nodes > 1")
  size <- grep("size", encoded_text(d), value = TRUE)
  expect_identical(plain("and", job[-2], -1), "job != \"a\"")
  expect_identical(plain("or", job[-3]), "job %in% c(\"a\", \"b\")")
  expect_identical(plain("or", job[-2]), "job == \"a\" | is.na(job)")
  expect_identical(plain("and", nodes, c(1, -1)), "nodes == 1")
  expect_identical(plain("or", nodes, c(-1, 1)), "nodes != 1")
  expect_identical(plain("and", nodes), "nodes > 1")
  expect_identical(plain("and", nodes[[1]], -1), "nodes == 0")
  expect_identical(plain("and", nodes, min_order = 2), "nodes > 0 & nodes > 1")
  expect_identical(plain("and", size[1:2], c(1, -1)), "size == \"M\"")
  expect_identical(size[[3]], "size == \"XL\"")
})

test_that("plain rules keep their rows, and their text says which", {
  withr::local_seed(1)
  encodings <- list(
    bool_encoding(), bool_encoding("entropy", "binary"), coded_encoding
  )
  awkward <- function(rows, missing) {
    data <- coded_data(rows, missing)
    gap <- if (missing > 0) NA
    data$few <- sample(c(-1:3, gap), rows, TRUE)
    data$`if` <- sample(c(letters[1:5], "other", gap), rows, TRUE)
    data
  }
  for (encoding in encodings) {
    for (missing in c(0, 0.2)) {
      d <- awkward(80, missing)
      encoder <- bool_encoder(d, rnorm(80), encoding = encoding)
      column <- encoder$conditions$column
      literals <- lapply(sample(column, 120, TRUE), function(j) {
        own <- which(column == j)
        at <- c(own[sample(length(own), sample(2:3, 1), TRUE)], sample(9, 1))
        at * sample(c(-1, 1), length(at), TRUE)
      })
      basis <- sample(c("and", "or"), 120, TRUE)
      rules <- new_rule_set(encoder, basis, lengths(literals), unlist(literals))
      plain <- plain_rules(rules)
      expect_lt(sum(plain$order), sum(rules$order))
      expect_identical(sum(plain$order), length(plain$condition))
      expect_identical(rules_evaluate(plain, d), rules_evaluate(rules, d))

      new <- awkward(200, 0.2)
      new$`if`[1:20] <- "unseen"
      suppressWarnings(expect_identical(
        text_values(rules_text(plain), new), text_values(rules_text(rules), new)
      ))
      new$few <- new$few / 2
      new$bit <- new$bit + sample(-2:2 / 2, 200, TRUE)
      suppressWarnings(expect_text_matches(plain, new))
    }
  }
})

test_that("searches and models are plain", {
  withr::local_seed(1)
  d <- data.frame(nodes = sample(0:4, 300, TRUE), sex = sample(0:1, 300, TRUE))
  d$y <- d$nodes == 1 & d$sex == 0
  found <- find_correlated(y ~ ., d, top = 1)
  expect_identical(tidy(found)$rule, "nodes == 1 & sex == 0")
  expect_identical(tidy(found)$order, 2L)
  expect_identical(rule_conditions(found)$operator, c("==", "=="))
  expect_identical(tidy(find_correlated(y ~ ., d, min_order = 3))$order[1], 3L)
  expect_identical(tidy(learn_sparse(y ~ ., d))$rule, "nodes == 1 & sex == 0")

  rising <- learn_sparse(I(sex == 0) ~ sex, d, monotone = c(sex = -1))
  link <- predict(rising, data.frame(sex = -1:2), type = "link")
  expect_false(is.unsorted(rev(link)))

  d$g <- sample(letters[1:8], 300, TRUE)
  model <- learn_largest(I(g == "d") ~ g, d, top = 20, refine = FALSE)
  expect_identical(anyDuplicated(names(coef(model))), 0L)
  rules <- tidy(model)
  expect_true(all(rules$order[rules$basis != "xor"] == 1))
})
