# `positive` among more than two classes. The search sees two, that class and
# the rest, and its result speaks of the user's classes again.

# As read_outcome(), but any class may be the positive one.
read_searched_outcome <- function(y, name, positive) {
  coded <- read_outcome(y, name, NULL)
  outcome <- coded$outcome
  if (outcome$type == "multiclass" && !is.null(positive)) {
    outcome$type <- "binary"
  }
  coded$outcome["positive"] <- list(positive_class(positive, outcome))
  coded
}

# An input of two classes, which keeps the `outcome` and `y` of `all_classes`.
against_the_rest <- function(input) {
  outcome <- input$outcome
  if (outcome$type != "multiclass" || is.null(outcome$positive)) {
    return(input)
  }
  input$all_classes <- list(
    outcome = replace(outcome, "positive", list(NULL)), y = input$y
  )
  classes <- c(paste("not", outcome$positive), outcome$positive)
  input$outcome[c("type", "levels", "classes")] <-
    list("binary", classes, classes)
  input$y <- 1L + (input$y == match(outcome$positive, outcome$classes))
  input
}
