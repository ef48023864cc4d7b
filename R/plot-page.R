# Every plot takes one figure of the device, however many panels it has, so it
# fits into a user's par(mfrow), which layout() would undo. A "box" is a part of
# that figure: its `left`, `right`, `bottom` and `top` in inches.

#' Pictures of searches, models, cross-validations, spectra and trees
#'
#' These `plot()` methods use base graphics. Each takes one figure, so it can go
#' in a grid made by `par(mfrow)`, and leaves [par()] as it was. To add to a
#' plot, redraw it from the data that it returns. The colours are Okabe and
#' Ito's, which are safe for colour-blind readers.
#'
#' * A **search**: each rule's score, and the outcome in the rows where it is
#'   true and where it is false. Any p-values are at the right.
#' * A **model**: each rule's coefficient, with the share of rows where it is
#'   true (`"rules"`), [column_importance()] (`"columns"`), the shape of each
#'   column's effect (`"effects"`), and how many rules it needs (`"path"`).
#' * A **scorecard**: the points of each bin and rule.
#' * A **cross-validation**, from all its out-of-fold predictions pooled: the
#'   ROC curve (`"roc"`), and the observed rate against the predicted
#'   probability in up to ten bins of about equal weight (`"calibration"`). With
#'   more than two classes, each is set against the rest. For a quantity or
#'   a count, observed against predicted values (`"observed"`). For survival,
#'   the Kaplan-Meier curves of the thirds of the rows by predicted risk
#'   (`"survival"`).
#' * A **spectrum**: its largest terms but for the constant (`"terms"`), and the
#'   share of variance by order (`"orders"`).
#' * A **tree**: its tests and leaves.
#'
#' `"effects"` shows what each value of a column adds to the link, compared with
#' the average training row, all on one scale. A curve covers the middle 98% of
#' the training values and every threshold. Levels, special codes and missing
#' values are points. Where a rule has other columns, each is held at its
#' average, so an XOR may look flat: such columns have a star.
#'
#' `"path"` is for [learn_sparse()]. Its rules are put in order of what they
#' add, and the first 1, 2, 3, ... are scored on the learner's own held-out
#' folds (at most 10,000 rows), with coefficients from the other folds. Where
#' the curve levels off, or meets the dashed line, is a good `max_rules`.
#'
#' The dashed line marks the long model that the rules imitate. They were chosen
#' with all the folds, so whatever they would gain over it is luck, and is taken
#' off, in equal parts for each rule. The curve can still be a little hopeful:
#' for a score to report, use [cross_validate()]. Models saved by boolspec 0.1.0
#' and those learned from queries have neither plot.
#'
#' Long text is wrapped, and shrinks to 6 points to make room (further in a
#' panel under about 2.5 inches). If that is not enough, the last rules or the
#' deepest tests are left out and the plot says so: use a larger device. Set the
#' font by `par(family)` and the largest text by `par(cex)`. Characters that a
#' device refuses are drawn as codes like `<U+4E2D>`; [cairo_pdf()] takes more
#' of them than [pdf()].
#'
#' @param x The result of [find_correlated()], a learner, [cross_validate()],
#'   [as_scorecard()], [fourier_spectrum()] or [bool_tree()].
#' @param ... Must be empty.
#' @param type A character vector: the panels to draw, of those named above. For
#'   a cross-validation, `NULL` is all that suit the outcome.
#' @param n A whole number: the most rules, columns, terms or tests to draw, up
#'   to 1,000. With more than two classes, they share it.
#' @param main A string for the title, `""` for none, or `NULL` for the default.
#' @return Invisibly, the data of the panel as a data frame, or for several a
#'   list of them named by `type`. It does not depend on the device's size.
#'   * A search, a scorecard, `"rules"` and `"terms"`: the chosen rows of
#'     `tidy()`.
#'   * `"columns"`: those of [column_importance()].
#'   * `"effects"`: `column`, `class` (with more than two), the column's `type`,
#'     a `value` on the curve (dates as numbers) or else a `level`, and its
#'     `effect`.
#'   * `"path"`: `rules` (not counting kept terms), and the family's score, such
#'     as `auc`.
#'   * `"roc"`: `class`, `threshold`, and the `false_positive` and
#'     `true_positive` rates of predicting the class at or above it.
#'   * `"calibration"`: `class`, and each bin's mean `predicted` probability,
#'     `observed` rate and `weight`.
#'   * `"observed"`: `row`, `observed`, `predicted` and `weight`.
#'   * `"survival"`: `risk` (its third), `time` and `survival`.
#'   * `"orders"`: the columns of `summary()`.
#'   * A tree, level by level: `node`, `parent`, `branch`, `depth`, `leaf`,
#'     `label`, and the number of `leaves` at or below the node.
#' @examples
#' set.seed(1)
#' plot(find_correlated(am ~ wt + qsec + hp, mtcars))
#'
#' fit <- learn_sparse(mpg ~ wt + hp + qsec, mtcars, max_rules = 5)
#' plot(fit)
#' plot(fit, type = "columns", main = "Fuel economy")
#' plot(fit, type = "effects")
#' plot(fit, type = "path")
#'
#' plot(cross_validate(am ~ wt + qsec, mtcars,
#'   learner = learn_low_degree, folds = 4
#' ))
#'
#' plot(fourier_spectrum(~ a & b | c & !d))
#' plot(as_bool_tree(~ a & b | c & !d))
#' @name plots
NULL

