# The usual generics.

print.polscale_fit <- function(x, ...) {
  cat(attr(x, "engine")$text, "\n", sep = "")
  invisible(x)
}

summary.polscale_fit <- function(object, ...) {
  found <- list(text = attr(object, "engine")$text, glance = glance(object), tidy = tidy(object))
  structure(found, class = "polscale_summary")
}

print.polscale_summary <- function(x, n = 20, ...) {
  cat(x$text, "\n", sep = "")
  for (rows in x[c("glance", "tidy")]) {
    cat("\n")
    print(utils::head(rows, n), digits = 3, row.names = FALSE)
    if (nrow(rows) > n) cat("... and", nrow(rows) - n, "more rows\n")
  }
  invisible(x)
}

at_level <- function(rows, level, exponentiate = FALSE, ...) {
  if (level != 0.95) {
    if (is.null(rows$std.error)) fail("This table has 95% intervals only.")
    margin <- stats::qnorm((1 + level) / 2) * rows$std.error
    rows[c("conf.low", "conf.high")] <- list(rows$estimate - margin, rows$estimate + margin)
  }
  if (exponentiate) {
    scaled <- intersect(c("estimate", "conf.low", "conf.high"), names(rows))
    rows[scaled] <- exp(rows[scaled])
  }
  rows
}

tidy.polscale_fit <- function(x, conf.level = 0.95, ...) { # nolint: object_name_linter.
  at_level(call_python("tidy", list(self = x)), conf.level, ...)
}

glance.polscale_fit <- function(x, ...) call_python("glance", list(self = x))

augment.polscale_fit <- function(x, ...) call_python("augment", list(self = x))

predict.polscale_fit <- function(object, newdata, ...) {
  if (missing(newdata)) {
    return(augment(object))
  }
  call_python("predict", list(self = object, dfm = newdata, ...))
}

coefficient_names <- function(rows) {
  if (is.null(rows$term)) fail("This result has no coefficients. Use tidy().")
  if (length(unique(rows$kind)) > 1) paste0(rows$topic, ":", rows$term) else rows$term
}

coef.polscale_fit <- function(object, ...) {
  rows <- tidy(object)
  stats::setNames(rows$estimate, coefficient_names(rows))
}

confint.polscale_fit <- function(object, parm, level = 0.95, ...) {
  rows <- tidy(object, conf.level = level)
  if (is.null(rows$conf.low)) fail("This model's intervals are in trend().")
  limits <- cbind(rows$conf.low, rows$conf.high)
  dimnames(limits) <- list(coefficient_names(rows), paste(50 * c(1 - level, 1 + level), "%"))
  if (missing(parm)) limits else limits[parm, , drop = FALSE]
}

regressions <- function(fit) {
  if (inherits(fit, "polscale_analysis")) fit <- fit$participation
  if (!inherits(fit, "polscale_participation")) {
    fail("There are no regressions here. Use fit_participation(), or give `voteview=`.")
  }
  rows <- tidy(fit)
  models <- glance(fit)
  one <- function(i) {
    own <- rows[rows$topic == models$topic[i], !names(rows) %in% c("topic", "label", "kind")]
    measures <- models[i, c("nobs", "alpha", "logLik", "AIC")]
    structure(list(tidy = own, glance = measures), class = "polscale_regression")
  }
  stats::setNames(lapply(seq_len(nrow(models)), one), models$label)
}

tidy.polscale_regression <- function(x, conf.level = 0.95, ...) { # nolint: object_name_linter.
  at_level(x$tidy, conf.level, ...)
}

glance.polscale_regression <- function(x, ...) x$glance

coef.polscale_regression <- coef.polscale_fit

confint.polscale_regression <- confint.polscale_fit
