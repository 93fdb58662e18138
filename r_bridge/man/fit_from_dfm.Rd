% Written by tools/generate.py from the Python code. Do not edit.
\name{fit_from_dfm}
\alias{fit_from_dfm}
\title{Fit ideal points and daily topic attention to a dfm of speeches}
\description{
Fit ideal points and daily topic attention to a dfm of speeches.

\code{dfm} is a dfm or its path, or texts for \code{make_dfm}. \code{author} and \code{date} name docvars: NULL
detects one, and FALSE skips the model that needs it. \code{n_topics} applies to both models, and
defaults to the papers' 50 and 42, or to fewer for a small corpus.

\code{voteview} is Voteview's members file. With it, authors are matched to members, the scale is
turned so that right is positive, and each topic's speeches per day served are regressed on
party and extremity. \code{overrides} is as in \code{match_voteview}, and \code{cluster} as in \code{fit_tbip}.
}
\usage{
fit_from_dfm(dfm, author = NULL, date = NULL, n_topics = NULL, voteview = NULL,
             overrides = NULL, estimator = "crossfit", seed = 0,
             device = "auto", cluster = NULL, verbose = TRUE)
}
\arguments{
\item{dfm}{A quanteda dfm, a corpus, a data frame of texts, or the path of any of these.}
\item{author}{For a function that reads a dfm: a docvar's name. \code{NULL} detects it, and \code{FALSE} does without. For a table of a fit: one or more authors.}
\item{date}{A docvar's name. \code{NULL} detects it, and \code{FALSE} does without.}
\item{n_topics}{The number of topics.}
\item{voteview}{Voteview's members file, as a path or a data frame.}
\item{overrides}{A data frame of \code{author} and \code{icpsr}, or a vector of ids named by author.}
\item{estimator}{\code{"crossfit"}, or \code{"paper"} for the published one.}
\item{seed}{The random seed.}
\item{device}{\code{"auto"}, \code{"cpu"}, \code{"cuda"} or \code{"cuda:N"}.}
\item{cluster}{The address of a Dask scheduler, or a Dask client.}
\item{verbose}{Whether to show progress.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
fit <- fit_from_dfm(example_path(), n_topics = 6, verbose = FALSE)
head(ideal_points(fit))
\dontshow{\})}
}
