# The shapes of settings (encode-options.R and search-control.R), which have no
# format.

a_choice <- function(...) {
  field("character", 1, eval(bquote(~ . %in% .(c(...)))))
}

settings_shapes <- list(
  bool_encoding = list(
    numeric = a_choice("quantile", "entropy"),
    nominal = a_choice("onehot", "binary"),
    cuts = field(
      c(number_types, "list"),
      holds = ~ is.list(.) || (length(.) == 1 && . >= 1 && . <= 1e6),
      optional = TRUE
    ),
    missing = a_choice("condition", "false"),
    special = field("list", each = field(number_types), optional = TRUE)
  ),
  search_control = list(
    engine = a_choice("auto", "best_first", "depth_first"),
    max_nodes = field(number_types, 1, ~ . >= 1, optional = TRUE),
    max_seconds = field(number_types, 1, ~ . >= 0, optional = TRUE),
    max_memory = a_limit, threads = field(number_types, 1, ~ . >= 1),
    progress = a_flag, trace = field("logical", 1, optional = TRUE)
  )
)
