#' @rdname plots
#' @export
plot.fourier_spectrum <- function(x, ..., type = c("terms", "orders"), n = 15,
                                  main = NULL) {
  check_dots_empty(...)
  is_chosen <- !missing(type)
  type <- check_choice(type, c("terms", "orders"), multiple = TRUE)
  check_count(n, 1, most_plotted)
  x <- open_saved(x)
  if (!is_chosen && !is_whole(x)) {
    type <- "terms"
  }
  if ("orders" %in% type) {
    check_whole(x, "shares of variance")
  }
  panels <- lapply(stats::setNames(nm = type), function(name) {
    if (name == "terms") terms_panel(x, n) else orders_panel(x)
  })
  draw_figure(panels, main, paste("Fourier spectrum of", x$subject))
}

# The constant is only noted: as the mean of a quantity it can dwarf the rest.
terms_panel <- function(spectrum, n) {
  sums <- spectrum_sums(spectrum)
  terms <- largest_terms(spectrum, sums, n + 1)
  terms <- terms_subset(terms, utils::head(which(terms$order > 0), n))
  table <- list2DF(list(
    term = terms_text(terms, spectrum$inputs), order = terms$order,
    estimate = terms$estimate
  ))
  if (nrow(table) == 0) {
    text <- c(lacking_note(spectrum), "There is no term but the constant.")
    return(message_panel(table, text))
  }
  coding <- if (all(spectrum$p == 0.5)) "true as -1" else "true as negative"
  title <- paste("Coefficient, with", coding)
  rows_panel(
    table,
    label = encodeString(table$term), noun = "terms",
    count = sum(sums$count[-1]),
    strips = list(bar_strip(table$estimate, title)),
    note = c(lacking_note(spectrum), if (sums$count[[1]] > 0) {
      held <- spectrum$terms
      constant <- spectrum$dense[1] %||% held$estimate[held$order == 0]
      paste("Constant term", short_number(constant))
    })
  )
}

lacking_note <- function(spectrum) {
  c(
    if (spectrum$threshold > 0) {
      paste("Only terms above", format(spectrum$threshold))
    },
    if (!spectrum$exact) "Not exact: terms may be missing.",
    if (spectrum$estimated) "Estimated from a sample."
  )
}

orders_panel <- function(spectrum) {
  table <- list2DF(as.list(summary(spectrum))[1:4])
  if (nrow(table) == 0) {
    return(message_panel(table, "There is no variance."))
  }
  list(data = table, draw = function(box) draw_orders(table, box))
}

draw_orders <- function(table, box) {
  orders <- table$order
  draw_frame(
    box, as_ticks(intersect(orders, pretty(c(0, orders), 10))),
    axis_ticks(c(0, table$share), 2 * box_height(box), TRUE),
    c("Order (inputs in a term)", "Share of variance"),
    xlim = range(orders) + c(-0.5, 0.5)
  )
  half <- min(0.38, abs(graphics::xinch(2 * line_height())))
  graphics::rect(
    orders - half, 0, orders + half, table$share,
    col = plot_colours[[1]], border = NA
  )
}
