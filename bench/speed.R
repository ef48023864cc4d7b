# The search's speed, as ratios to baselines measured in the same run.
# Usage: Rscript bench/speed.R [case ...]; the cases are listed at the end.
# Each case runs in a process of its own, so that its peak memory is its own.

source("bench/measure.R")
source("bench/released.R")

thesis_search <- function(x, y, top, control) {
  find_correlated(
    x, y,
    top = top, bases = "xor", min_order = 0, max_order = Inf,
    score = "agreement", negations = FALSE, redundant = TRUE, control = control
  )
}

textbook_seconds <- function(inputs) {
  load_baselines()
  x <- numeric(2^inputs)
  x[seq(1, length(x), 997)] <- 1
  median_seconds(function() .Call("textbook_walsh", x), times = 5) / 2^inputs
}

deep_case <- function(set, on_residual, top) {
  data <- read_shared(paste0("data/bits/", set, ".csv"))
  x <- data[names(data) != "class"]
  y <- data$class
  if (on_residual) {
    y <- read_shared(paste0("data/bits/", set, "_residual.csv"))$residual
  }
  best_first <- search_control("best_first", max_memory = 2^32)
  fast <- function() thesis_search(x, y, top, one_thread)
  slow <- function() thesis_search(x, y, top, best_first)
  megabytes <- c(peak_megabytes(fast), peak_megabytes(function() {
    stopifnot(all.equal(abs(tidy(fast())$score), abs(tidy(slow())$score)))
  }))
  # In turns, so that a busy moment falls on both.
  runs <- replicate(5, c(seconds_of(slow), median_seconds(fast, times = 21)))
  seconds <- apply(runs, 1, median)
  ratio <- seconds[[1]] / seconds[[2]]
  say(
    "%-15s top %4d: best-first %5.0f ms (%3.0f MB), ours %5.2f ms: %3.0f times",
    paste(set, if (on_residual) "residual" else ""), top,
    1000 * seconds[[1]], megabytes[[2]], 1000 * seconds[[2]], ratio
  )
  list(ratio = ratio, megabytes = megabytes[[1]], f = fast)
}

deep <- function() {
  results <- Map(
    deep_case, c("spect", "wisc1", "wisc1", "german", "wisc3"),
    c(FALSE, FALSE, FALSE, TRUE, TRUE), c(1000, 100, 1000, 100, 10)
  )
  field <- function(name) vapply(results, `[[`, 0, name)
  say("geometric mean: %.0f times", exp(mean(log(field("ratio")))))
  say("textbook transform at 26 inputs: %.1f ns", 1e9 * textbook_seconds(26))
  show_costs(max(field("megabytes")), results[[5]]$f)
}

show_threads <- function(search, times) {
  two_threads <- search_control(threads = 2)
  stopifnot(identical(tidy(search(one_thread)), tidy(search(two_threads))))
  seconds <- median_seconds(
    function() search(one_thread), function() search(two_threads),
    times = times
  )
  say("two threads: %.2f times one, same result", seconds[[1]] / seconds[[2]])
}

noise <- function() {
  x <- coin_flips(1000, 31)
  planted <- sort(sample(31, 28))
  y <- flip_share(rowSums(x[, planted]) %% 2 == 1, 0.35)
  searches <- list(
    "thesis's settings" = function(control) thesis_search(x, y, 10, control),
    "default settings" = function(control) {
      find_correlated(x, y, bases = "xor", max_order = Inf, control = control)
    }
  )
  megabytes <- peak_megabytes(function() searches[[2]](one_thread))
  baseline <- 2^31 * textbook_seconds(24)
  for (name in names(searches)) {
    found <- searches[[name]](one_thread)
    stopifnot(
      glance(found)$exact, tidy(found)$columns[[1]] == colnames(x)[planted]
    )
    seconds <- median_seconds(function() searches[[name]](one_thread))
    say(
      "%s: textbook %.1f s, ours %.3f s: %.0f times",
      name, baseline, seconds, baseline / seconds
    )
    show_threads(searches[[name]], 7)
  }
  show_costs(megabytes, function() searches[[2]](one_thread))
}

