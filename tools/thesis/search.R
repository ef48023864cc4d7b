# The measurements on whole data sets: Tables A.1, 3.1, 3.2 and 4.3.

thesis_encoding <- bool_encoding("entropy", "binary")

# Wisc 1's scores are nominal in the thesis. With levels from 0, each score is
# its own four-bit code.
as_in_thesis <- function(data, set) {
  if (set == "wisc1") {
    data[1:9] <- lapply(data[1:9], factor, levels = 0:10)
  }
  data
}

thesis_search <- function(data, top, bases, min_order = 0, max_order = Inf,
                          engine = "auto") {
  found <- find_correlated(class ~ ., data,
    top = top, bases = bases, min_order = min_order, max_order = max_order,
    score = "agreement", negations = FALSE, redundant = TRUE,
    encoding = thesis_encoding,
    control = search_control(engine, max_seconds = Inf, max_memory = 2^32)
  )
  stopifnot(glance(found)$exact)
  found
}

encoded <- function(data) {
  predict(bool_encoder(class ~ ., data, encoding = thesis_encoding), data)
}

cpu_seconds <- function(code) {
  time <- system.time(code, gcFirst = FALSE)
  time[["user.self"]] + time[["sys.self"]]
}

# The clock is coarse, so quick calls are repeated.
mean_seconds <- function(f) {
  calls <- seconds <- 0
  while (seconds < 0.2) {
    seconds <- seconds + cpu_seconds(f())
    calls <- calls + 1
  }
  signif(seconds / calls, 3)
}

describe_set <- function(data) {
  inputs <- data[names(data) != "class"]
  is_boolean <- vapply(inputs, function(x) length(table(x)) == 2, NA)
  is_factor <- vapply(inputs, is.factor, NA)
  data.frame(
    inputs = ncol(inputs), boolean = sum(is_boolean),
    continuous = sum(!is_boolean & !is_factor),
    nominal = sum(!is_boolean & is_factor), bits = ncol(encoded(data)),
    rows = nrow(data),
    majority = round(100 * max(proportions(table(data$class))), 2)
  )
}

measure_searches <- function(data) {
  do.call(rbind, lapply(c(1, 10, 100, 1000), function(top) {
    slow <- function() thesis_search(data, top, "xor", engine = "best_first")
    fast <- function() thesis_search(data, top, "xor")
    found <- slow()
    stopifnot(all.equal(abs(tidy(found)$score), abs(tidy(fast())$score)))
    data.frame(
      top = top, nodes = glance(found)$nodes, best_first = mean_seconds(slow),
      default = mean_seconds(fast)
    )
  }))
}

# A transform's time does not depend on the values. Above `most` inputs it is
# scaled up by n 2^n, as the table would take gigabytes.
measure_transform <- function(data, most = 24) {
  bits <- ncol(encoded(data))
  run <- min(bits, most)
  values <- stats::runif(2^run)
  growth <- bits / run * 2^(bits - run)
  data.frame(
    seconds = signif(growth * mean_seconds(function() walsh(values)), 3),
    estimated = bits > run
  )
}

best_by_basis <- function(data) {
  best <- rbind(
    tidy(thesis_search(data, 1, "xor", 1, 1)),
    tidy(thesis_search(data, 1, "and", 2)),
    tidy(thesis_search(data, 1, "or", 2)),
    tidy(thesis_search(data, 1, "xor", 2))
  )
  data.frame(
    basis = c("single", "and", "or", "xor"),
    accuracy = round(100 * best$accuracy, 2), best[c("order", "rule")]
  )
}
