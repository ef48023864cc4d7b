test_that("each set is its reference copy, in names and values", {
  as_text <- function(data) {
    lapply(data, function(x) if (is.factor(x)) as.character(x) else x + 0)
  }
  for (name in names(thesis_sets())) {
    data <- thesis_data(name, shared_path("data/uci"), url = local_mirror())
    expected <- read_shared(
      paste0("data/thesis/", name, ".csv"),
      na.strings = "",
      colClasses = unname(vapply(data, class, ""))
    )
    expect_identical(as_text(data), as_text(expected))
    expect_identical(nlevels(droplevels(data$class)), 2L)
  }
})

test_that("Voting and Wisc 1 are the sets that R packages ship", {
  skip_if_not_installed("mlbench")
  skip_if_not_installed("MASS")
  votes <- get(utils::data(
    "HouseVotes84",
    package = "mlbench", envir = environment()
  ))
  as_lines <- function(data) {
    gsub("NA", "?", paste0(do.call(paste, c(data, sep = ",")), "\n"))
  }
  biopsy <- MASS::biopsy
  url <- local_mirror(list(
    "voting-records/house-votes-84.data" = as_lines(votes),
    "breast-cancer-wisconsin/breast-cancer-wisconsin.data" =
      as_lines(transform(biopsy, class = 2 * as.integer(class)))
  ))
  dir <- withr::local_tempdir()
  columns <- function(data) unname(as.list(data))
  expect_equal(
    columns(thesis_data("voting", dir, url = url)), columns(votes[c(2:17, 1)])
  )
  expect_equal(
    columns(thesis_data("wisc1", dir, url = url)), columns(biopsy[-1])
  )
})
