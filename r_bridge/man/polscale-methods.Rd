\name{polscale-methods}
\alias{polscale-methods}
\alias{tidy}
\alias{glance}
\alias{augment}
\alias{tidy.polscale_fit}
\alias{glance.polscale_fit}
\alias{augment.polscale_fit}
\alias{coef.polscale_fit}
\alias{confint.polscale_fit}
\alias{predict.polscale_fit}
\alias{summary.polscale_fit}
\alias{regressions}
\title{The usual methods for fits}
\description{
\code{tidy}, \code{coef} and \code{confint} give ideal points, regression coefficients or topics'
shares. \code{glance} describes each model, and \code{augment} each document or count.
\code{predict} places new authors on a TBIP or Wordfish scale, or gives new documents their topics.
\code{regressions} splits a participation fit into a named list of single models, for modelsummary.

A fit survives \code{saveRDS}. Errors have the class \code{polscale_error}, and warnings
\code{polscale_warning}. An analysis has the parts \code{tbip}, \code{topics}, \code{members} and
\code{participation}.
}
\usage{
\method{tidy}{polscale_fit}(x, conf.level = 0.95, ...)
\method{glance}{polscale_fit}(x, ...)
\method{augment}{polscale_fit}(x, ...)
\method{coef}{polscale_fit}(object, ...)
\method{confint}{polscale_fit}(object, parm, level = 0.95, ...)
\method{predict}{polscale_fit}(object, newdata, ...)
\method{summary}{polscale_fit}(object, ...)
regressions(fit)
}
\arguments{
\item{x, object, fit}{A fit.}
\item{conf.level, level}{The intervals' level.}
\item{parm}{Which coefficients or authors.}
\item{newdata}{A dfm, a corpus, a data frame of texts, or a path.}
\item{...}{For \code{tidy}: \code{exponentiate}. For \code{predict}: \code{author} and \code{device}, or \code{n} and \code{date}.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
fit <- fit_wordfish(example_path(), verbose = FALSE)
head(confint(fit))
glance(fit)
\dontshow{\})}
}
