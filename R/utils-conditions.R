# Every error, warning and message goes through these, so that each has the
# package's class. `message` is a cli template: users' text must be
# interpolated into it, never pasted, or its braces would be evaluated.

stop_boolspec <- function(message, class = NULL, env = parent.frame()) {
  cli::cli_abort(
    message,
    class = c(class, "boolspec_error"), call = user_call(), .envir = env
  )
}

warn_boolspec <- function(message, class = NULL, env = parent.frame()) {
  cli::cli_warn(
    message,
    class = c(class, "boolspec_warning"),
    call = user_call(), .envir = env
  )
}

inform_boolspec <- function(message, env = parent.frame()) {
  cli::cli_inform(message, class = "boolspec_message", .envir = env)
}

# C raises its errors through this function: see ffi_stop().
stop_from_c <- function(message) {
  stop_boolspec("{message}")
}

# The call that the user wrote: the outermost into the package, unless the work
# is in one of its arguments, as in `control = search_control(threads = 0)`.
user_call <- function() {
  frames <- public_frames()
  if (length(frames) > 0) {
    is_written_outside <- sys.parents()[frames] < frames[[1]]
    frame <- max(frames[[1]], frames[is_written_outside])
    rlang::error_call(sys.frame(frame))
  }
}

# The numbers of the frames of exported functions and methods, outermost first.
public_frames <- function() {
  package <- topenv()
  exports <- mget(getNamespaceExports(package), package, inherits = TRUE)
  Filter(function(frame) {
    fun <- sys.function(frame)
    identical(environment(fun), package) && (
      exists(".Generic", sys.frame(frame), inherits = FALSE) ||
        any(vapply(exports, identical, NA, fun))
    )
  }, seq_len(sys.nframe()))
}
