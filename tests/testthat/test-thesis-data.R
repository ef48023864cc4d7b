test_that("missing files are downloaded once, into a new folder", {
  dir <- file.path(withr::local_tempdir(), "a {b}", "c")
  spect <- thesis_data("spect", dir, url = local_mirror(spect_files))
  expect_named(spect, c(paste0("F", 1:22), "class"))
  expect_identical(spect$F2, rep(1, 267))
  expect_identical(
    spect$class,
    factor(rep(c("abnormal", "normal"), c(80, 187)), c("normal", "abnormal"))
  )
  expect_identical(rownames(spect), as.character(1:267))
  expect_setequal(files_in(dir), c("SPECT.train", "SPECT.test"))
  expect_identical(thesis_data("spect", dir, url = local_mirror()), spect)

  unlink(file.path(dir, "SPECT.test"))
  url <- paste0(local_mirror(spect_files[2]), "/")
  expect_identical(thesis_data("spect", dir, url = url), spect)
})

test_that("the default folder is the user's cache", {
  cache <- withr::local_tempdir()
  withr::local_envvar(R_USER_CACHE_DIR = cache)
  thesis_data("spect", url = local_mirror(spect_files))
  expect_length(files_in(file.path(cache, "R", "boolspec")), 2)
})

read_heart <- function(lines, dir = withr::local_tempdir()) {
  url <- local_mirror(list("statlog/heart/heart.dat" = lines))
  thesis_data("heart", dir, url = url)
}

test_that("columns are typed, whatever the spacing and the line ends", {
  heart <- read_heart(heart_lines)
  expect_identical(heart$chest_pain_type[1:2], factor(c(4, 1), 1:4))
  expect_identical(heart$thal[1:2], factor(c(7, NA), c(3, 6, 7)))
  expect_identical(heart$cholesterol[1:2], c(200, NA))
  expect_identical(heart$oldpeak[1:2], c(1.5, 0))
  expect_identical(as.character(heart$class[1:2]), c("present", "absent"))

  expect_identical(read_heart(sub("\n", "\r\n", heart_lines)), heart)
  expect_identical(read_heart(c(heart_lines, "\n", " \n")), heart)
  unended <- c(heart_lines[-270], trimws(heart_lines[[270]]))
  expect_identical(read_heart(unended), heart)
})

test_that("a failed download is an error and leaves nothing", {
  dir <- withr::local_tempdir()
  error <- expect_error(
    thesis_data("heart", dir, url = local_mirror()), "heart.dat",
    class = "boolspec_error"
  )
  expect_identical(error$call[[1]], quote(thesis_data))
  expect_length(files_in(dir), 0)
})

test_that("a download that is not the set is refused and leaves nothing", {
  dir <- withr::local_tempdir()
  wrong <- list(
    "270 rows, but has 0" = character(),
    "270 rows, but has 1" = "<html>{stop('evaluated')}</html>\n",
    "270 rows, but has 269" = heart_lines[-270],
    "270 rows, but has 540" = rep(heart_lines, 2),
    "14 columns, but has 15" = paste("1", heart_lines),
    "Row 1 has \"5.0\" for `thal`" = sub("7.0", "5.0", heart_lines),
    "Row 1 has \"{x}\" for `age`" = sub("50.0", "{x}", heart_lines),
    "Row 1 has \"Inf\" for `age`" = sub("50.0", "Inf", heart_lines),
    "Row 1 has NA for `class`" = sub("2\n", "?\n", heart_lines)
  )
  for (reason in names(wrong)) {
    expect_error(
      read_heart(wrong[[reason]], dir), reason,
      fixed = TRUE, class = "boolspec_error"
    )
    expect_length(files_in(dir), 0)
  }
})

test_that("a bad file of the user's is named, and left alone", {
  dir <- withr::local_tempdir()
  writeLines("mine", file.path(dir, "heart.dat"))
  expect_error(read_heart(heart_lines, dir), "Delete", class = "boolspec_error")
  expect_identical(readLines(file.path(dir, "heart.dat")), "mine")
})

test_that("arguments are checked", {
  url <- local_mirror(spect_files)
  dir <- withr::local_tempdir()
  refused <- function(code, text) {
    expect_error(code, text, class = "boolspec_error")
  }
  refused(thesis_data(dir = dir, url = url), "`name` must be one of")
  refused(thesis_data("wisc", dir, url = url), "`name` must be one of")
  refused(thesis_data(names(thesis_sets()), dir, url = url), "`name` must")
  refused(thesis_data("pima", dir, url = url), "withdrawn")
  refused(thesis_data("spect", NA_character_, url = url), "`dir` must")
  refused(thesis_data("spect", dir, url = ""), "`url` must")
  refused(thesis_data("spect", dir, url = url, uri = url), "Did you mean")
  file <- withr::local_tempfile(lines = "not a folder")
  refused(thesis_data("spect", file, url = url), "into `dir`")
})
