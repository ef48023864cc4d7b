# A validation of survival: what became of the rows, by their predicted risk.

risk_thirds <- c("Lowest risk", "Middle", "Highest risk")

survival_panel <- function(validation) {
  table <- curves_by_risk(validation$predictions)
  style <- which(risk_thirds %in% table$risk)
  key <- data.frame(
    label = risk_thirds[style], col = plot_colours[style], pch = NA,
    lty = c(1, 5, 4)[style]
  )
  list(data = table, square = TRUE, draw = function(box, size) {
    box <- draw_heading(score_note(validation), box, size, col = muted_colour)
    shown <- place_key(key, box_width(box), size, 0.5)
    place <- draw_frame(
      table$time, 0:1, c("Time", "No event yet"), box, size,
      key_height(shown, size),
      percent = TRUE
    )
    draw_key(shown, place$below, size)
    for (i in seq_along(style)) {
      curve <- table[table$risk == key$label[[i]], ]
      graphics::lines(
        place$x(curve$time), place$y(curve$survival),
        type = "s", col = key$col[[i]], lty = key$lty[[i]],
        lwd = 2 * graphics::par("lwd")
      )
    }
  })
}

# Rows of the same risk stay together, so there may be fewer than three curves.
curves_by_risk <- function(rows) {
  rank <- dense_rank(rows$risk) + 1L
  shares <- proportions(group_sums(rows$weight, rank, max(rank)))
  third <- pmin(floor(3 * (cumsum(shares) - shares / 2)) + 1, 3)[rank]
  curves <- lapply(sort(unique(third)), function(k) {
    data.frame(risk = risk_thirds[[k]], kaplan_meier(rows[third == k, ]))
  })
  do.call(rbind, curves)
}

kaplan_meier <- function(rows) {
  time <- sort(unique(rows$observed))
  sums <- unname(rowsum(
    rows$weight * cbind(rows$event, 1), match(rows$observed, time)
  ))
  at_risk <- rev(cumsum(rev(sums[, 2])))
  data.frame(
    time = c(min(0, time), time),
    survival = c(1, cumprod(1 - sums[, 1] / at_risk))
  )
}
