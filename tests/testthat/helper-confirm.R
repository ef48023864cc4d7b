# Rows with an outcome of every family, all from one link.
clinic <- function(rows = 300, seed = 1) {
  withr::local_seed(seed)
  d <- data.frame(
    x = round(stats::runif(rows), 3), flag = stats::runif(rows) < 0.4,
    g = sample(c("u", "v", "w"), rows, TRUE), years = 1:2,
    id = sample(rows / 3, rows, TRUE), w = stats::runif(rows, 0.5, 2),
    seen = sample(3, rows, TRUE)
  )
  link <- 2 * d$x + 1.5 * (d$flag & d$g != "u") - 1.5
  d$ill <- stats::runif(rows) < stats::plogis(2 * link)
  d$size <- link + stats::rnorm(rows)
  d$visits <- stats::rpois(rows, d$years * exp(link))
  d$hits <- stats::rbinom(rows, 4, stats::plogis(link))
  d$time <- ceiling(10 * stats::rexp(rows, exp(link)))
  d$dead <- stats::runif(rows) < 0.8
  d$stage <- cut(d$size, c(-Inf, -0.5, 0.5, Inf), c("a", "b", "c"))
  d
}

# The rules' values, from their printed code.
printed_values <- function(rules, data) {
  vapply(rules, \(rule) eval(str2lang(rule), data) + 0, double(nrow(data)))
}
