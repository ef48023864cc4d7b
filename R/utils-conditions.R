# Every error, warning and message goes through these, so that each has the
# package's class. `message` is a cli template: users' text must be
# interpolated into it, never pasted, or its braces would be evaluated.

stop_boolspec <- function(message, call, class = NULL, env = parent.frame()) {
  cli::cli_abort(
    message,
    class = c(class, "boolspec_error"), call = call, .envir = env
  )
}

warn_boolspec <- function(message, call, class = NULL, env = parent.frame()) {
  cli::cli_warn(
    message,
    class = c(class, "boolspec_warning"),
    call = rlang::error_call(call), .envir = env
  )
}

inform_boolspec <- function(message, env = parent.frame()) {
  cli::cli_inform(message, class = "boolspec_message", .envir = env)
}

# For one exported function within another, whose frame is `call`.
with_error_call <- function(code, call) {
  withCallingHandlers(code, boolspec_error = function(error) {
    error$call <- rlang::frame_call(call)
    stop(error)
  })
}

# C raises its errors through this function: see ffi_stop().
stop_from_c <- function(message) {
  stop_boolspec("{message}", call = user_call())
}

# The outermost call into the package, which is the one that the user wrote.
user_call <- function() {
  package <- topenv()
  for (frame in seq_len(sys.nframe())) {
    if (identical(environment(sys.function(frame)), package)) {
      return(sys.call(frame))
    }
  }
}

big_number <- function(x) {
  format(
    x,
    big.mark = ",", decimal.mark = ".", scientific = x >= 1e15, digits = 3,
    trim = TRUE
  )
}
