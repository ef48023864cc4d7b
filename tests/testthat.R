library(testthat)
library(boolspec)

test_check("boolspec")
