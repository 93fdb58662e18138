% Written by tools/generate.py from the Python code. Do not edit.
\name{fit_dynamic_topics}
\alias{fit_dynamic_topics}
\title{Fit Quinn et al.'s model: one topic per speech, with shares that drift over time}
\description{
Fit Quinn et al.'s model: one topic per speech, with shares that drift over time.

\code{date} and \code{author} name docvars, and are detected if left out. The model does not use the
author, but its tables do. \code{period} is the trend's time step. \code{known} names a docvar that holds
some documents' topics, and NA for the rest: each of its values becomes a topic of that name.
}
\usage{
fit_dynamic_topics(dfm, n_topics = 42, date = NULL, author = NULL,
                   period = "day", known = NULL, seed = 0, device = "auto",
                   verbose = TRUE)
}
\arguments{
\item{dfm}{A quanteda dfm, a corpus, a data frame of texts, or the path of any of these.}
\item{n_topics}{The number of topics.}
\item{date}{A docvar's name. \code{NULL} detects it, and \code{FALSE} does without.}
\item{author}{For a function that reads a dfm: a docvar's name. \code{NULL} detects it, and \code{FALSE} does without. For a table of a fit: one or more authors.}
\item{period}{\code{"day"}, \code{"week"}, \code{"month"}, \code{"quarter"}, \code{"year"} or \code{"congress"}.}
\item{known}{See the description.}
\item{seed}{The random seed.}
\item{device}{\code{"auto"}, \code{"cpu"}, \code{"cuda"} or \code{"cuda:N"}.}
\item{verbose}{Whether to show progress.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
topics
\dontshow{\})}
}
