# What must hold on any data. To search further, set BOOLSPEC_SEEDS=50.

shares_of <- function(weights) {
  if (!is.null(weights)) weights / sum(weights)
}

# By formula, with the case's weights and encoding and a fixed seed.
fit_case <- function(fit, case, ..., data = case$data) {
  withr::with_seed(1, rlang::inject(fit(
    y ~ ., data, ...,
    weights = !!shares_of(case$weights), encoding = case$encoding
  )))
}

fit_model <- function(case, method = draw(learners)[[1]]) {
  rlang::inject(fit_case(method$fit, case, !!!method$quick))
}

is_kept <- function(case) {
  !is.na(case$y) & (case$weights %||% 1) > 0
}

expect_shown <- function(object) {
  expect_output(print(object))
  expect_output(print(summary(object)))
  withr::local_pdf(NULL)
  plot(object)
}

test_that("an encoder's conditions select the rows that they print", {
  for_each_case(12, function(case) {
    encoder <- reloaded(fit_case(bool_encoder, case))
    expect_output(print(encoder))
    for (data in list(case$x, awkward_newdata(case$x))) {
      holds <- predict(encoder, data, missing = "false")
      expect_identical(holds, selected_rows(colnames(holds), data))
    }
  })
})

test_that("found rules mark the rows that they print, and score as they say", {
  for_each_case(10, function(case) {
    found <- fit_case(find_correlated, case, top = 4, permutations = 3)
    table <- tidy(found)
    for (data in list(awkward_newdata(case$x), case$x)) {
      holds <- unname(predict(reloaded(found), rev(data), missing = "false"))
      expect_identical(holds, unname(selected_rows(table$rule, data)))
      expect_identical(holds, rebuilt_rows(rule_conditions(found), data))
    }
    kept <- !is.na(case$y)
    weights <- (case$weights %||% rep(1, length(kept)))[kept]
    for (i in seq_len(nrow(table))) {
      class <- table[["class"]][i] %||% found$outcome$positive
      y <- if (is.null(class)) case$y else case$y == class
      pair <- cbind(y, holds[, i])[kept, ]
      expect_equal(
        table$score[[i]], cov.wt(pair, weights, cor = TRUE)$cor[1, 2],
        tolerance = 1e-6
      )
      expect_equal(table$support[[i]], weighted.mean(pair[, 2], weights))
    }
    expect_true(all(table$p_value %in% (1:4 / 4)))
    expect_true(glance(found)$exact)
    expect_shown(found)
  })
})

test_that("subgroups take the rows that they print and count", {
  for_each_case(5, function(case) {
    found <- fit_case(find_subgroups, case, alpha = 0.9, max_order = 2)
    table <- tidy(found)
    data <- case$x[is_kept(case), , drop = FALSE]
    holds <- unname(predict(reloaded(found), data))
    expect_equal(colSums(holds), table$n_true)
    expect_true(all(holds <= selected_rows(table$rule, data)))
    expect_shown(found)
  })
})

test_that("an interaction's rule marks the rows that it prints", {
  for_each_case(4, function(case) {
    # Awkward columns are often of no use, and a pair needs two.
    case$data[c("one", "other")] <- coin_flips(nrow(case$data), 2)
    case$weights <- NULL
    case$encoding <- bool_encoding()
    found <- reloaded(fit_case(find_interacting, case))
    table <- tidy(found)
    expect_false(is.unsorted(table$p_value))
    expect_equal(
      c(rules_evaluate(found$rules, case$data, "false")),
      c(selected_rows(table$rule, case$data))
    )
    expect_output(print(found))
  })
})

test_that("a trace has a row for each node, and names its conditions", {
  control <- search_control("best_first", max_nodes = 200, trace = TRUE)
  for_each_case(3, function(case) {
    found <- fit_case(find_correlated, case, top = 2, control = control)
    trace <- search_trace(reloaded(found))
    expect_equal(nrow(trace), glance(found)$nodes)
    expect_true(all(colSums(selected_rows(trace$condition, case$x)) > 0))
  })
})

test_that("a search does not depend on the order of rows or columns", {
  for_each_case(12, function(case) {
    search <- function(rows, columns) {
      tidy(find_correlated(
        case$x[rows, columns, drop = FALSE], case$y[rows],
        weights = case$weights[rows], encoding = case$encoding, top = 1,
        control = search_control(threads = draw(1:2))
      ))
    }
    rows <- seq_along(case$y)
    columns <- seq_along(case$x)
    expected <- search(rows, columns)
    expect_equal(search(sample(rows), columns), expected)
    expect_equal(abs(search(rows, rev(columns))$score), abs(expected$score))
  })
})