wide <- function() {
  load_baselines()
  x <- coin_flips(2000, 500)
  planted <- parity(x[, 17], x[, 230], x[, 411])
  y <- flip_share(planted, 0.3)
  quantity <- rnorm(2000, planted)
  padded <- rbind(cbind(x, y), matrix(FALSE, 48, 501))
  bits <- packBits(padded)
  search <- function(control) find_correlated(x, y, control = control)
  weighted <- function() find_correlated(x, quantity, control = one_thread)
  loop <- function() .Call("best_triple", bits, 2000L)
  megabytes <- peak_megabytes(weighted)
  stopifnot(
    loop() == 800,
    tidy(search(one_thread))$rule[[1]] == "parity(x17, x230, x411)"
  )
  seconds <- median_seconds(
    loop, function() search(one_thread), weighted,
    times = 15
  )
  say(
    "triple loop %.0f ms, ours %.0f ms: %.2f times as fast",
    1000 * seconds[[1]], 1000 * seconds[[2]], seconds[[1]] / seconds[[2]]
  )
  say(
    "numeric outcome %.0f ms: %.2f times the time",
    1000 * seconds[[3]], seconds[[3]] / seconds[[2]]
  )
  show_threads(search, 15)
  show_costs(megabytes, weighted)
}

sparse <- function() {
  x <- Matrix::rsparsematrix(1e5, 1e4, 0.005, rand.x = function(n) rep(1, n))
  y <- flip_share(x[, 5] | x[, 77], 0.1)
  ours <- function() {
    found <- find_correlated(x, y, max_order = 2, control = one_thread)
    stopifnot(glance(found)$exact)
  }
  product <- function() Matrix::crossprod(x)
  megabytes <- c(peak_megabytes(ours), peak_megabytes(product))
  seconds <- median_seconds(ours, product, times = 3)
  say(
    "crossprod %.2f s (%.0f MB), ours %.2f s: %.2f of the time",
    seconds[[2]], megabytes[[2]], seconds[[1]], seconds[[1]] / seconds[[2]]
  )
  show_costs(megabytes[[1]], ours, seconds[[1]] * c(0.1, 0.3, 0.7))
}

tall <- function() {
  adult <- read_shared("data/open/adult.csv")
  for (times in c(1, 10, 100)) {
    rows <- seq_len(nrow(adult))
    if (times > 1) {
      rows <- sample(rows, times * length(rows), replace = TRUE)
    }
    data <- list2DF(lapply(adult, `[`, rows))
    search <- function() {
      found <- find_correlated(class ~ ., data, control = one_thread)
      stopifnot(glance(found)$exact)
    }
    find_correlated(class ~ ., adult[1:100, ])
    megabytes <- peak_megabytes(search)
    seconds <- median_seconds(search, times = 5)
    say(
      "%3d times the rows: %6.3f s, %5.1f MB; a row: %3.0f ns, %3.0f bytes",
      times, seconds, megabytes, 1e9 * seconds / length(rows),
      2^20 * megabytes / length(rows)
    )
  }
  show_costs(megabytes, search, seconds * seq(0.05, 0.95, 0.1))
}

stop_early <- function() {
  x <- coin_flips(2000, 90)
  y <- runif(2000) < 0.5
  control <- search_control(threads = 1, max_seconds = 1)
  search <- function() {
    glance(suppressMessages(suppressWarnings(
      find_correlated(x, y, max_order = Inf, control = control)
    )))
  }
  megabytes <- peak_megabytes(search)
  seconds <- seconds_of(search)
  say("back in %.2f s, exact to order %d", seconds, search()$exact_order)
  show_costs(megabytes, search)
}

tables <- function() {
  suite <- new.env()
  sys.source("bench/table-sets.R", suite)
  names <- c("musk", "mdrr", "glaucoma", "blood_brain")
  ratios <- vapply(names, function(name) {
    set <- suite$table_sets[[name]]()
    beside_released(name, x = set$x, y = set$y)
  }, 0)
  say("geometric mean: %.1f times", exp(mean(log(ratios))))
}

order_four <- function() {
  x <- coin_flips(1000, 500)
  ones <- rowSums(x[, sample(500, 4)])
  planted <- list(AND = ones == 4, OR = ones > 0, XOR = ones %% 2 == 1)
  for (name in names(planted)) {
    y <- flip_share(planted[[name]], 0.1)
    beside_released(name, x = x, y = y, max_order = 4)
  }
}

cases <- list(
  deep = deep, noise = noise, wide = wide, sparse = sparse, tall = tall,
  stop = stop_early, tables = tables, four = order_four
)
chosen <- commandArgs(trailingOnly = TRUE)
if (length(chosen) == 1) {
  set.seed(1)
  options(boolspec.kernel = Sys.getenv("BOOLSPEC_KERNEL", "avx512"))
  cat(chosen, "\n", sep = "")
  cases[[chosen]]()
} else {
  for (case in if (length(chosen) > 0) chosen else names(cases)) {
    stopifnot(system2(R.home("bin/Rscript"), c("bench/speed.R", case)) == 0)
  }
}
