term_rows <- function(rows, missing) {
  data <- mixed_data(rows, missing)
  data$end <- data$day + sample(0:30, rows, TRUE)
  data[["{y}"]] <- sample(0:3, rows, TRUE)
  data
}

# Random points for each condition on the term.
term_model <- function(code, data) {
  formula <- rlang::new_formula(NULL, code, parent.frame())
  rules <- single_rules(suppressWarnings(bool_encoder(formula, data)))
  count <- length(rules$order)
  new_basis_model(
    rules, 0, rnorm(count), rep(0.5, count),
    read_data(data, seq_len(nrow(data)))$outcome, new_link("identity"), "test"
  )
}

test_that("plain terms give what R does, at zero and below it too", {
  con <- local_database()
  withr::local_seed(1)
  data <- term_rows(80, 0)
  new <- rbind(data, term_rows(120, 0.15))
  store_rows(con, new, as_text = TRUE)
  limit <- 3
  terms <- expression(
    log(count), log10(count), log1p(count), base::sqrt(count), exp(60 * count),
    I(count / `{y}`), I(count / 2), I(-count - -1), I(real^2 + count^3),
    abs(real), floor(real), I(ceiling(real) / 2), pmin(real, bit),
    pmax(count, 0), I(count > limit), I(log(count) - log(`{y}`) > 0),
    I(!flag | text == "a" & real <= 0), I(text %in% c("a", "it's")),
    I(count %in% c(1:4, NA)), I(is.na(real) | bit != 1), I(flag + bit),
    ifelse(flag, real, 0), ifelse(real > 0, "up", "down"), factor(`{y}`),
    factor(flag), as.factor(size), I(end - day), as.numeric(end - day),
    as.numeric(wait), I(day > as.Date("2020-06-01"))
  )
  for (code in terms) {
    model <- term_model(code, data)
    expect_sql(model, con, new)
  }
})

test_that("any other term is refused by name", {
  skip_if_not_installed("DBI")
  withr::local_seed(1)
  data <- term_rows(40, 0)
  own <- function(x) x + 1
  sqrt <- function(x) x
  terms <- expression(
    own(real), sqrt(real), round(real), log(count + 9, 2), I(count^-1),
    I(size > "M"), as.numeric(size), cut(real, 3), factor(count / 10),
    factor(wait), pmin(real, 0, na.rm = TRUE), ifelse(flag, pair, size),
    I(count %% 2)
  )
  for (code in terms) {
    model <- term_model(code, data)
    error <- expect_refusal(as_sql(model), "SQL")
    expect_match(conditionMessage(error), substr(deparse1(code), 1, 6),
      fixed = TRUE
    )
  }
  model <- learn_sparse(real ~ flag + offset(own(bit)), data, max_rules = 1)
  expect_refusal(as_sql(model), "own\\(bit\\)")
})
