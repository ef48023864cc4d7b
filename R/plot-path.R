# A model's path (fit-path.R): its held-out score against its number of rules.

path_panel <- function(model, call) {
  path <- model[["path"]]
  if (is.null(path)) {
    return(no_path_panel(model, call))
  }
  table <- stats::setNames(
    data.frame(path$rules, path$score), c("rules", path$measure)
  )
  if (!all(is.finite(path$score))) {
    return(message_panel(table, "The held-out rows are too few for a score."))
  }
  key <- data.frame(
    label = c("The first rules", "The long model that they imitate"),
    col = c(plot_colours[[1]], muted_colour), pch = c(19, NA), lty = 1:2
  )
  titles <- c(
    if (any(model$kept)) "Rules, beside the kept terms" else "Rules",
    paste("Held-out", measure_labels(path$measure))
  )
  list(data = table, draw = function(box, size) {
    note <- "A little hopeful: the rules were chosen with all the folds."
    box <- draw_heading(note, box, size, col = muted_colour)
    shown <- place_key(key, box_width(box), size, 0.5)
    place <- draw_frame(
      path$rules, c(path$score, path$teacher), titles, box, size,
      key_height(shown, size),
      is_whole = TRUE
    )
    draw_key(shown, place$below, size)
    x <- place$x(path$rules)
    y <- place$y(path$score)
    level <- place$y(path$teacher)
    draw_strokes(min(x), level, max(x), level, lty = 2, lwd = 2)
    graphics::lines(x, y, col = key$col[[1]], lwd = 2 * graphics::par("lwd"))
    draw_points(x, y, size, key$col[[1]], 19)
  })
}

no_path_panel <- function(model, call) {
  if (model$learner != "learn_sparse" || is.null(model$trained_on)) {
    stop_boolspec(c(
      "The model has no path: only {.fn learn_sparse} records one, and it did
       not in boolspec 0.1.0.",
      i = "Compare models of several sizes with {.fn cross_validate}."
    ), call)
  }
  message_panel(data.frame(rules = integer()), "The model learned no rules.")
}
