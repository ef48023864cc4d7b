one_of_each <- function() {
  set.seed(1)
  list(
    find_correlated(y ~ ., patients(), max_order = 1), hand_model(),
    cross_validate(y ~ ., patients(), learner = learn_low_degree, folds = 2),
    as_bool_tree(~ a & b | c)
  )
}
objects <- one_of_each()

test_that("every plot returns its data invisibly and leaves par() alone", {
  withr::local_pdf(NULL)
  starts <- expression(
    NULL,
    graphics::par(mai = 1:4 / 5, cex = 0.7, lwd = 2, pty = "s", las = 1),
    graphics::par(plt = c(0.2, 0.7, 0.3, 0.9)),
    plot(1:10, log = "xy")
  )
  for (start in starts) {
    eval(start)
    # Some settings take effect only with the next plot.
    if (!graphics::par("xlog")) graphics::plot.new()
    for (object in objects) {
      before <- graphics::par(no.readonly = TRUE)
      expect_type(expect_invisible(plot(object)), "list")
      expect_equal(graphics::par(no.readonly = TRUE), before)
    }
  }
})

test_that("every plot takes one cell of a grid", {
  grid <- drawn(width = 14, {
    graphics::par(mfrow = c(2, 3))
    for (object in objects) plot(object, main = "Here")
    graphics::par("mfg")
  })
  expect_identical(grid$pages, 1L)
  expect_legible(grid)
  at <- grid$text == "Here"
  cell <- grid$left[at] %/% (14 * 24) + 3 * (grid$top[at] < 7 * 36)
  expect_equal(cell, seq_along(objects) - 1)
})

test_that("the plots that follow are placed as they would have been", {
  withr::local_pdf(NULL)
  region_after <- function(first) {
    graphics::layout(cbind(1, 2), widths = c(1, 2))
    plot(first)
    graphics::plot.new()
    graphics::par("plt")
  }
  expected <- region_after(1:3)
  expect_equal(region_after(objects[[1]]), expected)
})

test_that("a copy on another device is laid out for that device", {
  withr::local_pdf(NULL, 14, 14)
  grDevices::dev.control("enable")
  plot(objects[[1]])
  recorded <- grDevices::recordPlot()
  copy <- drawn(grDevices::replayPlot(recorded), 3, 2.5)
  expect_identical(copy[-1], drawn(plot(objects[[1]]), 3, 2.5)[-1])
})

test_that("a device with no room is no error", {
  for (object in objects) {
    for (inches in list(c(0.3, 0.3), c(0.1, 9), c(9, 0.1))) {
      withr::with_pdf(NULL, width = inches[[1]], height = inches[[2]], {
        before <- graphics::par("mar")
        expect_silent(plot(object))
        expect_identical(graphics::par("mar"), before)
      })
    }
  }
})

test_that("the title can be set or dropped, and is only ever text", {
  model <- hand_model()
  usual <- drawn(plot(model))$text
  expect_identical(drawn(plot(model, main = ""))$text, usual[-1])
  expect_identical(drawn(plot(model, main = "{a} %s"))$text[[1]], "{a} %s")
})

test_that("bad arguments are refused before anything is drawn", {
  refuses <- function(code, text) {
    expect_error(code, text, class = "boolspec_error")
  }
  page <- drawn(for (object in objects) {
    refuses(plot(object, mian = "a"), "Did you mean `main`")
    refuses(plot(object, main = 1), "`main` must be a string")
    refuses(plot(object, 1), "unnamed argument")
    refuses(plot(object, n = 1001), "`n`")
    refuses(plot(object, type = "l"), "`type`")
    object$format_version <- 99L
    refuses(plot(object), "format|newer")
  })
  expect_identical(page$pages, 0L)
})

test_that("the check of legibility sees text that touches or is cut off", {
  for (x in list(c(0.5, 0.52), c(0.5, 1.1))) {
    page <- drawn({
      graphics::plot.new()
      graphics::text(x, 0.5, "Some text here", xpd = NA)
    })
    expect_match(illegible_text(page), "Some text")
  }
})
