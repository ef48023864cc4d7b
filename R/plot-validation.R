#' @rdname plots
#' @export
plot.basis_validation <- function(x, ..., type = NULL, main = NULL) {
  check_dots_empty(...)
  x <- open_saved(x)
  makers <- outcome_family(x$outcome)$panels
  type <- type %||% names(makers)
  type <- check_choice(type, names(makers), multiple = TRUE)
  panels <- lapply(makers[type], function(make) make(x))
  title <- paste("Cross-validated predictions of", encodeString(x$outcome$name))
  draw_figure(panels, main, title)
}

observed_panel <- function(validation) {
  rows <- validation$predictions
  table <- data.frame(
    row = rows$row, observed = rows$observed, predicted = rows$.pred,
    weight = rows$weight
  )
  note <- score_note(validation)
  list(data = table, square = TRUE, draw = function(box) {
    draw_square(
      draw_heading(note, box), c(table$observed, table$predicted),
      c("Predicted", "Observed")
    )
    # The more points, the smaller and fainter, where the device can do that.
    crowding <- min(max(nrow(table) / 100, 1)^-0.25, 0.8)
    is_clear <- isTRUE(grDevices::dev.capabilities()$semiTransparency)
    colour <- grDevices::adjustcolor(
      plot_colours[[1]], if (is_clear) crowding else 1
    )
    graphics::points(
      table$predicted, table$observed,
      cex = max(crowding, 0.4), col = colour, pch = 16
    )
  })
}

# A chart with the same scale both ways, and its diagonal.
draw_square <- function(box, values, titles, percent = FALSE) {
  ticks <- axis_ticks(values, min(box_width(box), box_height(box)), percent)
  draw_frame(box, ticks, ticks, titles, square = TRUE)
  draw_strokes(min(ticks), min(ticks), max(ticks), max(ticks), lty = 2)
}

score_note <- function(validation) {
  score <- validation$pooled[1]
  paste("Pooled", measure_labels(names(score)), short_number(score))
}

roc_panel <- function(validation) {
  curves <- class_curves(validation, roc_curve)
  areas <- vapply(curves, function(curve) {
    height <- curve$true_positive
    sum(diff(curve$false_positive) * (height[-1] + height[-length(height)]) / 2)
  }, 0)
  table <- stack_curves(curves)
  if (all(is.na(areas))) {
    return(message_panel(table, "No ROC curve for rows of one class."))
  }
  curves_panel(
    table, table$false_positive, table$true_positive,
    c("False positive rate", "True positive rate"),
    sprintf("%s, AUC %s", quoted(names(curves)), decimal_text(areas, 3, 0.5))
  )
}

calibration_panel <- function(validation) {
  curves <- class_curves(validation, function(score, is_class, weight) {
    bins <- min(max(validation$rows %/% 10, 3), 10)
    calibration_curve(score, is_class, weight, bins)
  })
  table <- stack_curves(curves)
  curves_panel(
    table, table$predicted, table$observed,
    c("Predicted probability", "Observed rate"), quoted(names(curves)),
    has_points = TRUE
  )
}

# A curve for a success or the positive class, or for each of more than two.
class_curves <- function(validation, curve) {
  chances <- outcome_family(validation$outcome)$chances(validation$predictions)
  lapply(chances, function(arguments) do.call(curve, arguments))
}

stack_curves <- function(curves) {
  class <- rep(names(curves), vapply(curves, nrow, 1L))
  data.frame(class, do.call(rbind, unname(curves)), row.names = NULL)
}

roc_curve <- function(score, is_class, weight) {
  threshold <- c(Inf, sort(unique(score), decreasing = TRUE))
  rate <- function(chosen) {
    sums <- cumsum(rowsum(weight * chosen, match(score, threshold)))
    c(0, sums) / sums[[length(sums)]]
  }
  data.frame(
    threshold,
    false_positive = rate(1 - is_class), true_positive = rate(is_class)
  )
}

# Rows with the same probability stay in one bin, so there may be fewer.
calibration_curve <- function(score, is_class, weight, bins) {
  sums <- rowsum(
    weight * cbind(score, is_class, 1), match(score, sort(unique(score)))
  )
  middle <- (cumsum(sums[, 3]) - sums[, 3] / 2) / sum(weight)
  sums <- unname(rowsum(sums, pmin(floor(bins * middle), bins - 1)))
  data.frame(
    predicted = sums[, 1] / sums[, 3], observed = sums[, 2] / sums[, 3],
    weight = sums[, 3]
  )
}

curves_panel <- function(table, x, y, titles, labels, has_points = FALSE) {
  curve <- match(table$class, unique(table$class))
  k <- seq_along(labels)
  # Past the colours that can be told apart, the curves go unnamed.
  is_named <- length(k) <= length(plot_colours)
  style <- if (is_named) k else rep(1, length(k))
  if (!is_named) {
    labels <- sprintf("Each of %d classes", length(k))
  }
  col <- plot_colours[style]
  pch <- if (has_points) c(16, 17, 15, 18, 1, 2, 0)[style]
  lty <- if (has_points) rep(1, length(k)) else c(1, 5, 4, 2, 6, 3, 1)[style]
  list(data = table, square = TRUE, draw = function(box) {
    lwd <- graphics::par("lwd") * (1 + is_named)
    box <- draw_key(labels, box, col = col, pch = pch, lty = lty, lwd = lwd)
    draw_square(box, c(0, pmin(c(x, y), 1)), titles, TRUE)
    for (i in k) {
      graphics::lines(
        x[curve == i], y[curve == i],
        type = if (has_points) "o" else "l", col = col[[i]], pch = pch[i],
        lty = lty[[i]], lwd = lwd
      )
    }
  })
}
