# How learn_sparse() gets from an input to rules and coefficients:
#
# 1. The table goes onto a grid of round knots (fit-grid.R).
# 2. A teacher learns it as well as it can (fit-teacher.R).
# 3. A student imitates the teacher with a few rules (fit-student.R).
# 4. Their coefficients are fitted, and last those of the kept terms
#    (fit-coefficients.R).
#
# A problem is what all the responses share. A task is one `response` with its
# `start` (the fit without rules), which columns each fold is `allowed`, and
# their `priority` in searches.

# The last bits of a weight can break a tie between two splits, and so change
# the model. Without them, weights on another scale give the same one.
weight_digits <- 10

# `kept` is from kept_rules(); without an `encoder` they are all that is fitted.
# Gives `rules` (the kept ones first), `intercept`, `coefficients`, `held_out`
# (see fitted_model()), the `path` (fit-path.R), the `penalty` and `shrinkage`
# that were used, and the `stop` of a search, if any.
fit_sparse <- function(input, encoder, encoding, kept, settings, limits,
                       report) {
  if (!is.null(input$weights)) {
    input$weights <- signif(input$weights, weight_digits)
  }
  problem <- c(read_responses(input), list(
    input = input, encoder = encoder, settings = settings,
    pinned = pinned_terms(kept, input), threads = limits$threads,
    searcher = new_searcher(settings, limits)
  ))
  if (settings$max_rules == 0 || is.null(encoder)) {
    return(fit_coefficients(problem, NULL, kept))
  }
  problem <- with_tasks(c(problem, plan_teacher_folds(input)), encoding)
  taught <- train_teachers(problem, report_part(report, 0, 0.5))
  if (encoding$numeric == "entropy") {
    taught <- with_entropy_knots(taught, encoding)
  }
  problem <- taught$problem
  teachers <- taught$teachers
  prices <- unlist(Map(rule_price, teachers, problem$tasks))
  price <- settings$penalty %||% signif(mean(prices), 3)
  report <- report_part(report, 0.5, 1)
  students <- train_students(problem, teachers, price, report)
  fit <- fit_coefficients(problem, students, kept)
  c(fit, list(
    path = rules_path(problem, teachers, fit),
    held_out = held_out_totals(problem, teachers), penalty = price,
    shrinkage = signif(mean(pluck_each(students, "ridge")), 3),
    stop = problem$searcher$stop
  ))
}

held_out_totals <- function(problem, teachers) {
  rows <- problem$held
  links <- lapply(teachers, function(teacher) teacher$held_out$link[rows])
  totals <- links_as_totals(do.call(cbind, links), rows, problem)
  list(rows = rows, totals = totals)
}

# `links` has a column for each response, and the `rows` of the input.
links_as_totals <- function(links, rows, problem) {
  if (ncol(links) > 1) {
    # Each was taught the log-odds of its class against the rest.
    stats::plogis(links, log.p = TRUE)
  } else {
    problem$centre + problem$unit * (links - problem$offset[rows]) +
      (problem$input$offset[rows] %||% 0)
  }
}

# Each row's `fold`, how many `folds` are fitted, and the rows that those have
# `held` out. With many rows, fewer folds hold out enough.
plan_teacher_folds <- function(input) {
  fold <- input_folds(input, fold_count)
  enough <- ceiling(fold_count * most_practice_rows / input$rows)
  folds <- min(max(fold), max(2, enough))
  list(fold = fold, folds = folds, held = which(fold <= folds))
}

# Thresholds that were chosen by the outcome would pass for a signal in the
# teacher's folds. So the teacher has none, and only the students get them.
with_entropy_knots <- function(taught, encoding) {
  problem <- taught$problem
  grid <- problem$grid
  grid[c("knots", "uses")] <- choose_knots(
    problem$input, problem$encoder, grid$columns, encoding,
    problem$settings$ramps
  )
  grid$is_free[] <- FALSE
  list(
    problem = with_grid(problem, fill_grid(grid, problem$input)),
    teachers = lapply(taught$teachers, replace, "found", list(new_features()))
  )
}

with_tasks <- function(problem, encoding) {
  encoder <- problem$encoder
  if (encoding$numeric == "entropy") {
    encoding$numeric <- "quantile"
    quiet <- replace(problem$input, "quiet", TRUE)
    encoder <- fit_encoder(quiet, screening_encoding(encoding))
  }
  starts <- lapply(problem$responses, fit_terms, problem$offset, problem$pinned)
  screen <- screen_columns(problem, encoder, starts)
  problem$is_screened <- screen$is_screened
  problem <- with_grid(problem, new_grid(
    problem$input, encoder, screen$columns, encoding, problem$settings
  ))
  packed <- packed_conditions(problem$conditions)
  problem$tasks <- Map(function(response, start, allowed) {
    gains <- column_gains(problem$searcher, packed, start, nrow(allowed))
    gains[screen$columns %in% screen$paired] <- Inf
    list(
      response = response, start = start, allowed = allowed, priority = gains
    )
  }, problem$responses, starts, screen$allowed)
  problem
}

with_grid <- function(problem, grid) {
  problem$grid <- grid
  problem$conditions <- searched_conditions(grid)
  problem
}

# Gives the `teachers`, and the `problem` with any knots that they asked for.
train_teachers <- function(problem, report) {
  for (turn in 0:most_jump_turns) {
    teachers <- lapply(seq_along(problem$tasks), function(k) {
      if (!is.null(report)) report((k - 1) / length(problem$tasks))
      train_teacher(problem, problem$tasks[[k]])
    })
    before <- problem$grid
    problem <- with_jumps(problem, teachers, sure = TRUE)
    if (identical(problem$grid$knots, before$knots)) {
      break
    }
  }
  problem <- with_jumps(problem, teachers, sure = FALSE)
  teachers <- lapply(teachers, function(teacher) {
    teacher$found <- features_regridded(teacher$found, before, problem$grid)
    teacher
  })
  list(problem = problem, teachers = teachers)
}

# Classes share the rules. The one with least to learn goes first, and leaves
# what it does not need to the others.
train_students <- function(problem, teachers, price, report) {
  students <- vector("list", length(teachers))
  left <- problem$settings$max_rules
  turns <- order(pluck_each(teachers, "gain"))
  for (turn in seq_along(turns)) {
    if (!is.null(report)) report((turn - 1) / length(turns))
    k <- turns[[turn]]
    students[[k]] <- train_student(
      problem, problem$tasks[[k]], teachers[[k]], price,
      left %/% (length(turns) - turn + 1)
    )
    left <- left - length(students[[k]]$features$order)
  }
  students
}
