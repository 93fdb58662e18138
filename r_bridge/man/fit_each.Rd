% Written by tools/generate.py from the Python code. Do not edit.
\name{fit_each}
\alias{fit_each}
\title{Fit a model separately to each Congress, or to each value of another docvar or period}
\description{
Fit a model separately to each Congress, or to each value of another docvar or period.

\code{model} is "both" (as \code{fit_from_dfm}), "tbip", "dynamic_topics", "wordfish" or "wordshoal", and
further arguments go to its function. \code{cluster} is a Dask client, or a scheduler's address, on
which to run the fits. They come back by name. Each has its own scale and its own topics.
}
\usage{
fit_each(dfm, by = "congress", model = "both", cluster = NULL, verbose = TRUE,
         ...)
}
\arguments{
\item{dfm}{A quanteda dfm, a corpus, a data frame of texts, or the path of any of these.}
\item{by}{A docvar, or another way to divide the table.}
\item{model}{See the description.}
\item{cluster}{The address of a Dask scheduler, or a Dask client.}
\item{verbose}{Whether to show progress.}
\item{...}{Further options, as the description says.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
fit_each(example_path(), "party", model = "wordfish", verbose = FALSE)
\dontshow{\})}
}
