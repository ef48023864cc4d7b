# The table suite: 24 real tables of four kinds of outcome, with their folds and
# scores. All the data ships with R packages. Published figures rest on this
# file, so a change to it means measuring every learner again.

packaged <- function(package, name, object = name) {
  place <- new.env()
  utils::data(list = name, package = package, envir = place)
  place[[object]]
}

# A set is a list: `kind`, the predictors `x` and the outcome `y`; for survival,
# `y` is the time and `event` is 0 or 1.
table_set <- function(kind, data, y, event = NULL, drop = character()) {
  data <- as.data.frame(data)
  known <- !is.na(y)
  x <- data[known, setdiff(names(data), drop), drop = FALSE]
  x[] <- lapply(x, function(v) {
    if (is.character(v) || is.factor(v)) factor(v) else as.numeric(v)
  })
  names(x) <- make.names(names(x), unique = TRUE)
  rownames(x) <- NULL
  y <- if (kind == "binary") factor(y[known]) else as.numeric(y[known])
  event <- if (!is.null(event)) as.numeric(event[known])
  list(kind = kind, x = x, y = y, event = event)
}

from_column <- function(kind, package, name, outcome, drop = character(),
                        transform = identity) {
  function() {
    data <- packaged(package, name)
    table_set(kind, data, transform(data[[outcome]]), drop = c(outcome, drop))
  }
}

from_objects <- function(kind, package, name, x, y) {
  function() {
    table_set(kind, packaged(package, name, x), packaged(package, name, y))
  }
}

from_times <- function(data, time, event, drop) {
  table_set("survival", data, data[[time]], event, drop = c(time, drop))
}

table_sets <- list(
  lending = from_column("binary", "modeldata", "lending_club", "Class"),
  remote = from_column("binary", "modeldata", "stackoverflow", "Remote"),
  two_class = from_column("binary", "modeldata", "two_class_dat", "Class"),
  long_job = from_column(
    "binary", "modeldata", "hpc_data", "class",
    transform = function(y) y != "VF"
  ),
  swiss_labour = from_column("binary", "AER", "SwissLabor", "participation"),
  mortgage = from_column("binary", "AER", "HMDA", "deny"),
  wells = from_column("binary", "carData", "Wells", "switch"),
  retinopathy = from_column("binary", "gss", "wesdr", "ret"),
  glaucoma = from_column("binary", "TH.data", "GlaucomaM", "Class"),
  musk = from_column("binary", "kernlab", "musk", "Class"),
  mdrr = from_objects("binary", "caret", "mdrr", "mdrrDescr", "mdrrClass"),
  glass = from_column(
    "binary", "mlbench", "Glass", "Type",
    transform = function(y) y == "2"
  ),
  boston = from_column("quantity", "MASS", "Boston", "medv"),
  concrete = from_column(
    "quantity", "modeldata", "concrete", "compressive_strength"
  ),
  ames = from_column(
    "quantity", "modeldata", "ames", "Sale_Price",
    transform = log
  ),
  ozone = from_column("quantity", "mlbench", "Ozone", "V4"),
  wages = from_column("quantity", "carData", "SLID", "wages", transform = log),
  blood_brain = from_objects(
    "quantity", "caret", "BloodBrain", "bbbDescr", "logBBB"
  ),
  visits = from_column(
    "count", "AER", "NMES1988", "visits",
    drop = c("nvisits", "ovisits", "novisits", "emergency")
  ),
  articles = from_column("count", "pscl", "bioChemists", "art"),
  pbc = function() {
    data <- survival::pbc
    from_times(data, "time", data$status == 2, c("id", "status"))
  },
  colon = function() {
    data <- survival::colon[survival::colon$etype == 2, ]
    from_times(data, "time", data$status, c("id", "study", "etype", "status"))
  },
  rotterdam = function() {
    data <- survival::rotterdam
    from_times(data, "dtime", data$death, c("pid", "rtime", "recur", "death"))
  },
  flchain = function() {
    data <- survival::flchain[survival::flchain$futime > 0, ]
    from_times(data, "futime", data$death, c("death", "chapter"))
  }
)

# The test rows of each fold: 5-fold, twice over below 1,000 rows, balanced on
# the outcome.
table_folds <- function(set) {
  by <- if (set$kind == "survival") set$event else as.numeric(set$y)
  unlist(lapply(seq_len(if (length(by) < 1000) 2 else 1), function(seed) {
    set.seed(seed)
    shuffled <- order(by, stats::runif(length(by)))
    unname(split(shuffled, rep_len(1:5, length(by))))
  }), recursive = FALSE)
}

# One score a fold, in points; higher is better. `prediction` is the second
# level's probability, the expected quantity or count, or any score that rises
# with risk.
#   binary    AUC            quantity  R squared
#   survival  Harrell's C    count     share of the Poisson deviance explained
table_score <- function(set, test, prediction) {
  y <- set$y[test]
  deviance <- function(mean) {
    sum(ifelse(y > 0, y * log(y / mean), 0) - (y - mean))
  }
  100 * switch(set$kind,
    binary = {
      positive <- as.integer(y) == 2
      least <- (sum(positive) + 1) / 2
      (mean(rank(prediction)[positive]) - least) / sum(!positive)
    },
    quantity = 1 - sum((y - prediction)^2) / sum((y - mean(set$y[-test]))^2),
    count = 1 - deviance(prediction) / deviance(mean(set$y[-test])),
    survival = survival::concordance(
      survival::Surv(y, set$event[test]) ~ prediction,
      reverse = TRUE
    )$concordance
  )
}
