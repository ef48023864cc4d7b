# A model's path (fit-path.R): its held-out score against its number of rules.

path_panel <- function(model) {
  path <- model[["path"]]
  if (is.null(path)) {
    return(no_path_panel(model))
  }
  table <- stats::setNames(
    data.frame(path$rules, path$score), c("rules", path$measure)
  )
  if (!all(is.finite(path$score))) {
    return(message_panel(table, "The held-out rows are too few for a score."))
  }
  titles <- c(
    if (any(model$kept)) "Rules, beside the kept terms" else "Rules",
    paste("Held-out", measure_labels(path$measure))
  )
  list(data = table, draw = function(box) {
    note <- "A little hopeful: the rules were chosen with all the folds."
    colour <- plot_colours[[1]]
    lwd <- 2 * graphics::par("lwd")
    box <- draw_key(
      c("The first rules", "The long model that they imitate"),
      draw_heading(note, box),
      col = c(colour, muted_colour), pch = c(19, NA), lty = 1:2, lwd = lwd
    )
    x <- axis_ticks(path$rules, box_width(box))
    y <- axis_ticks(c(path$score, path$teacher), 2 * box_height(box))
    draw_frame(box, as_ticks(x[x %% 1 == 0]), y, titles, xlim = range(x))
    graphics::abline(
      h = path$teacher, col = muted_colour, lty = 2, lwd = lwd, xpd = FALSE
    )
    graphics::lines(table, type = "o", col = colour, pch = 19, lwd = lwd)
  })
}

no_path_panel <- function(model) {
  if (model$learner != "learn_sparse" || is.null(model$trained_on)) {
    stop_boolspec(c(
      "The model has no path: only {.fn learn_sparse} records one, and it did
       not in boolspec 0.1.0.",
      i = "Compare models of several sizes with {.fn cross_validate}."
    ))
  }
  message_panel(data.frame(rules = integer()), "The model learned no rules.")
}
