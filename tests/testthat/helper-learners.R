# Every learner on data, with settings that make it quick. `unfolded` are the
# arguments under which it draws no folds, and `slow` those that keep it busy
# where it would refuse a high order.
learners <- list(
  learn_sparse = list(
    fit = learn_sparse, quick = list(max_order = 2, max_rules = 6),
    too_much = list(max_rules = 1e9), slow = list(max_order = 6)
  ),
  learn_largest = list(
    fit = learn_largest, quick = list(top = 20, max_order = 2),
    unfolded = list(refine = FALSE), too_much = list(top = 1e9)
  ),
  learn_boosted = list(
    fit = learn_boosted, quick = list(rounds = 20, max_order = 2),
    too_much = list(rounds = 1e9)
  ),
  learn_low_degree = list(
    fit = learn_low_degree, quick = list(), unfolded = list(refine = FALSE),
    too_much = list(max_order = 10, encoding = bool_encoding()),
    slow = list(max_order = 2)
  )
)

searcher <- list(
  fit = find_correlated, quick = list(max_order = 2), too_much = list(top = 1e9)
)

# One test for the search and one for each learner. `code` takes a function that
# fits with a fixed seed, and the method's entry above.
test_each_method <- function(title, code) {
  methods <- c(list(find_correlated = searcher), learners)
  for (name in names(methods)) {
    method <- methods[[name]]
    fit <- function(..., .with = list()) {
      set.seed(1)
      settings <- utils::modifyList(method$quick, as.list(.with))
      rlang::inject(method$fit(..., !!!settings))
    }
    testthat::test_that(paste0(name, "(): ", title), {
      code(fit, method)
    })
  }
}

# Ill where old and a smoker, or a cook, but for a few rows.
patients <- function(rows = 120) {
  set.seed(7)
  data <- data.frame(
    age = sample(20:80, rows, replace = TRUE),
    smoker = sample(c(TRUE, FALSE), rows, replace = TRUE),
    job = sample(c("clerk", "cook", "nurse"), rows, replace = TRUE),
    dose = round(stats::runif(rows), 2)
  )
  ill <- (data$age > 45 & data$smoker) | data$job == "cook"
  data$y <- factor(ifelse(ill != (stats::runif(rows) < 0.05), "yes", "no"))
  data
}

# A model of the rules a, b and a & b, with coefficients given by hand.
truth_table <- expand.grid(a = c(FALSE, TRUE), b = c(FALSE, TRUE))

hand_model <- function(intercept = -1, coefficients = c(1, 2, -0.5),
                       y = c("no", "yes", "no", "yes"), link = "logit",
                       positive = NULL, ...) {
  rules <- new_rule_set(
    bool_encoder(truth_table), rep("and", 3), c(1, 1, 2), c(1, 2, 1, 2)
  )
  outcome <- read_data(truth_table, y, positive = positive)$outcome
  new_basis_model(
    rules, intercept, coefficients, c(0.5, 0.5, 0.25), outcome, new_link(link),
    "by_hand", ...
  )
}

three_class_model <- function() {
  coefficients <- cbind(c(1, 0, 0), c(0, 2, 0), c(0, 0.5, 4))
  hand_model(c(0, 0, -1), coefficients, c("p", "q", "r", "r"), "softmax")
}

# What print() shows, as one line, after checking that it fits the screen.
printed <- function(object, ...) {
  lines <- utils::capture.output(print(object, ...))
  testthat::expect_lte(max(nchar(lines, "width")), 80)
  gsub(" +", " ", paste(lines, collapse = " "))
}
