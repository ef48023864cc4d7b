# Prints what bench/tables.R and bench/table-peers.R have measured, as the
# tables of docs/benchmarks.md. With every set, it draws the README's picture.

source("bench/measure.R")
source("bench/table-run.R")

learners <- c(
  boolspec = "boolspec", ten_rules = "10 rules",
  no_ramps = "no ramps", xgboost = "xgboost", ranger = "ranger",
  glmnet = "glmnet"
)
results <- do.call(rbind, lapply(Sys.glob(results_path("*-*.rds")), readRDS))

# One row for each set that every learner has been through.
by_set <- function(measure) {
  sets <- factor(results$set, names(table_sets))
  cells <- list(sets, factor(results$learner, names(learners)))
  na.omit(tapply(results[[measure]], cells, mean))
}
score <- by_set("score")
terms <- by_set("terms")
lead <- score - score[, "xgboost"]
size <- apply(terms, 2, median)

sets <- load_tables()[rownames(score)]
shape <- vapply(sets, function(set) {
  paste(prettyNum(dim(set$x), big.mark = ","), collapse = " x ")
}, "")
cells <- cbind(score, terms[, "boolspec"])
print_rows(cbind(
  c("set", names(sets)), c("outcome", vapply(sets, `[[`, "", "kind")),
  c("size", shape),
  rbind(c(learners, "rules"), matrix(sprintf("%.1f", cells), nrow(cells)))
))
cat("\n")
print_rows(rbind(
  c("learner", "mean less xgboost's", "worst", "sets ahead", "median terms"),
  cbind(
    learners, sprintf("%+.2f", colMeans(lead)),
    sprintf("%+.1f", apply(lead, 2, min)), colSums(lead > 0),
    prettyNum(round(size, 1), big.mark = ",")
  )
))

draw <- function(size, lead) {
  is_ours <- names(learners) %in% c("boolspec", "ten_rules", "no_ramps")
  colour <- ifelse(is_ours, "#0072B2", "grey35")
  png("man/figures/accuracy.png", 900, 560, res = 130)
  on.exit(dev.off())
  par(mar = c(4.2, 4.2, 1, 1), las = 1, bty = "l")
  plot(
    size, lead,
    log = "x", xlim = c(5, 3e5), ylim = range(lead) + c(-0.3, 0.7), xaxt = "n",
    xlab = "Rules, leaves or coefficients (median over 24 tables)",
    ylab = "Mean score less xgboost's, in points", pch = 19, col = colour,
    panel.first = abline(h = 0, col = "grey85")
  )
  axis(1, 10^(1:5), c("10", "100", "1,000", "10,000", "100,000"))
  side <- ifelse(names(learners) %in% c("boolspec", "xgboost"), 3, 4)
  text(size, lead, learners, pos = side, col = colour)
}

if (nrow(score) == length(table_sets)) {
  draw(size, colMeans(lead))
}
