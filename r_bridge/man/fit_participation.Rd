% Written by tools/generate.py from the Python code. Do not edit.
\name{fit_participation}
\alias{fit_participation}
\title{Regress how much each member speaks: for each topic, each group of topics, and in total}
\description{
Regress how much each member speaks: for each topic, each group of topics, and in total.

\code{topics} is a fit with topics. \code{formula} is written as in R, such as "~ party + log(income)".
\code{data} has a row for each \code{author}, or for each \code{author} and \code{topic}, and defines the sample.
\code{outcome} counts "speeches" or "words", and \code{between} is an inclusive pair of dates. \code{groups}
is as in \code{regroup}. \code{standardize} gives coefficients per standard deviation of the covariate.
\code{offset} is an expression such as "log(days)", and \code{robust} asks for sandwich errors. A member
who is not in the corpus is left out, unless \code{absent="zero"}.
}
\usage{
fit_participation(topics, formula, data, outcome = "speeches", groups = NULL,
                  between = NULL, standardize = FALSE, offset = NULL,
                  robust = FALSE, absent = "drop")
}
\arguments{
\item{topics}{A fit with topics.}
\item{formula}{A one-sided formula.}
\item{data}{A data frame, or the path of a table.}
\item{outcome}{See the description.}
\item{groups}{A named list of topics, a vector in topic order, or a data frame.}
\item{between}{See the description.}
\item{standardize}{See the description.}
\item{offset}{See the description.}
\item{robust}{See the description.}
\item{absent}{See the description.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
seats <- unique(quanteda::docvars(read_dfm(example_path()))[1:3])
fit_participation(topics, ~ party, seats)
\dontshow{\})}
}
