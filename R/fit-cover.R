# When two classes follow an exact law, such as "a player has three in a row",
# a sum of rules can reach no mistakes by a long way round, and then has no
# reason to change. Covering finds the law directly: take the rule that is true
# for the most rows of one class and for none of the other, and repeat on the
# rows that are left.

# At most `most` features that cover a class, or NULL. They must do so without
# each fold too, and then make no more mistakes there than the teacher.
exact_cover <- function(problem, task, teacher, most) {
  if (!may_have_cover(problem, task, teacher)) {
    return(NULL)
  }
  is_positive <- task$response$y == 1
  cover <- shortest_cover(problem, task, is_positive, most)
  if (is.null(cover)) {
    return(NULL)
  }
  mistakes <- vapply(seq_len(problem$folds), function(k) {
    used <- problem$fold != k
    part <- find_cover(problem, task, cover$side, used, most)
    if (is.null(part)) Inf else sum((part$holds != cover$side)[!used])
  }, 0)
  is_wrong <- (teacher$held_out$link > 0) != is_positive
  if (sum(mistakes) <= sum(is_wrong[problem$held])) cover$features
}

may_have_cover <- function(problem, task, teacher) {
  all(
    is_family(task$response, "binomial"), task$response$y %in% 0:1,
    length(problem$pinned$sign) == 0, problem$offset == 0,
    problem$grid$monotone == 0,
    teacher$held_out$loss <= cover_noise * teacher$gain * teacher$share
  )
}

# The positive class's cover, unless the other class has a shorter one.
shortest_cover <- function(problem, task, is_positive, most) {
  first <- find_cover(problem, task, is_positive, TRUE, most)
  if (!is.null(first)) {
    most <- length(first$features$order) - 1
  }
  find_cover(problem, task, !is_positive, TRUE, most) %||% first
}

# At most `most` `features` that cover `side` among the `used` rows, and where
# any of them `holds`; or NULL.
find_cover <- function(problem, task, side, used, most) {
  left <- side & used
  others <- !side & used
  cover <- list(side = side, features = new_features(), holds = FALSE)
  while (any(left)) {
    room <- most - length(cover$features$order)
    found <- if (room > 0) purest_rule(problem, task, left, others)
    # Later rules cover no more than this one.
    if (is.null(found) || any(found$holds & others) ||
          sum(found$holds & left) * room < sum(left)) {
      return(NULL)
    }
    cover$features <- bind_features(cover$features, found$feature)
    cover$holds <- cover$holds | found$holds
    left <- left & !found$holds
  }
  if (length(cover$features$order) > 0) cover
}

# Each of the `others` outweighs all that is `left`.
purest_rule <- function(problem, task, left, others) {
  conditions <- problem$conditions
  order <- problem$settings$max_order
  bases <- problem$settings$bases
  if (any(c("and", "or") %in% bases)) {
    bases <- setdiff(bases, "xor")
  }
  # A feature of one condition is never tabled.
  lowest <- if (all(is_tabled(bases))) min(2, order) else 1
  at <- affordable_places(conditions, task$priority, order)
  found <- run_search(
    problem$searcher, packed_conditions(conditions, at), 2 * left - 1,
    left + others * (sum(left) + 1),
    list(
      top = 1, bases = bases, min_order = lowest, max_order = order,
      score = "agreement", redundant = TRUE
    )
  )
  if (length(found$order) == 0) {
    return(NULL)
  }
  feature <- found_features(found, conditions, at)
  # The feature of an OR is its opposite.
  is_opposite <- (found$statistics$score < 0) != (found$basis == "or")
  holds <- feature_holds(feature, problem$grid) != is_opposite
  list(feature = feature, holds = holds)
}
