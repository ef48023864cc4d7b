# Usage: Rscript bench/interact.R [PART...]   (default: all)
# find_interacting() beside PLINK's BOOST, on more cores, and under the null.
# The parts are exercise, complete, tall, gaps, others, cores and level.
source("bench/measure.R")

plink <- function(...) {
  stopifnot(system2("plink1.9", c(..., "--allow-no-sex"), stdout = FALSE) == 0)
}

# Of this process and those that it starts.
processor_seconds <- function(code) {
  sum(system.time(code)[-3], na.rm = TRUE)
}

# snpStats's 1,000 people by 28,501 variants, as PLINK's files.
write_exercise <- function() {
  data <- new.env()
  loadNamespace("snpStats")
  utils::data("for.exercise", package = "snpStats", envir = data)
  stem <- tempfile()
  nobody <- rep(0, 1000)
  utils::capture.output(snpStats::write.plink(
    stem,
    snps = data$snps.10, phenotype = data$subject.support$cc + 1,
    pedigree = 1:1000, id = 1:1000, father = nobody, mother = nobody,
    sex = nobody, chromosome = data$snp.support$chromosome,
    position = data$snp.support$position,
    allele.1 = data$snp.support$A1, allele.2 = data$snp.support$A2
  ))
  stem
}

pair_key <- function(a, b) {
  paste(pmin(a, b), pmax(a, b))
}

# PLINK keeps four degrees of freedom where a cell is empty, so its ranking is
# not quite that of the regressions.
compare_best <- function(ours, stem, count = 20) {
  theirs <- read.table(paste0(stem, ".epi.cc"), header = TRUE)
  theirs <- head(theirs[order(theirs$P), ], count)
  columns <- do.call(rbind, ours$columns)
  at <- match(
    pair_key(theirs$SNP1, theirs$SNP2), pair_key(columns[, 1], columns[, 2])
  )
  say(
    "%d of PLINK's best %d are listed; the statistics differ by at most %.4f",
    sum(!is.na(at)), nrow(theirs),
    max(abs(ours$statistic[at] - theirs$STAT), na.rm = TRUE)
  )
}

# The seconds and megabytes of a scan from the files, which is kept in `run`.
measure_scan <- function(kernel, stem, run) {
  old <- options(boolspec.kernel = kernel)
  on.exit(options(old))
  megabytes <- peak_megabytes(function() {
    run$seconds <- processor_seconds(run$found <- suppressMessages(
      find_interacting(read_genotypes(stem), control = one_thread)
    ))
  })
  c(run$seconds, megabytes)
}

# The programs take turns, so that a busy spell falls on all of them.
beside_plink <- function(stem, times = 1) {
  kernels <- c("avx512", "avx2")
  run <- new.env()
  figures <- replicate(times, cbind(
    plink = processor_seconds(plink(
      "--bfile", stem, "--fast-epistasis boost --threads 1 --out", stem
    )),
    vapply(kernels, measure_scan, double(2), stem, run)
  ))
  seconds <- apply(figures[1, , , drop = FALSE], 2, median)
  say("PLINK: %.1f s", seconds[["plink"]])
  for (kernel in kernels) {
    say(
      "up to %s: %.2f s, %.1f times as fast; %.0f MB for a .bed of %.0f MB",
      kernel, seconds[[kernel]], seconds[["plink"]] / seconds[[kernel]],
      max(figures[2, kernel, ]), file.size(paste0(stem, ".bed")) / 2^20
    )
  }
  compare_best(tidy(run$found), stem)
}

exercise <- function() {
  beside_plink(write_exercise())
}

complete <- function() {
  stem <- tempfile()
  plink("--bfile", write_exercise(), "--fill-missing-a2 --make-bed --out", stem)
  beside_plink(stem)
}

tall <- function(missing = 0) {
  stem <- tempfile()
  plink("--dummy 50000 1500", missing, "--seed 1 --make-bed --out", stem)
  beside_plink(stem, times = 3)
}

