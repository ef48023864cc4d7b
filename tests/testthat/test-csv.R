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

test_that("a header that was misread is shown", {
  expect_refusal(csv_rules(c("Ward 3,,,,", ",,,,", plain)), "\"Ward.3\"")
  expect_refusal(csv_rules(toupper(plain)), "columns are \"Y\"")
})

test_that("numbers that were read as text are refused", {
  expect_refusal(csv_rules(csv_lines(dec = ",", sep = ";"), sep = ";"), "csv2")
  expect_refusal(csv_rules(csv_lines(sep = ";"), read.csv2), "decimal mark")
  styles <- list(
    format(sheet$income, big.mark = ","), paste0("$", sheet$income),
    sub(",", "\u00a0", format(sheet$income, big.mark = ",")),
    paste(sheet$income, "\u20ac"), paste0(sheet$age, "%"),
    replace(sheet$age, 1:20, "n/a")
  )
  for (text in styles) {
    expect_refusal(bool_encoder(cbind(sheet, text)), "`text` is text")
  }
  expect_refusal(csv_rules(append(plain, ",years,,,", 1)), "`age`.*years")
})

test_that("a quantity that was read as text is not taken for many classes", {
  commas <- csv_lines(dec = ",", sep = ";")
  expect_refusal(csv_rules(commas, sep = ";", formula = dose ~ age), "csv2")
  sheet$age[[3]] <- "#DIV/0!"
  expect_refusal(csv_rules(csv_lines(sheet), formula = age ~ .), "#DIV/0!")
})

test_that("dates as text are refused, and saved row numbers left out", {
  numbered <- capture.output(write.csv(sheet))
  expect_message(rules <- csv_rules(numbered), "row numbers")
  expect_identical(rules, expected)
  forms <- c("%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%Y/%m/%d %H:%M", "%b %d, %Y")
  for (form in forms) {
    sheet$day <- format(.Date(19000 + seq_len(60) %% 19), form)
    expect_refusal(csv_rules(csv_lines(sheet)), "as.Date")
  }
})
