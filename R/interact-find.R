#' Find the columns that matter together, beyond their main effects
#'
#' Tests every pair of columns (or every triple) for an *interaction*: whether
#' the effect of one depends on the value of the other. It returns the `top`
#' sets by p-value, exactly as fitting every regression would, and is fast
#' enough for hundreds of millions of pairs.
#'
#' [find_correlated()] asks which rules go with the outcome, so beside one
#' strong column its list is that column and a passenger. Here a strong column
#' earns a set nothing.
#'
#' # The test
#'
#' Each column is a factor. A number or date with up to five values has a level
#' for each, and one with more is cut in three. A set is tested on the rows that
#' are complete for its columns.
#'
#' * For two classes, `statistic` is the drop in deviance from
#'   `glm(y ~ a + b, binomial)` to `glm(y ~ a * b, binomial)`, and `p_value` is
#'   its chi-squared tail. This is the test of PLINK's `--fast-epistasis boost`.
#' * For more classes, the two regressions are multinomial.
#' * For a quantity, it is the F test of `lm(y ~ a + b)` against
#'   `lm(y ~ a * b)`.
#'
#' `df` is the difference in the models' ranks, so empty cells lower it. It can
#' then be lower than PLINK's, with a smaller p-value for the same statistic.
#'
#' Triples compare `y ~ a + b + c` with `y ~ a * b * c`. So an interacting pair
#' makes a strong triple with any third column, and its `rule` then names only
#' the two.
#'
#' An interaction belongs to a scale: here the log-odds, or the quantity itself.
#' Effects that multiply a quantity do interact, unless you take its logarithm.
#'
#' # Cells that are too thin
#'
#' Those p-values are approximate, and where cells are thin the least of many is
#' too small. So a small p-value gets a second opinion, from a test that agrees
#' with the first in thick cells. For classes it is Rao's score test or the
#' deviance with a correction for continuity, whichever is larger. For a
#' quantity it judges each cell's mean by the residuals' own distribution, so
#' that outliers, skew and unequal variances earn nothing. A finding that fails
#' is tried again with the residuals clipped at three standard deviations, so
#' that outliers do not hide it either.
#'
#' A set is left out, and counted in `untested`, if
#'
#' * it has too few cells in use to show any interaction (`df` would be 0), or
#'   for a quantity only one row in each;
#' * its `p_adjusted` would be below 0.05 by the first test and not by the
#'   second. The best 100 sets are held to this, and `print()` names them;
#' * the second p-value is over ten times the first (for classes, it must also
#'   have lost a third of its logarithm). This is checked where the first is
#'   below 0.05, and below 500 over the number of sets. A set is spared if the
#'   second is significant too, and keeps half of the logarithm or is below one
#'   in a million.
#'
#' An empty or small cell alone leaves no set out. Where all cells in use are
#' *thick*, the first test stands. For classes, that is where the main effects
#' expect 5 rows of each class in each. For a quantity it is 20 rows in each,
#' unless outliers or skew take over a quarter of the evidence, or unequal
#' variances take as much from a significant set.
#'
#' # Covariates and linked columns
#'
#' With `adjust`, the scan is a *screen*: its best 2,000 sets (or `top`, if that
#' is more) are refitted with the covariates in both models. With `clump`, so is
#' each set that would be listed without them. A set that shows only after
#' adjusting can be missed, so `exact` is `FALSE`. `p_adjusted` still allows for
#' all the sets of the scan. A quarter of any time limit is kept for refitting.
#'
#' Neighbouring variants are near copies, so one finding can fill the list.
#' `clump = 0.5` goes down the ranking, and skips a set if its columns can be
#' paired off with those of a listed set, each with a squared correlation above
#' 0.5. For text and factors, Cramer's V stands for the correlation.
#'
#' # Sex chromosomes
#'
#' A man is never heterozygous on X, so two variants there tell sex better than
#' one. If the outcome differs by sex, every such pair seems to interact. So
#' variants on X and Y (or 23 and 24, in `$variants$chromosome`) are left out,
#' with a message, unless everyone has the same known `$people$sex`.
#'
#' To test them, scan each sex apart. Or scan those variants alone, with `sex`
#' in `adjust`: among others, their pairs would crowd the screen. In a species
#' where 23 and 24 are autosomes, give those another name. A plain matrix or
#' `SnpMatrix` has no chromosomes, so take X out of it yourself.
#'
#' # Time
#'
#' At 1,000 rows, a core tests about 50 million pairs of variants a second for
#' two classes, and half as many or fewer for a quantity. Factors of over five
#' levels are far slower. A scan has no time limit unless [search_control()]
#' gives one, and one of more than five seconds soon says how long it will take.
#' It uses threads, or the workers of a `future::plan()`, with the same result.
#'
#' @inheritParams find_correlated
#' @param x A formula, with the data as the next argument or as `data`; or the
#'   predictors: the result of [read_genotypes()], a `SnpMatrix`, a data frame,
#'   a matrix or a sparse `Matrix`. A set's levels, added up and multiplied by
#'   one less than the number of classes, may be 300 at most.
#' @param top A whole number up to 100,000: how many sets to return.
#' @param order 2 for pairs, or 3 for triples.
#' @param clump A number from 0 to 1: the squared correlation above which
#'   columns are linked. With 1, no set is skipped.
#' @param counts How many times each row was seen: whole numbers that add up to
#'   a billion at most, or a column's name. The result is that of the repeated
#'   rows.
#' @param weights,groups The tests need independent rows that matter equally, so
#'   unequal weights and groups of several rows are refused. A weight of 0 drops
#'   a row.
#' @param positive The label of the positive class. `NULL` is the second level
#'   in use. Of more than two classes, it is the one to test against the rest.
#' @param encoding The result of [bool_encoding()]. Its `cuts` say where numbers
#'   are cut, and its `special` codes count as missing. Thresholds by entropy
#'   are refused, since choosing them from the outcome would spoil the tests.
#'   So is `nominal = "binary"`. `missing` changes nothing.
#' @param control The result of [search_control()], without `max_nodes` or an
#'   `engine`.
#' @return A list of class `basis_interactions`. See [basis_interactions] for
#'   its methods.
#' @references Wan, X. and others (2010). BOOST: a fast approach to detecting
#'   gene-gene interactions in genome-wide case-control studies. *American
#'   Journal of Human Genetics* 87, 325-340.
#' @seealso `vignette("interactions", "boolspec")`
#' @examples
#' set.seed(1)
#' snps <- matrix(rbinom(1000 * 50, 2, 0.3), 1000)
#' risk <- 1.5 * snps[, 1] + 1.5 * xor(snps[, 2] > 0, snps[, 3] > 0)
#' ill <- runif(1000) < plogis(risk - 1.5)
#'
#' # The first column is the strongest, but it acts alone
#' found <- find_interacting(snps, ill, top = 3)
#' found
#' plot(found)
#'
#' # Any table, with counted rows
#' find_interacting(Survived ~ ., as.data.frame(Titanic), counts = Freq)
#' @export
find_interacting <- function(x, y, ..., top = 100, order = 2, adjust = NULL,
                             clump = 1, weights = NULL, counts = NULL,
                             groups = NULL, positive = NULL,
                             encoding = bool_encoding(),
                             control = search_control()) {
  started <- unclass(Sys.time())
  settings <- list(
    top = check_count(top, 1, most_top), order = check_count(order, 2, 3),
    clump = check_number(clump, 0, 1)
  )
  check_scan_options(encoding, control)
  input <- read_adjusted(
    x, y, ...,
    roles = rlang::enquos(weights = weights, counts = counts, groups = groups),
    adjust = adjust, positive = positive
  )
  check_plain_rows(input)
  input$predictors <- without_sex_linked(input$predictors, input$terms)
  factors <- cut_columns(input, encoding)
  study <- new_study(input, factors, order)
  found <- best_interactions(study, settings, control)
  found$status$untested <- found$status$untested +
    choose(length(input$predictors$name), order) - study$sets
  if (!found$status$finished) {
    warn_unfinished(found$status, study$sets)
  }
  result <- new_interactions(found, study, factors, input, settings)
  result$status$seconds <- unclass(Sys.time()) - started
  result
}

