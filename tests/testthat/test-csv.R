# A file as people and spreadsheets save it gives the same rules, or a message
# that names the cause.

sheet <- patients(60)[c("y", "age", "job", "dose")]
sheet$income <- 900 + 150 * (seq_len(60) %% 17)

csv_lines <- function(data = sheet, sep = ",", ...) {
  capture.output(write.table(data, sep = sep, row.names = FALSE, ...))
}

read_lines <- function(lines, read = read.csv, ...) {
  file <- withr::local_tempfile()
  writeLines(lines, file, useBytes = TRUE)
  read(file, ...)
}

csv_rules <- function(..., formula = y ~ .) {
  tidy(find_correlated(formula, read_lines(...), max_order = 2))
}

expect_remark <- function(object, regexp) {
  expect_warning(suppressMessages(object), regexp, class = "boolspec_warning")
}

expected <- tidy(find_correlated(y ~ ., sheet, max_order = 2))
plain <- csv_lines()
marked <- replace(plain, 1, paste0("\ufeff", plain[[1]]))

test_that("a file that is read as it was written gives the same rules", {
  expect_same <- function(...) {
    expect_identical(expect_silent(csv_rules(...)), expected)
  }
  expect_same(plain)
  expect_same(plain, stringsAsFactors = TRUE)
  expect_same(csv_lines(sep = ";", dec = ","), read.csv2)
  expect_same(csv_lines(sep = "\t"), sep = "\t")
  expect_same(paste0(plain, "\r"))
  expect_same(paste0(plain, ","))
  expect_same(append(plain, c("", ""), 9))
  expect_same(marked, fileEncoding = "UTF-8-BOM")
})

test_that("empty rows are dropped, with a count", {
  lines <- c(append(plain, c(",,,,", "  "), 9), " , , , , ")
  expect_message(rules <- csv_rules(lines), "Dropped 3 rows")
  expect_identical(rules, expected)
})

test_that("the wrong separator is named", {
  expect_refusal(csv_rules(csv_lines(sep = ";")), "separator")
  expect_refusal(csv_rules(csv_lines(sep = "\t")), "separator")
  expect_refusal(csv_rules(plain, read.csv2), "separator")
  misread <- read_lines(plain, read.csv2)
  expect_refusal(find_correlated(misread, misread$ill), "separator")
  expect_refusal(predict(bool_encoder(sheet), misread), "separator")
})

test_that("a title, a byte-order mark and capitals in the header are named", {
  titled <- c("Ward 3,,,,", ",,,,", plain)
  expect_refusal(csv_rules(titled), "title")
  expect_refusal(predict(bool_encoder(sheet), read_lines(titled)), "title")
  expect_refusal(csv_rules(toupper(plain)), "mean \"Y\"")
  for (name in c("X...y", "X.U.FEFF.y", "\u00ef..y", "\ufeffy")) {
    misread <- setNames(sheet, c(name, names(sheet)[-1]))
    expect_refusal(find_correlated(y ~ ., misread), "byte-order")
  }
})

test_that("numbers that were read as text are named", {
  expect_remark(csv_rules(csv_lines(dec = ",", sep = ";"), sep = ";"), "csv2")
  expect_remark(csv_rules(csv_lines(sep = ";"), read.csv2), "decimal mark")
  styles <- list(
    factor(sheet$dose), factor(sub(".", ",", sheet$dose, fixed = TRUE)),
    format(sheet$income, big.mark = ","), paste0("$", sheet$income),
    sub(",", "\u00a0", format(sheet$income, big.mark = ",")),
    paste(sheet$income, "\u20ac"), paste0(sheet$age, "%"),
    replace(sheet$age, 1:20, "n/a")
  )
  for (text in styles) {
    expect_remark(bool_encoder(cbind(sheet, text)), "`text` is treated as text")
  }
  units <- append(plain, ",years,,,", 1)
  expect_remark(csv_rules(units), "`age` is treated as text")
})

test_that("a quantity that was read as text is not taken for many classes", {
  commas <- csv_lines(dec = ",", sep = ";")
  expect_refusal(csv_rules(commas, sep = ";", formula = dose ~ age), "csv2")
  sheet$age[[3]] <- "#DIV/0!"
  expect_refusal(csv_rules(csv_lines(sheet), formula = age ~ .), "#DIV/0!")
  sheet$y <- replace(sheet$dose > 0.5, 3, NA) + 0
  expect_remark(csv_rules(csv_lines(sheet[-2], na = "?")), "outcome `y`")
})

test_that("dates as text, and saved row numbers, are named", {
  for (form in c("%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%Y/%m/%d %H:%M")) {
    sheet$day <- format(.Date(19000 + seq_len(60) %% 9), form)
    expect_message(csv_rules(csv_lines(sheet)), "as.Date")
  }
  numbered <- capture.output(write.csv(sheet[1:5]))
  expect_message(csv_rules(numbered), "row.names = 1")
})
