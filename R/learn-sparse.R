#' Learn a short list of rules that predicts well
#'
#' Fits a model that a person can read and apply by hand: a starting number,
#' plus points for each of a few rules. It needs no argument but the data, and
#' tunes itself by validation inside the training rows. This is the learner to
#' try first.
#'
#' A rule is a condition such as `age > 40`; an AND, OR or XOR of conditions; a
#' [ramp()], which rises from 0 to 1 between two values and so stands for a
#' slope; or a product such as `ramp(age, 30, 70) * (smoker == "yes")`. Levels
#' that behave alike are gathered into one `%in%`. An XOR is taken only where it
#' is clearly better, since it is harder to read.
#'
#' For checklists such as `n_true(fever, cough, pain, pulse > 90) >= 2`, add
#' `"at_least"` or your own basis to `bases`, and raise `max_order` to the
#' list's length. Rules of one condition, and plain ramps, go with any bases.
#'
#' The folds are random, so call [set.seed()] to repeat a fit. It is then the
#' same on any number of threads. Another seed, or another compiler, may give
#' other rules that predict about as well.
#'
#' # Outcomes
#'
#' | outcome | model | the link is |
#' |---|---|---|
#' | Two classes | logistic | the log-odds of the positive class |
#' | Up to 200 classes | multinomial | log-probabilities, plus a constant |
#' | A quantity | least squares | the prediction |
#' | `cbind(successes, failures)` | logistic | the log-odds of a success |
#' | Counts (`family = "poisson"`) | Poisson | the log of the expected count |
#' | `Surv(time, event)` | Cox (Efron's ties) | the log of the hazard ratio |
#'
#' The formula may hold an `offset()`, as in [glm()], except with more than two
#' classes.
#'
#' # What you know already
#'
#' `monotone = c(age = 1, income = -1)` says that the link never falls as `age`
#' rises, and never rises with `income`, whatever the other columns hold. (An
#' `offset()` is no part of this.) Such a column enters only through one-sided
#' conditions and ramps. Missing values and special codes are free. It is not
#' for more than two classes. With two, the link is the log-odds of the
#' `positive` one. A message names any column that, taken alone, plainly runs
#' the other way.
#'
#' `keep = ~ treatment + age + (bmi > 30) + ramp(dose, 0, 10)` puts terms in the
#' model whatever they gain. They are coded as [glm()] would code them, and
#' their coefficients are fitted to the outcome without shrinkage, given the
#' rules. A plain number enters as a straight line, and must have no missing
#' values. No row is dropped: in a factor or a logical column the missing values
#' get a term of their own. A rule is taken as it is written: `(bmi > 30)`,
#' `I(smoker)` and a ramp are 0 where their column is missing. To set those rows
#' apart, keep `is.na(bmi)` too.
#'
#' With `max_rules = 0` there are only these terms, and the coefficients are
#' those of `glm()` or `coxph()`: use it to refit a model that you have edited.
#' The formula then needs no predictors: `y ~ 1` will do.
#'
#' Codes such as -9999 that are not amounts go in [bool_encoding()], as
#' `special`.
#'
#' # Method
#'
#' Rules that are chosen straight from a noisy outcome owe much to luck. Say
#' that risk rises steadily with age, and that by chance the few people aged 52
#' all fell ill. A rule for just them would fit well, and be useless.
#'
#' So the learner works in two steps. First it fits a long model, the *teacher*,
#' which predicts well but is too large to read. Then a *student* looks for a
#' few rules that give nearly the teacher's predictions. The teacher's curve
#' passes smoothly over age 52, so the student gains nothing there, and takes
#' one ramp. Only the student's rules are kept.
#'
#' **The teacher** is a blend of a smooth curve for each column and boosted
#' trees. Five-fold validation decides how far each is fitted, and how much each
#' counts. Trees can miss conditions that matter only together, as in an XOR. So
#' the exact search of [find_correlated()] examines the teacher's errors, and if
#' it finds a rule far beyond chance, the teacher starts again with that rule as
#' one more column.
#'
#' **The student** adds, changes and drops one rule at a time. A rule stays if
#' it brings the student closer to the teacher by more than its price, the
#' `penalty`. Thresholds and the ends of ramps are round numbers, unless the
#' outcome jumps at another. A short table has too few rows to show what the
#' teacher knows, so the teacher also predicts made-up rows, each mixed from two
#' similar real ones.
#'
#' Three things follow:
#'
#' * The teacher is cautious, and the coefficients inherit that: they are
#'   smaller than [glm()] would give the same rules.
#' * If the teacher does no better on held-out rows than chance would, the
#'   student gets no rules. If it does little better, it gets few.
#' * Where the outcome follows a plain law, such as "three in a row", the
#'   teacher is the worse model. So rules are also fitted to the outcome itself,
#'   and are taken instead if they beat the teacher. Where that is close, one
#'   seed may give a few rules and another many: see [column_stability()].
#'
#' Rules add up in combinations that training never saw too. So a row that is
#' unlike any there, as after a typing error, can get a link far outside their
#' range. With counts, `exp()` magnifies that, as it does for `glm()`.
#'
#' # Wide tables
#'
#' Of more than 400 columns (fewer, past 125,000 rows), the teacher uses those
#' that look best alone, and those of any pair or triple that is far beyond
#' chance. One search covers all pairs of the columns' main conditions (levels,
#' yes/no tests and medians) up to some 10,000 of them, and all triples up to
#' about 800; fewer, with many rows. The other searches take the best columns.
#' Limits in `control` are for all the searches together, and do not cover the
#' fitting. If one stops a search, the model is not `exact`, with one warning.
#'
#' @inheritParams find_correlated
#' @param y The data, after a formula. Otherwise the outcome: see Outcomes.
#'   Numbers that are all 0 or 1, or all -1 or 1, are two classes unless
#'   `family` says otherwise. Rows where it is missing are dropped. A column
#'   that equals it is an error.
#' @param family `NULL`, to read it from the outcome; or one of `"gaussian"`,
#'   `"binomial"`, `"poisson"`, `"multinomial"` and `"cox"`; or a family such as
#'   [poisson()], with its default link.
#' @param max_order A whole number from 1 to 6: the most conditions and ramps in
#'   a rule. With 1, each column's effect stands alone.
#' @param max_rules A whole number up to 1,000: the most rules, not counting
#'   kept terms. With more than two classes, a rule counts once for each class
#'   that uses it.
#' @param ramps `TRUE` or `FALSE`. With `FALSE`, every learned rule is true or
#'   false.
#' @param penalty A number: the log-likelihood that a rule of one condition must
#'   gain, in imitating the teacher. A longer rule must gain more. A larger
#'   penalty gives fewer rules; try 0.1 to 10. `NULL` sets it from how much the
#'   teacher explains. (A quantity's likelihood is taken with the variance of
#'   the outcome.)
#' @param monotone `NULL`, or a named numeric vector of 1 and -1.
#' @param keep `NULL`, or a one-sided formula of terms.
#' @param encoding The result of [bool_encoding()]. Where it sets `cuts`, or
#'   thresholds by entropy, rules and ramps use only those thresholds (at most
#'   78 a column). Otherwise the learner chooses among about 30 a column. Of a
#'   factor with more than 250 levels, the rarest are treated as one.
#' @return A [basis_model]. Its `settings` hold the `penalty` that was used, and
#'   the `shrinkage`: the ridge term on the rules' coefficients.
#' @seealso [cross_validate()], to measure it on rows that it has not seen.
#' @examplesIf rlang::is_installed(c("MASS", "survival"))
#' set.seed(1)
#' fit <- learn_sparse(type ~ ., MASS::Pima.tr, max_rules = 5)
#' fit
#' head(predict(fit, MASS::Pima.te, type = "prob"))
#'
#' # A quantity that may only fall with weight and power
#' learn_sparse(mpg ~ wt + hp + qsec, mtcars, monotone = c(wt = -1, hp = -1))
#'
#' # Exactly two of five
#' signs <- expand.grid(rep(list(c(FALSE, TRUE)), 7))
#' learn_sparse(signs, rowSums(signs[1:5]) == 2,
#'   bases = list(two = function(true, of) true == 2), max_order = 5
#' )
#'
#' # Claims for each policy holder
#' learn_sparse(Claims ~ District + Group + Age + offset(log(Holders)),
#'   MASS::Insurance,
#'   family = "poisson"
#' )
#'
#' # Survival, with the treatment kept in
#' learn_sparse(survival::Surv(time, status) ~ karno + age + celltype,
#'   survival::veteran,
#'   keep = ~ factor(trt)
#' )
#' @export
learn_sparse <- function(x, y, ..., family = NULL,
                         bases = c("and", "or", "xor"), max_order = 3,
                         max_rules = 50, ramps = TRUE, penalty = NULL,
                         monotone = NULL, keep = NULL, weights = NULL,
                         counts = NULL, groups = NULL, positive = NULL,
                         encoding = bool_encoding(),
                         control = search_control()) {
  bases <- without_functions(bases, max_order)
  settings <- sparse_settings(bases, max_order, max_rules, ramps, penalty)
  check_class(encoding, "bool_encoding", "bool_encoding")
  check_sparse_control(control)
  input <- read_family_input(
    x, y, ...,
    roles = rlang::enquos(weights = weights, counts = counts, groups = groups),
    family = family, positive = positive, needs_predictors = is.null(keep)
  )
  check_weights_meaning(input)
  check_no_copy(input)
  settings$monotone <- read_monotone(monotone, input$predictors)
  check_sparse_limits(input, encoding, settings)
  input <- fold_units(input)
  kept <- kept_rules(keep, input, encoding, settings$monotone)
  note_contrary(settings$monotone, input, encoding$special)
  encoder <- sparse_encoder(input, encoding, kept)
  fit <- fit_sparse(
    input, encoder, encoding, kept, settings,
    control_for_c(control, NULL), progress_reporter(control, "Learning")
  )
  if (!is.null(fit$stop)) {
    warn_inexact_sparse(fit$stop)
  }
  sparse_model(fit, kept, encoder, input, settings)
}