for (name in names(learners)) {
  test_that(paste0(name, "(): a model is the sum that it shows"), {
    for_each_case(3, function(case) {
      model <- fit_model(case, learners[[name]])
      data <- awkward_newdata(case$x)
      link <- predict(model, data, "link", missing = "false")
      terms <- as.matrix(coef(model))
      holds <- selected_rows(rownames(terms)[-1], data)
      expect_equal(c(link), c(cbind(1, holds) %*% terms))
      rebuilt <- rebuilt_rows(rule_conditions(model), data)
      expect_identical(unname(holds), rebuilt)

      why <- explain_rows(model, data, missing = "false")
      class <- match(why[["class"]] %||% (0 * why$row), colnames(link) %||% 0)
      sums <- tapply(why$contribution, list(why$row, class), sum)
      expect_equal(as.vector(sums), c(link))

      decided <- predict(model, data, "link")
      expect_identical(decided[!is.na(decided)], link[!is.na(decided)])
      rows <- draw(seq_len(nrow(data)), draw(0:3))
      expect_identical(
        c(predict(reloaded(model), rev(data)[rows, , drop = FALSE], "link")),
        as.vector(as.matrix(decided)[rows, ])
      )
      added <- augment(model, data)
      expect_identical(added[seq_along(data)], data)
      expect_identical(added[[ncol(data) + 1]], predict(model, data))
      if (model$outcome$type != "numeric") {
        shares <- predict(model, data, "prob", missing = "false")
        expect_equal(rowSums(shares), rep(1, nrow(data)))
      }
      expect_identical(glance(model)$rules, ncol(holds))
      expect_setequal(tidy(model)$rule, as.character(colnames(holds)))
      shares <- column_importance(model)$importance
      expect_equal(sum(shares), min(ncol(holds), 1))
      effects <- drawn(plot(model, type = "effects"))$value
      expect_setequal(as.character(effects$column), model$rules$columns$name)
      expect_shown(model)
    })
  })
}

test_that("a model's SQL, and its scorecard's, give what they predict", {
  con <- local_database()
  for_each_case(4, function(case) {
    model <- fit_model(case)
    data <- case$x
    store_rows(con, data)
    expect_identical(
      length(as_sql(model, con)), NCOL(predict(model, data, "link"))
    )
    expect_sql(model, con, data)
    if (model$outcome$type == "binary") {
      card <- reloaded(as_scorecard(model, pdo = 100))
      expect_output(print(card))
      expect_sql(card, con, data)
    }
  })
})

test_that("cross-validation predicts each row once, and scores what it kept", {
  for_each_case(4, function(case) {
    method <- draw(learners)[[1]]
    result <- rlang::inject(fit_case(
      cross_validate, case,
      learner = method$fit, folds = 2, !!!method$quick
    ))
    rows <- result$predictions
    expect_identical(sort(rows$row), which(is_kept(case)))
    expect_identical(paste(rows$observed), paste(case$y[rows$row]))
    first <- rows[rows$fold == 1, ]
    measures <- tidy(result)[1, ]
    if (is.factor(rows$observed)) {
      right <- first$observed == first$.pred_class
      expect_equal(measures$accuracy, weighted.mean(right, first$weight))
    } else {
      squares <- (first$observed - first$.pred)^2
      expect_equal(measures$rmse^2, weighted.mean(squares, first$weight))
    }
    expect_shown(reloaded(result))
    same <- compare_validations(result, again = reloaded(result))
    expect_equal(same$difference[[2]], 0)
  })
})

test_that("rules are confirmed on other rows only, and refitted on any", {
  for_each_case(4, function(case) {
    weights <- shares_of(case$weights)
    model <- fit_model(case)
    rows <- c(seq_along(case$y), which(is_kept(case))[[1]])
    for (object in list(model, fit_case(find_correlated, case, top = 3))) {
      expect_refusal(
        confirm_rules(object, case$data, weights = !!weights), "very rows"
      )
      other <- case$data[rows, ]
      table <- confirm_rules(reloaded(object), other, weights = !!weights[rows])
      expect_identical(table$rule, tidy(object)$rule)
    }
    stable <- column_stability(model, case$data, 2, weights = !!weights)
    expect_true(all(model$rules$columns$name %in% tidy(stable)$column))
    expect_output(print(reloaded(stable)))
    drawn(plot(stable))
  })
})

test_that("the spectrum of a model gives back its link on its rows", {
  for_each_case(5, function(case) {
    model <- fit_model(case)
    class <- link_class(model)
    spectrum <- reloaded(fourier_spectrum(model, positive = class))
    # A spectrum takes x <= 3 for the opposite of x > 3 where training did, so
    # it differs from the model at a missing value that is new.
    data <- case$x[is_kept(case), , drop = FALSE]
    link <- as.matrix(predict(model, data, "link"))[, 1]
    expect_equal(predict(spectrum, data), link)
    terms <- tidy(spectrum)
    norm <- spectral_norm(model, positive = class)
    expect_equal(norm, sum(abs(terms$estimate)))
    if (length(spectrum$dependent) == 0) {
      total <- sum(terms$order * terms$estimate^2)
      expect_equal(sum(influences(spectrum)), total)
    }
    expect_shown(spectrum)
  })
})

