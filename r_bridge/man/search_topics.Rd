% Written by tools/generate.py from the Python code. Do not edit.
\name{search_topics}
\alias{search_topics}
\title{Fit "dynamic_topics" or "tbip" with each of several numbers of topics, and score the fits}
\description{
Fit "dynamic_topics" or "tbip" with each of several numbers of topics, and score the fits.

Each number gets the fit that the model's own function would give, and \code{starts} more, each with
another seed and a tenth of the words withheld. \code{cluster} is a Dask client, or a scheduler's
address, on which to run them.
}
\usage{
search_topics(dfm, n_topics, model, starts = 2, author = NULL, date = NULL,
              seed = 0, device = "auto", cluster = NULL, verbose = TRUE)
}
\arguments{
\item{dfm}{A quanteda dfm, a corpus, a data frame of texts, or the path of any of these.}
\item{n_topics}{The number of topics.}
\item{model}{See the description.}
\item{starts}{See the description.}
\item{author}{For a function that reads a dfm: a docvar's name. \code{NULL} detects it, and \code{FALSE} does without. For a table of a fit: one or more authors.}
\item{date}{A docvar's name. \code{NULL} detects it, and \code{FALSE} does without.}
\item{seed}{The random seed.}
\item{device}{\code{"auto"}, \code{"cpu"}, \code{"cuda"} or \code{"cuda:N"}.}
\item{cluster}{The address of a Dask scheduler, or a Dask client.}
\item{verbose}{Whether to show progress.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
search_topics(example_path(), c(4, 6), model = "dynamic_topics", verbose = FALSE)
\dontshow{\})}
}