most_plotted <- 1000

# Okabe and Ito's, with the two that differ most in grey first.
plot_colours <- c(
  "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000"
)
guide_colour <- "grey88"
muted_colour <- "grey40"

# `panels` is a named list. Each has its `data`, and `draw`: a function of a
# box. It may say that it is `square`. `title` is the default for `main`.
draw_figure <- function(panels, main, title) {
  if (!is.null(main) && !rlang::is_string(main)) {
    stop_argument(main, "a string, or `NULL`", "main")
  }
  # In this order, since `usr` is read by whether the axes are logarithmic.
  old <- graphics::par(c("xlog", "ylog", "usr", "xaxp", "yaxp"))
  on.exit(graphics::par(old))
  # Margins are drawn over, but plot.new() refuses those that fill the figure.
  if (any(graphics::par("pin") <= 0)) {
    old <- c(graphics::par(mar = rep(0, 4)), old)
  }
  graphics::plot.new()
  grDevices::dev.hold()
  on.exit(grDevices::dev.flush(), add = TRUE)
  # Recorded as a call, so that a resized or copied plot is laid out afresh.
  grDevices::recordGraphics(
    draw_panels(panels, title),
    list(panels = panels, title = main %||% title), topenv()
  )
  data <- lapply(panels, `[[`, "data")
  invisible(if (length(data) == 1) data[[1]] else data)
}

draw_panels <- function(panels, title) {
  inches <- graphics::par("fin")
  count <- length(panels)
  is_wide <- inches[[1]] > 1.1 * inches[[2]]
  # The room that a panel needs is counted in lines of text.
  is_square <- all(vapply(panels, function(panel) isTRUE(panel$square), NA))
  need <- if (is_square) c(18, 21) else c(24, 17)
  room <- inches / (if (is_wide) c(count, 1) else c(1, count)) / need
  size <- max(floor(min(0.92 * text_size(), room / line_height(1))), 1)
  region <- graphics::par("plt")
  old <- c(graphics::par(c("cex", "mar")), graphics::par(
    xpd = TRUE, las = 1, mex = 1, mgp = c(0, 0.35, 0), tcl = -0.25,
    cex.axis = 1, lheight = 1, lwd = min(size / 11, 1) * graphics::par("lwd")
  ))
  on.exit({
    graphics::par(old)
    # Only if the user had set it: once set, it no longer follows the margins.
    if (any(abs(graphics::par("plt") - region) > 1e-9)) {
      graphics::par(plt = region)
    }
  })
  line <- line_height(size)
  box <- list(left = 0, right = inches[[1]], bottom = 0, top = inches[[2]])
  set_text_size(size + 1)
  box <- draw_heading(title, inset(box, line / 2), graphics::par("col"), 2)
  for (i in seq_len(count)) {
    set_text_size(size)
    panels[[i]]$draw(use_box(box_part(box, i, count, is_wide, line)))
  }
}

# Makes the box the plot region. Its coordinates are inches unless given.
use_box <- function(box, x = c(box$left, box$right),
                    y = c(box$bottom, box$top)) {
  region <- unlist(box) / rep(graphics::par("fin"), each = 2)
  # On a device with no room, a box may lie outside the figure.
  graphics::par(plt = pmin(pmax(region, 0), 1), usr = c(x, y))
  box
}

# `by` has the inches to take off each side, in the box's order.
inset <- function(box, by) {
  as.list(unlist(box) + by * c(1, -1, 1, -1))
}

box_part <- function(box, i, count, across, gap) {
  sides <- if (across) c("left", "right") else c("top", "bottom")
  gap <- if (across) 1.5 * gap else -gap
  step <- (box[[sides[[2]]]] - box[[sides[[1]]]] + gap) / count
  box[sides] <- box[[sides[[1]]]] + c(i - 1, i) * step - c(0, gap)
  box
}

box_width <- function(box) {
  box$right - box$left
}

box_height <- function(box) {
  box$top - box$bottom
}

message_panel <- function(data, text) {
  list(data = data, draw = function(box) draw_heading(text, box))
}
