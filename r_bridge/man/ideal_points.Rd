% Written by tools/generate.py from the Python code. Do not edit.
\name{ideal_points}
\alias{ideal_points}
\title{Each author's position with a 95\% interval}
\description{
Each author's position with a 95\% interval. \code{n} counts their documents.

For: IrtFit, WordfishFit, WordshoalFit.

Each author's position with a 95\% interval. \code{n} counts their documents.

\code{by} splits each author's text by "topic", by a docvar, or by "day", "week", "month",
"quarter", "year" or "congress". All parts are on the one scale, with NA where there is too
little text.

For: TbipFit.
}
\usage{
ideal_points(fit, by = NULL)
}
\arguments{
\item{fit}{A fit.}
\item{by}{A docvar, or another way to divide the table.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
tbip <- fit_tbip(example_path(), 6, verbose = FALSE)
head(ideal_points(tbip, by = "quarter"))
\dontshow{\})}
}