check_scan_options <- function(encoding, control) {
  check_class(encoding, "bool_encoding", "bool_encoding")
  check_class(control, "search_control", "search_control")
  if (encoding$numeric == "entropy") {
    stop_boolspec(c(
      "Thresholds by entropy are chosen from the outcome, so the p-values would
       be too small.",
      i = "Use {.code numeric = \"quantile\"} in {.arg encoding}, or give
           {.arg cuts}."
    ))
  }
  if (encoding$nominal == "binary") {
    stop_boolspec(c(
      "Tests of interaction take each column as one factor, and can't split it
       into binary digits.",
      i = "Use {.code nominal = \"onehot\"} in {.arg encoding}."
    ))
  }
  if (control$engine != "auto" || is.finite(control$max_nodes %||% Inf)) {
    stop_boolspec(c(
      "A scan for interactions has no {.arg engine} and no {.arg max_nodes}.",
      i = "To limit it, use {.arg max_seconds} in {.fn search_control}."
    ))
  }
}

# As MOST_CASES in src/interact/study.h.
most_scanned_cases <- 1e9

check_plain_rows <- function(input) {
  if (!is.null(input$case_weights)) {
    stop_boolspec(c(
      "Tests of interaction can't take unequal {.arg weights}: their p-values
       would be wrong.",
      i = "If they say how often each row was seen, use {.code counts = w}.",
      i = "Otherwise leave them out, and put what they depend on in
           {.arg adjust}. Weights by class are not needed."
    ))
  }
  if (anyDuplicated(input$groups)) {
    stop_boolspec(c(
      "Tests of interaction need independent rows, and {.arg groups} says that
       some belong together.",
      i = "Keep one row of each group, or its mean."
    ))
  }
  if (case_count(input) > most_scanned_cases) {
    stop_boolspec(
      "{.arg counts} may add up to {big_number(most_scanned_cases)} at most
       here."
    )
  }
}

