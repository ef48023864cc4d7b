# A validation of survival: what became of the rows, by their predicted risk.

risk_thirds <- c("Lowest risk", "Middle", "Highest risk")

survival_panel <- function(validation) {
  table <- curves_by_risk(validation$predictions)
  style <- which(risk_thirds %in% table$risk)
  list(data = table, square = TRUE, draw = function(box) {
    lty <- c(1, 5, 4)
    lwd <- 2 * graphics::par("lwd")
    box <- draw_key(
      risk_thirds[style], draw_heading(score_note(validation), box),
      col = plot_colours[style], lty = lty[style], lwd = lwd
    )
    draw_frame(
      box, axis_ticks(table$time, box_width(box)),
      axis_ticks(0:1, 2 * box_height(box), TRUE), c("Time", "No event yet")
    )
    for (i in style) {
      graphics::lines(
        table[table$risk == risk_thirds[[i]], c("time", "survival")],
        type = "s", col = plot_colours[[i]], lty = lty[[i]], lwd = lwd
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
