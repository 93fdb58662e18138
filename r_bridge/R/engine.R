# Finding, checking and calling the Python package.

state <- new.env(parent = emptyenv())
default_env <- "r-polscale"

fail <- function(message, class = NULL) {
  stop(errorCondition(message, class = c(class, "polscale_error"), call = NULL))
}

setup_failure <- function(problem) {
  fail(paste0(
    problem, "\nRun polscale::install_polscale(\"<folder or git URL of polscale>\"), ",
    "and restart R."
  ), "polscale_setup_error")
}

check_version <- function(found, wanted = as.character(utils::packageVersion("polscale"))) {
  if (!identical(found, wanted)) {
    setup_failure(sprintf("The R package is version %s, but the Python one is %s.", wanted, found))
  }
}

engine <- function() {
  if (is.null(state$bridge)) {
    if (!reticulate::py_available() && reticulate::virtualenv_exists(default_env)) {
      reticulate::use_virtualenv(default_env, required = FALSE)
    }
    import <- function(name) {
      tryCatch(reticulate::import(name), error = function(error) {
        python <- if (reticulate::py_available()) reticulate::py_exe() else "any Python"
        cause <- strsplit(conditionMessage(error), "\n")[[1]][1]
        setup_failure(sprintf("polscale could not be loaded from %s (%s).", python, cause))
      })
    }
    check_version(reticulate::py_to_r(reticulate::py_get_attr(
      import("polscale"), "__version__",
      silent = TRUE
    )))
    state$bridge <- import("polscale.bridge")
  }
  state$bridge
}

call_python <- function(name, arguments = list()) {
  reply <- engine()$call(name, lapply(arguments, to_python))
  for (message in reply$warnings) {
    warning(warningCondition(message, class = "polscale_warning", call = NULL))
  }
  if (!is.null(reply$error)) fail(reply$error)
  from_python(reply$value)
}

# Passes on the arguments that the calling function was given. Python supplies the defaults.
forward <- function(name, self = NULL) {
  frame <- parent.frame()
  formal <- setdiff(names(formals(sys.function(sys.parent()))), "...")
  given <- Filter(function(one) !eval(call("missing", as.name(one)), frame), formal)
  arguments <- lapply(stats::setNames(nm = given), get, envir = frame)
  if (exists("...", frame, inherits = FALSE)) {
    arguments <- c(arguments, eval(quote(list(...)), frame))
  }
  if (!is.null(self)) {
    if (!self %in% given) fail(sprintf("%s() needs its first argument, `%s`.", name, self))
    names(arguments)[names(arguments) == self] <- "self"
  }
  call_python(name, arguments)
}

install_polscale <- function(source, envname = "r-polscale", extras = "text", ...) {
  extras <- if (length(extras)) sprintf("[%s]", paste(extras, collapse = ",")) else ""
  if (grepl("^[a-z+]+://", source)) {
    source <- sub("file:///", "file://localhost/", source) # older pips need a host
    requirement <- sprintf("polscale%s @ git+%s", extras, sub("^git\\+", "", source))
  } else if (file.exists(file.path(source, "pyproject.toml")) || utils::file_test("-f", source)) {
    requirement <- paste0(normalizePath(source), extras)
  } else {
    fail(sprintf("\"%s\" is not a checkout of polscale, a wheel or a git URL.", source))
  }
  if (!reticulate::virtualenv_exists(envname)) {
    reticulate::virtualenv_create(envname, version = ">=3.11", packages = FALSE, ...)
  }
  python <- reticulate::virtualenv_python(envname)
  if (system2(python, c("-m", "pip", "install", shQuote(requirement))) != 0) {
    fail("pip could not install polscale. Its own message is above.", "polscale_setup_error")
  }
  invisible(python)
}

polscale_info <- function() {
  r <- list(R = as.character(getRversion()), r_package = getNamespaceVersion("polscale")[[1]])
  found <- c(r, call_python("info"))
  data.frame(item = names(found), value = unlist(found, use.names = FALSE))
}