# Adjusting for sex comes after the screen, which false pairs on X would fill.
# So it is enough only where there are no others to crowd out.
without_sex_linked <- function(predictors, terms) {
  view <- predictors$genotypes
  chromosome <- view$chromosome[view$variant[predictors$index]]
  is_linked <- grepl("^(chr)?(X|Y|23|24)$", chromosome, ignore.case = TRUE)
  if (!any(is_linked)) {
    return(predictors)
  }
  sex <- unique(view$sex[view_rows(view, TRUE)$people + 1])
  is_one_sex <- length(sex) == 1 && !is.na(sex)
  if (is_one_sex || (all(is_linked) && "sex" %in% terms)) {
    return(predictors)
  }
  tell <- if (sum(!is_linked) < 2) stop_boolspec else inform_boolspec
  tell(c(
    "{sum(is_linked)} variant{?s} on X or Y {?is/are} left out: where sex is
     mixed or unknown, a difference by sex would pass for an interaction.",
    i = "Scan each sex apart, as in
         {.code x[which(x$people$sex == \"female\"), ]}, or those variants
         alone with {.code adjust = ~sex}."
  ))
  predictors_without(predictors, predictors$name[is_linked])
}

warn_unfinished <- function(status, sets) {
  warn_boolspec(c(
    "The scan stopped at {.arg max_seconds}, so its sets may not be the best.",
    i = "It tested {big_number(status$tests)} of {big_number(sets)} sets.",
    i = "For an exact result, raise {.arg max_seconds} in {.fn search_control},
         or scan fewer columns."
  ), class = "boolspec_inexact")
}

# Users save it, so these fields keep their meaning:
#   rules       the rule set (rule-table.R), with a rule for each set
#   statistics  for each set: statistic, df, log_p, n, and the `target` that its
#               rule and cells describe: a position in outcome$classes if there
#               are more than two, else 1
#   cells       for each set: the `labels` of each column's levels, named by the
#               columns, and each cell's `n` and `mean`. The last column's level
#               changes fastest.
#   status      finished, tests, untested, seconds, and the columns of the
#               `doubtful` sets that were left out as too thin to be significant
#   settings    order, clump, adjust (its terms, or NULL), and how many sets
#               were `refitted` with them
#   outcome     see data-outcome.R
#   data        rows, columns (those with two or more levels) and outcome_mean
new_interactions <- function(found, study, factors, input, settings) {
  cells <- describe_sets(found$tests$sets, study, factors, input)
  status <- found$status
  status$doubtful <- lapply(status$doubtful, function(set) {
    input$predictors$name[study$columns[set]]
  })
  structure(class = "basis_interactions", list(
    format_version = current_format,
    rules = set_rules(lapply(cells, `[[`, "rule"), factors),
    statistics = c(
      found$tests[c("statistic", "df", "log_p", "n")],
      list(target = as.integer(pluck_each(cells, "target")))
    ),
    cells = lapply(cells, `[`, c("labels", "n", "mean")), status = status,
    settings = c(
      settings[c("order", "clump")],
      list(adjust = input$terms, refitted = found$refitted %||% 0)
    ),
    outcome = input$outcome,
    data = list(
      rows = input_size(input)$rows, columns = length(study$columns),
      outcome_mean = outcome_means(input)
    )
  ))
}
