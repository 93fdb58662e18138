\name{plot.polscale_fit}
\alias{plot.polscale_fit}
\title{Draw a fit with ggplot2}
\description{
The kinds, with their options, are: "ideal_points" (author, members), "votes", "wording" (topic, n),
"by_topic" (author, members), "over_time" (author, members, period), "attention" (topic, period,
events, rollcalls, matching), "trend" (topic), "tree", "coefficients" (topic), "convergence" and
"search". The default is the first of these that the fit has.
}
\usage{
\method{plot}{polscale_fit}(x, kind = NULL, path = NULL, ...)
}
\arguments{
\item{x}{A fit, a validation or a search.}
\item{kind}{Which figure.}
\item{path}{A file in which to save it too.}
\item{...}{Its options.}
}
\value{A ggplot. Its attribute \code{inches} holds a width and height that suit it.}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
plot(topics, "attention", topic = 1, events = c(Recess = "2021-08-01"))
\dontshow{\})}
}
