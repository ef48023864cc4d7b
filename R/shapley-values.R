#' Shapley values, Banzhaf values and interactions
#'
#' Shares out a function's value among its yes/no inputs. Turn the inputs on one
#' at a time, in a random order: an input's **Shapley value** is the mean change
#' that it makes on its turn. The values add up to the function with all inputs
#' true, less the function with none.
#'
#' The **Banzhaf value** is the mean change that an input makes when each of the
#' others is true with chance 1/2. These values have no fixed sum.
#'
#' The **interaction index** of two inputs is the same mean, of how much more
#' they change together than apart: f(both) - f(one) - f(other) + f(neither).
#' Larger sets have higher differences. For Shapley's index, the set takes one
#' turn. Interactions are not further shares of the sum: the values of order 1
#' already hold them.
#'
#' All are exact. A model, a list of terms and a single AND, OR or parity need
#' no truth table, and may have any number of inputs. Their terms may hold up to
#' 2^24 sets of at most `order` inputs. Other functions may use 28 inputs; for
#' more, see [learn_surrogate()].
#'
#' # What is shared out
#'
#' A logical value counts as 1 or 0, and so does the positive class of a data
#' set. That is so for their spectra too, whatever their `p`.
#'
#' For a model it is the link, which is higher for the positive class, or for
#' the class that you name as `positive`: for [learn_sparse()], the log-odds.
#' The links of [learn_km()], [learn_low_degree()] and [learn_surrogate()]
#' estimate the class itself, and are put on the scale of 1 and 0.
#'
#' Each column of a model or data set must be one yes/no input, since conditions
#' on one column cannot be turned on apart. To explain a prediction of any other
#' model, use [bool_mask()]. A spectrum must be whole: not estimated, and with
#' no term lost to a `threshold`.
#'
#' @param f A spectrum, or anything that [fourier_spectrum()] takes.
#' @param ... More arguments to [fourier_spectrum()], such as the data for a
#'   formula. It must be empty for a spectrum and for `plot()`.
#' @param order A whole number, or `Inf`: the most inputs in a set.
#' @param index A string: `"shapley"` or `"banzhaf"`.
#' @param x The result of `shapley_values()`.
#' @param n A whole number: the most terms to show of each order, largest first.
#' @param main A string for the title, `""` for none, or `NULL` for the default.
#' @return A data frame of class `shapley_values`, with `term`, `order` and
#'   `estimate`. It has a row for every input, in their order, and then for each
#'   set whose index is not 0, by order and then largest first. A model from
#'   [learn_surrogate()] adds `std.error`: how far the estimate may be from that
#'   of the black box.
#'
#'   `tidy()` gives the plain data frame. `glance()` has the function's value
#'   with no input true (`baseline`) and with all (`full`). `plot()` invisibly
#'   gives the rows that it was to draw, and `print()` gives `x`.
#' @seealso [influences()], which measure variance and have no sign.
#' @export
#' @examples
#' shapley_values(~ a & (b | c), order = 2)
#'
#' # The UN Security Council needs nine votes of 15, and five have a veto.
#' passes <- function(x) rowSums(x) >= 9 & rowSums(x[, 1:5]) == 5
#' council <- bool_function(passes, inputs = 15)
#' tidy(shapley_values(council))[5:6, ]
#' tidy(shapley_values(council, index = "banzhaf"))[5:6, ]
#'
#' plot(shapley_values(yield ~ N + P + K, npk, order = 2))
shapley_values <- function(f, ..., order = 1, index = c("shapley", "banzhaf")) {
  check_count(order, 1, allow_inf = TRUE)
  index <- check_choice(index, c("shapley", "banzhaf"))
  game <- read_game(f, ...)
  terms <- index_terms(game_indices(game, order, index), game$inputs)
  table <- list2DF(list(
    term = sets_text(terms, game$inputs), order = terms$order,
    estimate = game$payoff$times * terms$estimate + 0
  ))
  if (!is.null(game$surrogate)) {
    table$std.error <- abs(game$payoff$times) *
      index_errors(game$surrogate, terms$order, index)
  }
  structure(table, class = c("shapley_values", "data.frame"), about = list(
    format_version = current_format, index = index, subject = game$subject,
    notes = c(game$payoff$words, surrogate_text(game$surrogate)),
    ends = game_ends(game)
  ))
}

# In a set, backticks keep a name with a colon from passing for two.
sets_text <- function(terms, inputs) {
  has_colon <- grepl(":", inputs, fixed = TRUE)
  names <- replace(inputs, has_colon, name_text(inputs[has_colon]))
  replace(terms_text(terms, names), seq_along(inputs), inputs)
}

# As a spectrum's terms: every input, and then the other sets, largest first.
index_terms <- function(indices, inputs) {
  singles <- double(length(inputs))
  for (found in utils::head(indices, 1)) {
    singles[found$sets] <- found$estimate
  }
  others <- lapply(indices[-1], function(found) {
    at <- order(-signif(abs(found$estimate), 12))
    list(
      estimate = found$estimate[at], order = rep(ncol(found$sets), length(at)),
      input = c(t(found$sets[at, , drop = FALSE]))
    )
  })
  Reduce(bind_tables, others, list(
    estimate = singles, order = rep(1L, length(inputs)),
    input = seq_along(inputs)
  ))
}