test_that("both methods give one spectrum of a table", {
  estimated <- function(...) fourier_spectrum(..., estimate = TRUE)
  for_each_case(5, function(case) {
    data <- case$data[c(head(names(case$x), 2), "y")]
    if (!is.numeric(data$y)) {
      data$y <- data$y == data$y[!is.na(data$y)][[1]]
    }
    fast <- fit_case(estimated, case, method = "fast", data = data)
    slow <- fit_case(estimated, case, method = "recursive", data = data)
    expect_equal(coef(fast), coef(slow))
    expect_equal(predict(fast, data), predict(slow, data))
    expect_output(print(fast))
  })
})

test_that("a recipe's step adds the rules that it lists", {
  skip_if_not_installed("recipes")
  for_each_case(3, function(case) {
    data <- case$data[!vapply(case$data, is.matrix, NA)]
    data$plain <- seq_len(nrow(data))
    step <- recipes::recipe(data) |>
      step_basis_rules(!y, outcome = "y", top = 2) |>
      recipes::prep(data)
    table <- tidy(step, number = 1)
    added <- as.matrix(recipes::bake(step, data)[table$terms])
    expect_equal(c(added == 1), c(selected_rows(table$rule, data)))
  })
})

test_that("caret's method predicts as the direct call does", {
  method <- caret_basis_rules()
  for_each_case(3, function(case) {
    sizes <- data.frame(max_rules = 3, max_order = 2)
    model <- seeded(method$fit(case$x, case$y, case$weights, sizes))
    direct <- seeded(learn_sparse(
      case$x, case$y,
      weights = shares_of(case$weights), max_rules = 3, max_order = 2
    ))
    is_quantity <- model$outcome$type == "numeric"
    model$problemType <- if (is_quantity) "Regression" else "Classification"
    expect_identical(method$predict(model, case$x), predict(direct, case$x))
  })
})

test_that("a function of awkward inputs keeps its truth table in every form", {
  for_each_case(6, make = awkward_function, function(case) {
    f <- bool_function(case$formula, case$inputs)
    box <- function(x) predict(f, x)
    tree <- bool_tree(f, TRUE, FALSE)
    forms <- list(
      f, bool_function(case$truth, case$inputs), tree, as_bool_tree(tree),
      threshold_circuit(f), bool_function(box, case$inputs)
    )
    for (form in forms) {
      expect_identical(predict(reloaded(form), rev(case$rows)), case$truth)
      expect_output(print(form))
    }
    expect_shown(tree)
    for (learn in c(learn_km, learn_sieve)) {
      model <- learn(f, epsilon = 0.02)
      expect_identical(predict(model, case$rows) == "TRUE", case$truth)
      holds <- selected_rows(names(coef(model))[-1], case$rows)
      sums <- c(cbind(1, holds) %*% coef(model))
      expect_equal(predict(model, case$rows, "link"), sums)
    }
    expect_identical(
      do.call(parity, unname(case$rows)), unname(rowSums(case$rows) %% 2 == 1)
    )
  })
})

test_that("the measures of such a function agree with their definitions", {
  for_each_case(6, make = awkward_function, function(case) {
    f <- bool_function(case$formula, case$inputs)
    signs <- 1 - 2 * case$truth
    uniform <- unname(coef(fourier_spectrum(f)))
    expect_equal(walsh(case$truth), length(signs) * uniform)
    expect_equal(c(mobius(mobius(case$truth), inverse = TRUE)), case$truth + 0)
    expect_equal(bool_properties(f)$weight, sum(case$truth))
    ends <- case$truth[c(1, length(signs))]
    expect_equal(sum(shapley_values(f)$estimate), diff(ends))
    p <- rev(setNames(case$p, case$inputs))
    spectrum <- fourier_spectrum(f, p = p)
    expect_equal(predict(spectrum, rev(case$rows)), signs)
    expect_equal(spectral_norm(f, p = p), slow_norm(signs, case$p))
    expect_equal(bellare_degree(f, p = p), slow_degree(signs, case$p))
    expect_equal(noise_stability(f, 0:1, p = p), c(coef(spectrum)[[1]]^2, 1))
    expect_gte(tree_weight(bool_tree(f, TRUE, FALSE)) + 1e-9, spectral_norm(f))
    flips <- vapply(seq_along(p), function(i) {
      mean(signs != signs[bitwXor(seq_along(signs) - 1, 2^(i - 1)) + 1])
    }, 0)
    expect_equal(influences(f), setNames(flips, case$inputs))
    expect_shown(spectrum)
  })
})
