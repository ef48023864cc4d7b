# The share of lines that the tests run, in R and in C. Fails below 95%.
Sys.setenv(NOT_CRAN = "true")

# Without any optimisation the searches would take hours.
options(covr.flags = c(CFLAGS = "-O1 --coverage", LDFLAGS = "--coverage"))
lines <- covr::tally_coverage(covr::package_coverage(pre_clean = TRUE))

missed <- table(lines$filename[lines$value == 0])
cat("Lines not run\n")
cat(sprintf("%5d %s\n", sort(missed), names(sort(missed))), sep = "")

language <- ifelse(startsWith(lines$filename, "R/"), "R", "C")
shares <- 100 * tapply(lines$value > 0, language, mean)
cat(sprintf("%s: %.1f%% of %d lines\n", names(shares), shares, table(language)))
quit(status = as.integer(length(shares) < 2 || any(shares < 95)))