others <- function() {
  study <- read_genotypes(write_exercise())
  pace <- function(label, count, y = study$people$phenotype, ...) {
    x <- study[, seq(1, ncol(study), length.out = count) %/% 1]
    seconds <- processor_seconds(found <- suppressMessages(
      find_interacting(x, y, ..., control = one_thread)
    ))
    sets <- sum(glance(found)[c("tests", "untested")])
    say("%s: %.1f s, %.0f ns a set", label, seconds, 1e9 * seconds / sets)
  }
  pace("two classes", 8000)
  pace("three classes", 8000, gl(3, 1, 1000)[sample(1000)])
  pace("a normal quantity", 8000, rnorm(1000))
  pace("a log-normal quantity", 8000, rlnorm(1000))
  pace("triples", 400, order = 3)
  say("Ctrl-C answered in %.2f s", interrupt_delay(function() {
    suppressMessages(find_interacting(study))
  }, after = 1))
}

time_on_cores <- function(label, study, y, workers) {
  results <- new.env()
  scan_on <- function(name, threads, plan = future::sequential) {
    old <- future::plan(plan)
    on.exit(future::plan(old))
    control <- search_control(threads = threads)
    seconds_of(function() {
      results[[name]] <-
        tidy(suppressMessages(find_interacting(study, y, control = control)))
    })
  }
  runs <- replicate(5, c(
    scan_on("one", 1), scan_on("threads", 2), scan_on("workers", 1, workers)
  ))
  seconds <- apply(runs, 1, median)
  stopifnot(
    identical(results$one, results$threads),
    identical(results$one, results$workers)
  )
  say(
    "%s: one thread %.1f s; two threads %.2f, two workers %.2f times as fast",
    label, seconds[[1]], seconds[[1]] / seconds[[2]],
    seconds[[1]] / seconds[[3]]
  )
}

# It needs two idle cores.
cores <- function() {
  study <- read_genotypes(write_exercise())
  cluster <- parallel::makeCluster(2)
  on.exit(parallel::stopCluster(cluster))
  parallel::clusterEvalQ(cluster, loadNamespace("boolspec"))
  workers <- future::tweak(future::cluster, workers = cluster)
  time_on_cores("two classes", study, study$people$phenotype, workers)
  time_on_cores("a quantity", study, rnorm(1000), workers)
  say("the results are identical")
}

# Two variants have strong effects, which add up.
null_outcomes <- list(
  "two classes" = \(a, b) runif(length(a)) < plogis(a + b - 1.2),
  "a rare class" = \(a, b) runif(length(a)) < plogis(a + b - 3.5),
  normal = \(a, b) a + b + rnorm(length(a)),
  "log-normal" = \(a, b) a + b + rlnorm(length(a)),
  "t with 3 df" = \(a, b) a + b + rt(length(a), 3),
  "unequal variances" = \(a, b) a + b + (1 + a) * rnorm(length(a)),
  "mostly zero" = \(a, b) rexp(length(a)) * (runif(length(a)) * 20 < 1 + a + b)
)

false_findings <- function(outcome, rows, rarest, commonest, studies) {
  mean(replicate(studies, {
    frequency <- c(0.3, 0.3, runif(18, rarest, commonest))
    x <- matrix(rbinom(rows * 20, 2, rep(frequency, each = rows)), rows)
    y <- outcome(x[, 1], x[, 2])
    found <- find_interacting(x, y, top = 1, control = one_thread)
    any(exp(found$statistics$log_p) * found$status$tests < 0.05)
  }))
}

level <- function(studies = 500) {
  say("false findings in %d studies of 20 variants", studies)
  print_rows(rbind(c("outcome", "100 rows", "1,000 rows", "300, rare")))
  for (name in names(null_outcomes)) {
    shares <- mapply(
      false_findings, null_outcomes[name], c(100, 1000, 300),
      c(0.1, 0.05, 0.01), c(0.5, 0.5, 0.1), studies
    )
    print_rows(rbind(c(name, sprintf("%.1f%%", 100 * shares))))
  }
}

parts <- list(
  exercise = exercise, complete = complete, tall = tall,
  gaps = \() tall(missing = 0.01), others = others, cores = cores, level = level
)
chosen <- commandArgs(trailingOnly = TRUE)
if (length(chosen) == 1) {
  set.seed(1)
  cat(chosen, "\n", sep = "")
  parts[[chosen]]()
} else {
  for (part in if (length(chosen) > 0) chosen else names(parts)) {
    stopifnot(system2(R.home("bin/Rscript"), c("bench/interact.R", part)) == 0)
  }
}
