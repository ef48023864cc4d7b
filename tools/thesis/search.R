# The measurements on whole data sets: Tables A.1, 3.1, 3.2 and 4.3.

encoded <- function(data) {
  encoding <- bool_encoding("entropy", "binary")
  predict(bool_encoder(class ~ ., data, encoding = encoding), data)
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
    slow <- function() vignette$best_parities(data, top, max_memory = 2^32)
    fast <- function() vignette$best_rule(data, "xor", min_order = 0, top = top)
    found <- slow()
    stopifnot(
      glance(found)$exact,
      all.equal(abs(tidy(found)$score), abs(tidy(fast())$score))
    )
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

measure_bases <- function(data) {
  best <- vignette$best_of_each(data)
  data.frame(
    name = rownames(best), accuracy = signif(best$accuracy, 5),
    best[c("order", "rule")]
  )
}
