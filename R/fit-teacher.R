# The teacher of one response: a blend of smooth curves and boosted trees
# (src/fit/teacher.h), each the mean of the folds' models. It is a list of:
#   link        for each row of the grid
#   held_out    the fit (see fit_terms()) of the folds' predictions for their
#               held-out rows; other rows have no weight in it
#   trees       the same for the trees alone
#   fold_links  each fold's own link on the path_rows(): a column a fold
#   share       of the weight that is held out
#   gain        what the blend saves of the loss without rules, scaled to all
#               rows
#   evidence    that it is better than no rules at all: see evidence_for()
#   dispersion  see dispersion()
#   found       features from the exact search that it was given as columns

# Trees grow one split at a time, and miss a parity. So the exact search looks
# at the teacher's errors, and rules that are far beyond chance become columns.
# Those are so sure that choosing them from all rows cannot mislead the folds.
train_teacher <- function(problem, task) {
  teacher <- blend_teacher(problem, task, new_features())
  for (turn in seq_len(most_rule_turns)) {
    more <- telling_features(problem, task, teacher)
    if (length(more$order) == 0) {
      break
    }
    teacher <- blend_teacher(problem, task, bind_features(teacher$found, more))
  }
  teacher
}

# The runners-up are mostly the best rule with a passenger. So each must be
# beyond chance in the part of it that those before it do not span.
telling_features <- function(problem, task, teacher) {
  fit <- teacher$held_out
  found <- search_features(
    problem$searcher, problem$conditions, fit, task$priority, TRUE
  )
  margins <- found$gain / teacher$dispersion - found$chance
  taken <- logical(length(margins))
  known <- matrix(1, problem$grid$real)
  for (i in utils::head(order(-margins), sum(margins > chance_margin))) {
    holds <- feature_holds(features_subset(found$features, i), problem$grid)
    # Rounded, so that nothing is left of a rule that they span.
    news <- round(stats::lm.wfit(known, holds + 0, fit$curvature)$residuals, 8)
    evidence <- evidence_for(news, fit, teacher$dispersion, problem$input)
    if (evidence - found$chance[[i]] > chance_margin) {
      taken[[i]] <- TRUE
      known <- cbind(known, holds)
    }
  }
  features_subset(found$features, which(taken))
}

blend_teacher <- function(problem, task, found) {
  grid <- with_feature_columns(problem$grid, found)
  start <- task$start$link[row_sources(grid)]
  request <- list(
    grid = grid, response = task$response, fold = problem$fold,
    folds = problem$folds, start = rep(start, problem$folds),
    relevance = c(rbind(
      task$allowed, matrix(found_prior, length(found$order), problem$folds)
    )),
    seed = draw_seed(), threads = problem$threads
  )
  held <- problem$held
  traced <- path_rows(problem)
  parts <- lapply(c(smooth = TRUE, trees = FALSE), function(is_smooth) {
    links <- .Call(ffi_fit_teacher, c(request, is_smooth = is_smooth)) - start
    dim(links) <- c(grid$rows, problem$folds)
    held_out <- double(grid$real)
    held_out[held] <- links[cbind(held, problem$fold[held])]
    list(
      link = rowMeans(links), held_out = held_out,
      fold_links = links[traced, , drop = FALSE]
    )
  })
  response <- task$response
  response$weight[-held] <- 0
  blend <- blend_parts(parts, response, task$start$link, problem$input)
  link <- start + blend$link
  intercept <- blend$fit$coefficients[[1]]
  real <- seq_len(grid$real)
  null <- fit_terms(response, task$start$link)
  spread <- dispersion(blend$fit, response, problem$input)
  share <- sum(response$weight) / sum(task$response$weight)
  list(
    link = link + fit_terms(task$response, link[real])$coefficients[[1]],
    held_out = blend$fit, found = found, dispersion = spread,
    fold_links = blend$fold_links + start[traced] + intercept,
    trees = fit_terms(response, task$start$link + parts$trees$held_out),
    gain = max(null$loss - blend$fit$loss, 0) / share, share = share,
    evidence = (blend$scale > 0) *
      evidence_for(blend$held_out, null, spread, problem$input)
  )
}

# The held-out rows choose the share of the smooth part, from a prior around a
# half, and then the scale of the whole.
blend_parts <- function(parts, response, offset, input) {
  mix <- function(field, share) {
    share * parts$smooth[[field]] + (1 - share) * parts$trees[[field]]
  }
  contrast <- mix("held_out", 1) - mix("held_out", 0)
  fit <- fit_terms(
    response, offset + mix("held_out", 0.5), list(dense = contrast, sign = 0L)
  )
  information <- sum(fit$curvature * contrast^2) /
    dispersion(fit, response, input)
  lean <- fit$coefficients[[2]] * information / (information + share_prior)
  share <- min(max(0.5 + lean, 0), 1)
  held_out <- mix("held_out", share)
  fit <- fit_terms(response, offset, list(dense = held_out, sign = 1L))
  scale <- min(fit$coefficients[[2]], most_stretch)
  list(
    link = scale * mix("link", share), held_out = held_out, scale = scale,
    fold_links = scale * mix("fold_links", share),
    fit = fit_terms(response, offset + scale * held_out)
  )
}
