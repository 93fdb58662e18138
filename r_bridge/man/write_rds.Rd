% Written by tools/generate.py from the Python code. Do not edit.
\name{write_rds}
\alias{write_rds}
\title{Write a table for R's readRDS(), with its dates as \code{Date}, and return the path}
\description{
Write a table for R's readRDS(), with its dates as \code{Date}, and return the path.
}
\usage{
write_rds(table, path)
}
\arguments{
\item{table}{A data frame.}
\item{path}{A path. Readers also take the R object itself.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
hearings <- data.frame(date = as.Date(c("2021-02-02", "2021-02-09")))
readRDS(write_rds(hearings, tempfile(fileext = ".rds")))
\dontshow{\})}
}