sparse_settings <- function(bases, max_order, max_rules, ramps, penalty) {
  check_count(max_order, 1, 6)
  c(read_bases(bases, max_order), list(
    max_order = max_order,
    max_rules = check_count(max_rules, 0, 1000),
    ramps = check_flag(ramps),
    penalty = check_number(penalty, 0, allow_null = TRUE)
  ))
}

check_sparse_control <- function(control) {
  check_class(control, "search_control", "search_control")
  if (identical(control$engine, "best_first")) {
    stop_boolspec(
      "{.code engine = \"best_first\"} serves only the thesis's searches. Leave
       it out."
    )
  }
}

# Each class has a teacher and a student of its own.
most_classes <- 200

check_sparse_limits <- function(input, encoding, settings) {
  totals <- total_count(input$outcome)
  if (totals > most_classes) {
    stop_boolspec(c(
      "The outcome {.var {input$outcome$name}} has {big_number(totals)} classes,
       and the limit is {most_classes}.",
      i = "Merge rare classes. If they are amounts, make them numbers."
    ))
  }
  if (totals > 1 && any(settings$monotone != 0)) {
    stop_boolspec(c(
      "{.arg monotone} has no meaning with more than two classes, each of which
       has a link of its own.",
      i = "Fit one class against the rest, or leave it out."
    ))
  }
  crowded <- names(which(lengths(encoding$special) > most_codes))
  if (length(crowded) > 0) {
    stop_boolspec(c(
      "{.arg special} has more than {most_codes} codes for {some_of(crowded)}.",
      i = "Merge some, or put them in a factor of their own."
    ))
  }
}

