#' Find the rules most correlated with an outcome
#'
#' Searches all the AND, OR and XOR rules that can be made from the columns, and
#' returns the `top` ones by absolute score. The result is exact, the same as
#' scoring every rule would give, unless it says otherwise.
#'
#' A *condition* is a yes/no test on one column, such as `age > 40`; `encoding`
#' decides which are made. A *rule* joins conditions by AND, OR or XOR (an odd
#' number of them hold), and its *order* is their number. A rule prints as R
#' code, and [subset()] with that code selects the rows that `predict()` marks.
#'
#' The best of very many rules scores well above zero by chance alone, so check
#' what you find with `permutations`, or on new data.
#'
#' # Scores
#'
#' Let B be +1 where a rule is true and -1 where it is false. Let y be +1 for
#' the positive class and -1 for the other, or the numeric outcome. All means
#' are weighted.
#'
#' * `"correlation"` is Pearson's, of y and B (0 for a constant rule). It finds
#'   rare, strong rules.
#' * `"covariance"` is the mean of (y - mean y) B. It favours broad rules, and
#'   prunes better at high orders.
#' * `"agreement"` is the mean of y B: for classes, 2 x accuracy - 1. It is the
#'   coefficient of Drake (2006). On unbalanced classes its best rules are
#'   nearly constant.
#' * `"partial"` is the correlation of y and B when both have been adjusted for
#'   the terms of `adjust`, and the default where those are given. It ranks the
#'   rules as adding each to [lm()] would. For classes it is the signed root of
#'   Rao's score statistic for adding B to the logistic regression, over the
#'   root of the number of rows. A rule that the covariates span scores 0.
#'
#' With more than two classes, each is searched against the rest and gets its
#' own `top` rules. `positive` picks one of them.
#'
#' # Checklists, and bases of your own
#'
#' "Any two of these four signs" is how many checklists are written. With
#' `"at_least"` among the `bases`, the search covers every rule "any k of these
#' conditions" with k above 1 and below their number, so from order 3 on. They
#' print with [n_true()], as in `n_true(fever, pulse > 90, rate > 20) >= 2`.
#'
#' Any other verdict on how many conditions are true can be a basis too. Give it
#' a name and a function of how many are `true`, `of` how many:
#' `bases = list("and", just_one = function(true, of) true == 1)`. It must give
#' one `TRUE` or `FALSE`. It is called once for each count at each order from 1
#' to `max_order`, and only its answers are kept.
#'
#' * These bases are exact up to order 6, and a higher `max_order` is an error.
#'   Every set of conditions is counted, so high orders need few conditions.
#' * A rule that several bases have is listed once: under AND, OR or XOR if that
#'   is searched, and else under the first of them. A verdict that is the same
#'   at every count is passed over.
#' * Dropping a condition, for `gain` and `redundant`, gives the same basis on
#'   the others. From "any k" it gives "any k" or "any k - 1".
#'
#' # Which rules are listed
#'
#' With `negations = TRUE`, a rule and its opposite (`a & b` and `!a | !b`) say
#' the same thing, so only one is listed: the one that prints with fewer
#' negations, then the one that is true less often. The score's sign tells which
#' way it points. The constant and each single condition are listed once,
#' however many bases have them.
#'
#' `direction = "higher"` lists only rules inside which the outcome is higher
#' than outside (with `adjust`, its residual), in whichever form that takes.
#' The result is the exact best of those, and permutations then test that side
#' alone. For separate causes in place of many versions of the best one, see
#' [find_subgroups()].
#'
#' With `redundant = FALSE`, going down the ranking, a rule is skipped if
#'
#' * it has two or more conditions and dropping one scores at least as well, in
#'   either direction,
#' * a listed rule uses the same set of columns, or
#' * a listed rule splits the rows in the same way.
#'
#' Ties go to the lower order, then by basis, column, condition and negation, so
#' the result does not depend on the processor or the threads.
#'
#' The search of Drake (2006) is `max_order = Inf, min_order = 0,
#' negations = FALSE, score = "agreement", redundant = TRUE`. With
#' `control = search_control("best_first")`, those are the defaults.
#'
#' # Is it real?
#'
#' `permutations = 999` repeats the search on 999 shuffles of the outcome. A
#' rule's `p_value` is (1 + the shuffles whose best rule scores at least as
#' high) / (1 + 999). This is Westfall and Young's max-T method: it allows for
#' every rule and class that was searched, so needs no further correction. It
#' tests association, not interaction: a rule that holds one strong condition is
#' significant whatever its others add, for which see `gain`. [set.seed()]
#' repeats the p-values.
#'
#' * `counts` are shuffled as the repeated rows would be, and may add up to 10
#'   million.
#' * With `groups`, each group takes the outcomes of another group of the same
#'   size, row for row in their order. If every group has a single outcome,
#'   sizes within a factor of 1.5 will do. So what is tested is association
#'   beyond a group's size and a row's place in it. Too few groups of like size
#'   are an error. With `adjust`, six or more groups of any sizes will do.
#' * `weights` move with the outcome if they are the same within each class.
#'   If not, each shuffle is searched twice, with the weights moved and left in
#'   place, and the larger p-value is given. It is valid for weights that depend
#'   on the outcome or on the predictors, but not always for both at once.
#' * With `missing = "false"` in [bool_encoding()], values that are missing more
#'   often in one class could pass for an effect. So a rule's `p_value` is that
#'   of its strength in the rows where its columns are complete, if that is
#'   less.
#' * Thresholds by entropy are chosen anew for each shuffle, which is slower.
#'   With `adjust` as well, they are refused.
#' * The limits of [search_control()] hold for each shuffle. One that is stopped
#'   counts with its bound, so p-values can be too large but not too small.
#'
#' # Adjusting for covariates
#'
#' `adjust = ~ age + sex` asks what each rule adds to a regression on those
#' terms: linear for a quantity, and logistic for each class against the rest. A
#' bare number or date with five or more values enters as a natural spline of
#' four degrees of freedom, as `splines::ns(age, 4)` would, or rules would get
#' the credit for a missed curve. Write `I(age)` for a straight line. Scores
#' other than `"partial"` are taken against the residuals, with the rule itself
#' not adjusted. `mean_true`, `mean_false` and `accuracy` are always those of
#' the outcome itself.
#'
#' A plain shuffle would also cut the outcome loose from the covariates, and so
#' test the wrong thing. With `adjust`, each permutation is therefore an outcome
#' that the covariates alone could have given:
#'
#' * A quantity is drawn in two ways, and the larger p-value is given. Shuffling
#'   its residuals, in units of the spread that the covariates predict, allows
#'   for skew. Flipping their signs, a whole group at a time, allows for unequal
#'   variances of any cause.
#' * Classes are dealt to the rows by their fitted odds (multinomial, for more
#'   than two), and the regression is updated by one Newton step.
#' * Where `groups` differ too much to exchange outcomes, each group's residuals
#'   are multiplied by a random sign, and again by one of Mammen's skewed
#'   factors. The larger p-value is given.
#'
#' These are approximate, and need many more rows or groups than terms. As in
#' any regression, covariates that act together need their product:
#' `~ age * sex`.
#'
#' # Time
#'
#' Twice the conditions take four times as long at order 2, and eight times as
#' long at order 3. Higher orders depend on how much can be pruned. The search
#' stops at the time limit of [search_control()], and says at its start if it is
#' unlikely to finish.
#'
#' The partial score takes about half as long again for each term of the
#' regression (a spline has four, and a factor one for each level). It can prune
#' only rare ANDs and ORs, so it suits low orders.
#'
#' @param x A formula, with the data as the next argument or as `data`; or the
#'   predictors, as a data frame, a matrix, a sparse `Matrix` or genotypes (see
#'   [read_genotypes()], whose phenotype is the default `y`).
#' @param y The data, after a formula. Otherwise the outcome: a factor, or a
#'   character, logical or numeric vector. Numbers that are all 0 or 1, or all
#'   -1 or 1, are two classes; other numbers are a quantity. Rows where it is
#'   missing are dropped.
#' @param ... `formula` and `data`, if you name them. All other arguments must
#'   be named in full.
#' @param top A whole number up to 100,000: how many rules to return.
#' @param bases A character vector: any of `"and"`, `"or"`, `"xor"` and
#'   `"at_least"` (any k of the conditions). Or a list of those and of your own
#'   named functions, such as `just_one = function(true, of) true == 1`: see
#'   "Checklists" in [find_correlated()].
#' @param min_order,max_order Whole numbers: the fewest and the most conditions
#'   in a rule. `min_order = 0` admits the constant, and `max_order = Inf` lifts
#'   the cap.
#' @param score A string: `"correlation"`, `"covariance"`, `"agreement"` or
#'   `"partial"`. The default is the first, or with `adjust` the last.
#' @param min_support A number up to 0.5: the least share of the weight on each
#'   side of a rule. `NULL` is `min(0.05, 10 / n)` for `"correlation"` and
#'   `"partial"` and 0 for the other scores, where n is the number of rows, each
#'   as often as `counts` (or whole `weights`) say.
#' @param negations `TRUE` or `FALSE`: whether conditions may be negated.
#' @param redundant `TRUE` or `FALSE`: whether to list rules that add nothing to
#'   a better one.
#' @param adjust A one-sided formula of covariates, as for [glm()], or `NULL`.
#'   Its columns come from the data and are not searched. Rows that lack one are
#'   dropped. A bare number enters as a spline, and `I(age)` as a line. Its
#'   factors may have 1,000 levels in all.
#' @param permutations A whole number up to a million: how many shuffles of the
#'   outcome give the p-values. With 0 there are none.
#' @param direction A string: `"higher"` or `"lower"` for only the rules where
#'   the outcome is so, or `"both"`.
#' @param weights How much each row matters, as with sampling or class weights:
#'   a numeric vector, or a column's name (bare or in quotes), which is then not
#'   among the predictors that `.` or `x` gives. Only their ratios count, and 0
#'   drops a row. Unequal whole numbers could also be counts, so they are
#'   refused for p-values, validation and learners that tune themselves: say
#'   `counts = w` or `weights = w / sum(w)`. hardhat's importance and frequency
#'   weights mean what they say. With a formula a column hides a variable of the
#'   same name, and with `x` and `y` the variable comes first.
#' @param counts How many times each row was seen: whole numbers, or a column's
#'   name. The result is that of the repeated rows. (Past a million in all,
#'   folds share out each row in up to 100 pieces.)
#' @param groups Which rows belong together, such as one patient's visits: a
#'   vector, or a column's name. No fold and no permutation splits a group.
#'   With `NULL`, the copies of a row are a group, if rows repeat far more often
#'   than chance explains and agree on the outcome, as after oversampling.
#' @param positive The label of the positive class. `NULL` is the second level
#'   in use (text is sorted as in the C locale), `TRUE` or 1. Of more than two
#'   classes, it is the one to search against the rest; learners take none.
#' @param encoding The result of [bool_encoding()].
#' @param control The result of [search_control()].
#' @return A list of class `basis_search`, which keeps none of the data. See
#'   [basis_search] for its methods.
#' @inherit search_control references
#' @examplesIf rlang::is_installed("MASS")
#' found <- find_correlated(class ~ . - ID, MASS::biopsy)
#' found
#' head(predict(found, MASS::biopsy)[, 1:2])
#'
#' # A quantity, and only ANDs of two conditions
#' find_correlated(mpg ~ ., mtcars, top = 3, bases = "and", max_order = 2)
#'
#' # Checklists: any two of three signs
#' find_correlated(class ~ . - ID, MASS::biopsy, top = 3, bases = "at_least")
#'
#' # What is left once weight is allowed for, and is it more than chance?
#' set.seed(1)
#' find_correlated(mpg ~ ., mtcars,
#'   top = 3, max_order = 2, adjust = ~wt, permutations = 199
#' )
#' @export
find_correlated <- function(x, y, ..., top = 10, bases = c("and", "or", "xor"),
                            min_order = 1, max_order = 3,
                            score = c(
                              "correlation", "covariance", "agreement",
                              "partial"
                            ),
                            min_support = NULL, negations = TRUE,
                            redundant = FALSE, adjust = NULL, permutations = 0,
                            direction = c("both", "higher", "lower"),
                            weights = NULL, counts = NULL, groups = NULL,
                            positive = NULL, encoding = bool_encoding(),
                            control = search_control()) {
  started <- unclass(Sys.time())
  check_class(control, "search_control", "search_control")
  use_engine_defaults(control, environment())
  scores <- c(search_scores, "partial")
  if (!is.null(adjust) && identical(score, scores)) {
    score <- "partial"
  }
  settings <- search_settings(
    top, bases, min_order, max_order, score, min_support, negations, redundant,
    scores
  )
  settings$direction <- check_choice(direction, c("both", "higher", "lower"))
  check_count(permutations, 0, most_permutations)
  input <- read_adjusted(
    x, y, ...,
    roles = rlang::enquos(weights = weights, counts = counts, groups = groups),
    adjust = adjust, positive = positive
  )
  settings$adjust <- input$terms
  settings$min_support <- min_support %||% default_support(settings, input)
  check_engine(settings, control)
  encoder <- fit_encoder(input, encoding)
  packed <- pack_input(encoder, input)
  if (permutations > 0) {
    check_permutations(input, encoding)
    settings$permutations <- permutations
  }

  report <- progress_reporter(control, "Searching")
  limits <- control_for_c(control, report, default_seconds)
  inform_if_hopeless(packed, input, settings, limits)
  request <- search_request(packed, input, settings, limits)
  request$weights <- typed_weights(input)
  request$trace <- if (isTRUE(control$trace)) TRUE
  searching <- unclass(Sys.time())
  found <- join_targets(search_anywhere(request, control), request)
  if (!is.null(adjust)) {
    found <- with_raw_means(found, packed, input)
  }
  found <- with_counts(found, packed, input)
  if (permutations > 0) {
    inform_if_slow(unclass(Sys.time()) - searching, found$status, permutations)
    found <- with_p_values(
      found, packed, input, encoder, encoding, settings, limits, control
    )
  }
  if (!found$status$exact) {
    warn_inexact(found$status, settings)
  } else if (isTRUE(found$status$permutations_stopped > 0)) {
    warn_stopped_permutations(found$status, permutations)
  }
  found$status$seconds <- unclass(Sys.time()) - started
  new_basis_search(found, encoder, input, settings)
}
