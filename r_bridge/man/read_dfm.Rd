% Written by tools/generate.py from the Python code. Do not edit.
\name{read_dfm}
\alias{read_dfm}
\title{Read word counts, exactly as R has them, with no R installed}
\description{
Read word counts, exactly as R has them, with no R installed.

\code{path} is an .rds or .RData file that holds a quanteda dfm, a tm or stm object or a matrix;
a folder in the TBIP authors' layout; a live dfm from rpy2; or the bytes of R's
\code{serialize(x, NULL)}. \code{name} chooses among several dfms in one file.
}
\usage{
read_dfm(path, name = NULL)
}
\arguments{
\item{path}{A path. Readers also take the R object itself.}
\item{name}{See the description.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
read_dfm(example_path())
\dontshow{\})}
}