# NULL if there are kept terms, and nothing to make rules of.
sparse_encoder <- function(input, encoding, kept) {
  encoding <- screening_encoding(encoding)
  if (length(input$predictors$name) == 0) {
    return(NULL)
  }
  tryCatch(
    fit_encoder(input, encoding),
    boolspec_no_conditions = function(error) {
      if (length(kept$sign) == 0) stop(error)
    }
  )
}

# The learner chooses its own thresholds. It needs the encoder's only to screen
# the columns of a wide table, for which two a column do.
screening_encoding <- function(encoding) {
  encoding$cuts <- encoding$cuts %||% if (encoding$numeric == "quantile") 2
  encoding
}

warn_inexact_sparse <- function(stop) {
  warn_boolspec(c(
    "A search for rules of {stop$order} condition{?s} stopped at its limit, so
     the model may lack a good one.",
    i = if (stop$order > 1) {
      "For exact searches, use {.code max_order = {stop$order - 1}}, or raise
       {.arg {stop$by}} in {.fn search_control}."
    } else {
      "Raise {.arg max_memory} in {.fn search_control}."
    }
  ), class = "boolspec_inexact")
}

sparse_model <- function(fit, kept, encoder, input, settings) {
  input$predictors <-
    join_predictors(input$predictors, kept$predictors, fit$rules$columns$name)
  model <- fitted_model(
    fit$rules, fit$intercept, fit$coefficients, input, "learn_sparse",
    settings = c(
      settings[c("bases", "max_order", "max_rules", "ramps")],
      Filter(length, fit[c("penalty", "shrinkage")])
    ),
    exact = is.null(fit$stop), notes = encoder$notes,
    kept = seq_along(fit$rules$order) <= length(kept$sign),
    held_out = fit$held_out
  )
  model$path <- fit$path
  with_idle_columns(model, encoder)
}
