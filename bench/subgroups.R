# How often find_subgroups() returns planted causes and nothing else, and how
# often it finds a subgroup in noise.
#
#   Rscript bench/subgroups.R [causes] [between] [noise]
#
# LOGS and STUDIES in the environment set the number of each.

library(boolspec)

one_thread <- search_control(threads = 1)
setting <- function(name, default) as.integer(Sys.getenv(name, default))

random_log <- function(rows, flags = 30) {
  log <- lapply(runif(flags, 0.1, 0.5), function(p) runif(rows) < p)
  names(log) <- paste0("flag", seq_len(flags))
  data.frame(
    log,
    region = sample(c("east", "north", "south", "west"), rows, TRUE),
    client = sample(c("android", "ios", "web"), rows, TRUE),
    host = sample(letters[1:6], rows, TRUE),
    latency = round(rlnorm(rows, 5, 0.6)), size = rexp(rows),
    retries = rpois(rows, 1)
  )
}

# Three causes on different columns, of two, three and four conditions. Each is
# an AND of the encoder's conditions that holds in 150 to 1,200 rows.
random_causes <- function(log, encoding) {
  conditions <- predict(bool_encoder(log, encoding = encoding), log)
  conditions <- conditions[, colMeans(conditions) < 0.6]
  column <- sub(" .*", "", colnames(conditions))
  causes <- list()
  while (length(causes) < 3) {
    at <- sample(length(column), length(causes) + 2)
    rows <- rowSums(conditions[, at]) == length(at)
    if (!anyDuplicated(column[at]) && sum(rows) >= 150 && sum(rows) <= 1200) {
      causes <- c(causes, list(list(rows = rows, columns = column[at])))
      conditions <- conditions[, !column %in% column[at]]
      column <- column[!column %in% column[at]]
    }
  }
  causes
}

# About 1% of the rows fail: 40 to 120 for each cause, and the rest at random.
one_log <- function(seed, encoding) {
  set.seed(seed)
  log <- random_log(40000)
  causes <- random_causes(log, encoding)
  failed <- runif(nrow(log)) < 0.004
  for (cause in causes) {
    failed[sample(which(cause$rows), sample(40:120, 1))] <- TRUE
  }
  time <- system.time(
    table <- tidy(find_subgroups(log, failed, control = one_thread))
  )
  rows <- lapply(table$rule, function(rule) eval(str2lang(rule), log))
  planted <- lapply(causes, `[[`, "rows")
  columns <- lapply(causes, function(cause) sort(cause$columns))
  same_columns <- setequal(lapply(table$columns, sort), columns)
  c(
    exact = length(rows) == 3 && setequal(rows, planted),
    same_columns = same_columns, subgroups = nrow(table),
    seconds = time[["user.self"]] + time[["sys.self"]]
  )
}

report_logs <- function(title, encoding) {
  results <- vapply(seq_len(setting("LOGS", 20)), one_log, numeric(4), encoding)
  cat(sprintf(
    paste(
      "%s: exactly the causes in %d of %d logs, only their columns in %d;",
      "%.1f subgroups; %.1f s on average, %.1f s at most\n"
    ),
    title, sum(results["exact", ]), ncol(results),
    sum(results["same_columns", ]), mean(results["subgroups", ]),
    mean(results["seconds", ]), max(results["seconds", ])
  ))
}

# Each gives the arguments of a study without any cause, for the columns `x`.
noises <- list(
  "2% events" = function(x, n) list(x, runif(n) < 0.02),
  "even classes" = function(x, n) list(x, runif(n) < 0.5),
  "three classes" = function(x, n) list(x, sample(letters[1:3], n, TRUE)),
  "normal" = function(x, n) list(x, rnorm(n)),
  "log-normal" = function(x, n) list(x, rlnorm(n, 0, 2)),
  "Cauchy" = function(x, n) list(x, rcauchy(n)),
  "counts" = function(x, n) {
    cases <- rpois(n, 20)
    events <- rbinom(n, cases, 0.02)
    list(
      rbind(x, x), rep(c(TRUE, FALSE), each = n),
      counts = c(events, cases - events)
    )
  },
  "weights by a column" = function(x, n) {
    list(x, runif(n) < 0.1, weights = rlnorm(n, 2 * x$flag1))
  },
  "weights by the outcome" = function(x, n) {
    y <- runif(n) < 0.1
    list(x, y, weights = rlnorm(n, 2 * y))
  },
  "groups, one outcome each" = function(x, n) {
    id <- sample(60, n, TRUE, prob = rexp(60))
    list(x[id, ], (runif(60) < 0.2 | 1:60 == id[[1]])[id], groups = id)
  },
  "groups, random effects" = function(x, n) {
    id <- sample(60, n, TRUE)
    x[1:5] <- x[id, 1:5]
    list(x, rlnorm(60)[id] + rnorm(n), groups = id)
  }
)

report_noise <- function(name) {
  studies <- setting("STUDIES", 100)
  found <- vapply(seq_len(studies), function(seed) {
    set.seed(seed)
    x <- random_log(1000, flags = 6)[c(1:7, 10)]
    arguments <- c(noises[[name]](x, 1000), list(
      direction = c("higher", "lower")[[1 + seed %% 2]], control = one_thread
    ))
    nrow(tidy(do.call(find_subgroups, arguments))) > 0
  }, NA)
  cat(sprintf("Noise, %s: %d of %d studies\n", name, sum(found), studies))
}

parts <- commandArgs(trailingOnly = TRUE)
is_wanted <- function(part) length(parts) == 0 || part %in% parts
if (is_wanted("causes")) {
  report_logs("Causes", bool_encoding())
}
if (is_wanted("between")) {
  between <- list(latency = c(190, 240, 300), size = c(1.2, 1.7, 2.5))
  report_logs("Between the default thresholds", bool_encoding(cuts = between))
}
if (is_wanted("noise")) {
  invisible(lapply(names(noises), report_noise))
}
