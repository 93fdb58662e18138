% Written by tools/generate.py from the Python code. Do not edit.
\name{fit_tbip}
\alias{fit_tbip}
\title{Fit the text-based ideal point model}
\description{
Fit the text-based ideal point model.

\code{author} and \code{date} name docvars, and are detected if left out. Dates are optional: they let
the intervals allow for an author's documents of one day being alike. \code{estimator="crossfit"}
places each author by the others' word polarities, and "paper" is the published model.
\code{log_counts} and \code{verbosity} are the paper's log transform and its weights for wordy authors.
\code{cluster} is a Dask client, or a scheduler's address, on which to run the starts.
}
\usage{
fit_tbip(dfm, n_topics = 50, author = NULL, date = NULL, estimator = "crossfit",
         log_counts = TRUE, verbosity = TRUE, seed = 0, device = "auto",
         cluster = NULL, verbose = TRUE)
}
\arguments{
\item{dfm}{A quanteda dfm, a corpus, a data frame of texts, or the path of any of these.}
\item{n_topics}{The number of topics.}
\item{author}{For a function that reads a dfm: a docvar's name. \code{NULL} detects it, and \code{FALSE} does without. For a table of a fit: one or more authors.}
\item{date}{A docvar's name. \code{NULL} detects it, and \code{FALSE} does without.}
\item{estimator}{\code{"crossfit"}, or \code{"paper"} for the published one.}
\item{log_counts}{Whether to take the paper's logarithm of the counts.}
\item{verbosity}{Whether to use the paper's weights for wordy authors.}
\item{seed}{The random seed.}
\item{device}{\code{"auto"}, \code{"cpu"}, \code{"cuda"} or \code{"cuda:N"}.}
\item{cluster}{The address of a Dask scheduler, or a Dask client.}
\item{verbose}{Whether to show progress.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
tbip <- fit_tbip(example_path(), 6, verbose = FALSE)
tbip
\dontshow{\})}
}
