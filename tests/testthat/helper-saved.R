# Objects of every class that users save, and ways to damage them.

# Each has the `object`, and `newdata` if it predicts.
saved_cases <- function() {
  fixture <- function(name) readRDS(testthat::test_path("fixtures", name))
  classes <- fixture("format-1-classes.rds")
  with_data <- function(saved) {
    lapply(saved$cases, function(case) {
      list(object = case$object, newdata = saved$newdata)
    })
  }
  old <- c(
    classes$cases, with_data(fixture("format-1.rds")),
    with_data(fixture("format-1-queries.rds")),
    list(validation = list(object = classes$validation))
  )
  genotypes <- list(object = example_study()[1:9, 1:4])
  c(old = old, new = fresh_cases(), list(genotypes = genotypes))
}

fresh_cases <- function() {
  withr::local_seed(1)
  d <- data.frame(x = stats::runif(80), g = c("u", "v", "w", "z"), t = 1:2)
  d$n <- stats::rpois(80, d$t * exp(2 * d$x + (d$g == "u")))
  d$y <- d$n > 4
  objects <- list(
    encoder = bool_encoder(~ log(x) + g, d),
    search = find_correlated(y ~ x + g, d, permutations = 3),
    subgroups = find_subgroups(y ~ x + g, d),
    interactions = find_interacting(y ~ x + g, d),
    counts = learn_sparse(
      n ~ x + g + offset(log(t)), d,
      family = "poisson", keep = ~x
    ),
    scorecard = as_scorecard(learn_sparse(y ~ x + g, d)),
    spectrum = fourier_spectrum(n ~ x + g, d, threshold = 0.1),
    stability = column_stability(learn_low_degree(y ~ x, d), d, times = 2),
    validation = cross_validate(
      y ~ x, d,
      learner = learn_low_degree, folds = 2
    )
  )
  if (requireNamespace("survival", quietly = TRUE)) {
    objects$cox <- learn_sparse(survival::Surv(1 / (n + x), t > 0) ~ x, d)
  }
  lapply(objects, function(object) {
    predicts <- !inherits(
      object, c("basis_validation", "basis_stability", "basis_interactions")
    )
    list(object = object, newdata = if (predicts) d)
  })
}

# The fields that `shape` declares and `x` holds: each one's `path` for `[[`,
# its `name` and its `field`. In a list of like things, one stands for all.
declared_fields <- function(x, shape, path = integer(), name = NULL) {
  found <- lapply(intersect(names(shape), names(x)), function(own) {
    field_and_parts(
      x[[own]], shape[[own]], c(path, match(own, names(x))), c(name, own)
    )
  })
  unlist(found, recursive = FALSE)
}

field_and_parts <- function(value, field, path, name, is_element = FALSE) {
  if (is.null(value)) {
    return(NULL)
  }
  first <- if (!is.null(field$each)) utils::head(which(lengths(value) > 0), 1)
  own <- list(path = path, name = paste(name, collapse = "$"), field = field)
  c(
    list(c(own, is_element = is_element)),
    declared_fields(value, field$fields, path, name),
    if (length(first) > 0) {
      field_and_parts(value[[first]], field$each, c(path, first), name, TRUE)
    }
  )
}

# What to put in the place of `value`. NULL removes it.
damaged_values <- function(value) {
  first <- function(x) if (length(value) > 0) list(replace(value, 1, x))
  c(
    list(removed = NULL, retyped = if (is.character(value)) 1 else "a"),
    if (is.atomic(value) && !is.raw(value) && !anyNA(value[1])) {
      c(missing = first(NA))
    },
    if (is.numeric(value)) {
      c(low = first(-1000000000L), high = first(1000000000L))
    }
  )
}
