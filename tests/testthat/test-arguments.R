# Every argument of every export is given every odd value.

small <- data.frame(a = rep(1:4, 3), b = rep(c(TRUE, FALSE, TRUE), 4))
on_small <- list(x = small, y = small$a > 2)
validated <- function() {
  cross_validate(b ~ a, small, learner = learn_low_degree, folds = 2)
}

# Arguments with which each function works.
sound_arguments <- alist(
  as_bool_tree = list(x = ~ a & b),
  as_scorecard = list(model = hand_model()),
  as_sql = list(model = hand_model()),
  bellare_degree = list(f = ~ a & b),
  bool_addition = list(n = 4, bit = 1),
  bool_comparison = list(n = 4),
  bool_encoder = on_small,
  bool_encoding = list(),
  bool_function = list(f = ~ a & b),
  bool_mask = list(predict = rowSums, row = small[1, ], background = small),
  bool_properties = list(f = ~ a & b),
  bool_tree = list(test = ~a, if_true = ~b, if_false = FALSE),
  caret_basis_rules = list(),
  column_importance = list(model = hand_model()),
  column_stability = list(
    model = learn_low_degree(b ~ a, small), data = small, times = 2
  ),
  compare_validations = rlang::rep_named(c("a", "b"), list(validated())),
  confirm_rules = list(
    object = find_correlated(b ~ a, small), newdata = small[-1, ]
  ),
  cross_validate = c(on_small, learner = learn_low_degree, folds = 2),
  explain_rows = list(model = hand_model(), newdata = truth_table),
  find_correlated = on_small,
  find_interacting = list(x = mtcars[c("am", "vs")], y = mtcars$mpg),
  find_subgroups = on_small,
  fourier_spectrum = list(f = ~ a & b),
  influences = list(f = ~ a & b),
  learn_boosted = on_small,
  learn_km = list(f = ~ a & b),
  learn_largest = on_small,
  learn_low_degree = on_small,
  learn_sieve = list(f = ~ a & b),
  learn_sparse = on_small,
  learn_surrogate = list(f = ~ a & b, queries = 100),
  mobius = list(x = 1:4),
  n_true = list(a = TRUE, b = FALSE),
  noise_stability = list(f = ~ a & b, rho = 0.5),
  parity = list(a = TRUE, b = FALSE),
  ramp = list(x = 1:4, from = 1, to = 3),
  read_genotypes = list(
    path = system.file("extdata/study.bed", package = "boolspec")
  ),
  rule_conditions = list(object = hand_model()),
  search_control = list(),
  search_trace = list(result = find_correlated(
    b ~ a, small,
    control = search_control("best_first", trace = TRUE)
  )),
  shapley_values = list(f = ~ a & b),
  spectral_norm = list(f = ~ a & b),
  step_basis_rules = list(recipe = recipes::recipe(small), outcome = "b"),
  # The first call fills the folder, so no odd `url` is ever asked for a file.
  thesis_data = list(
    name = "spect", dir = "sets",
    url = local_mirror(spect_files, teardown_env())
  ),
  threshold_circuit = list(f = ~ a & b),
  tree_weight = list(tree = ~ a & b),
  walsh = list(x = 1:4)
)

# Some arguments take these.
odd_values <- list(
  NULL, NA, NA_real_, NaN, -Inf, -1, 0, 0.5, 1e10, numeric(), c(1, NA), list(),
  ~1, y ~ ., data.frame(), diag(2), array(0, c(2, 2, 2))
)
# Only `free_text` takes these.
odd_texts <- list("", "{stop()}", matrix("z"))
free_text <- list(
  step_basis_rules = c("outcome", "prefix", "role", "id"),
  thesis_data = c("dir", "url")
)
# Nothing takes these.
wrong_values <- list(
  NA_character_, 1i, character(), c("a", "a"), factor("a"), .Date(0), as.raw(1),
  list(a = NULL), list(1, "a"), sum, quote(a), globalenv()
)

# Formatting thousands of errors would take minutes, so each message is
# formatted only once for each value.
formatted <- new.env()
local_quick_errors <- function(value_number, frame = parent.frame()) {
  package <- asNamespace("boolspec")
  rlang::env_binding_unlock(package, "stop_boolspec")
  quick <- function(message, class = NULL, env = parent.frame()) {
    key <- paste(value_number, message[[1]])
    if (is.null(formatted[[key]])) {
      formatted[[key]] <- lapply(message, cli::format_inline, .envir = env)
    }
    stop(errorCondition("refused", class = c(class, "boolspec_error")))
  }
  rlang::local_bindings(stop_boolspec = quick, .env = package, .frame = frame)
}

call_quietly <- function(name, arguments) {
  suppressWarnings(
    suppressMessages(do.call(name, arguments, quote = TRUE)),
    classes = "boolspec_warning"
  )
}

# NULL if the call is refused, or rightly gives a result like the `usual` one.
fault_of <- function(name, arguments, usual, may_take) {
  is_taken <- FALSE
  tryCatch(
    {
      result <- call_quietly(name, arguments)
      is_taken <- TRUE
      stopifnot(
        "it was taken" = may_take,
        identical(typeof(result), typeof(usual)),
        identical(oldClass(result), oldClass(usual))
      )
      # This checks each field of the result against its declared shape.
      if (inherits(result, names(saved_shapes))) open_saved(result)
      NULL
    },
    boolspec_error = function(error) if (is_taken) "its result is damaged",
    error = conditionMessage,
    warning = conditionMessage
  )
}

faults_of <- function(name, sound) {
  usual <- call_quietly(name, sound)
  arguments <- setdiff(union(names(formals(name)), names(sound)), "...")
  values <- c(odd_values, odd_texts, wrong_values)
  unlist(lapply(seq_along(values), function(i) {
    local_quick_errors(i)
    lapply(arguments, function(argument) {
      takes_text <- argument %in% free_text[[name]]
      may_take <- i <= length(odd_values) + takes_text * length(odd_texts)
      # A mask does not call its function until it is asked.
      may_take <- may_take || argument == "predict" && is.function(values[[i]])
      changed <- replace(sound, argument, values[i])
      fault <- fault_of(name, changed, usual, may_take)
      sprintf("%s = %s: %s", argument, deparse1(values[[i]]), fault)
    })
  }))
}

exports <- Filter(
  function(name) identical(environment(get(name)), asNamespace("boolspec")),
  sort(getNamespaceExports("boolspec"))
)
needs <- c(as_sql = "DBI", step_basis_rules = "recipes")

# parsnip keeps the arguments of basis_rules() unevaluated, for learn_sparse().
for (name in setdiff(exports, "basis_rules")) {
  test_that(paste0(name, "() refuses an odd argument, or gives a result"), {
    if (name %in% names(needs)) skip_if_not_installed(needs[[name]])
    if (!name %in% names(sound_arguments)) {
      stop("Add the new export to `sound_arguments`.")
    }
    withr::local_seed(1)
    withr::local_dir(withr::local_tempdir())
    sound <- suppressMessages(eval(sound_arguments[[name]]))
    expect_identical(as.character(faults_of(name, sound)), character())
  })
}

test_that("a string in a matrix names a column as a plain one does", {
  expect_identical(
    bool_encoder(small, weights = matrix("a")),
    bool_encoder(small, weights = "a")
  )
})
