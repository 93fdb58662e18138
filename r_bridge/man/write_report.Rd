% Written by tools/generate.py from the Python code. Do not edit.
\name{write_report}
\alias{write_report}
\title{Write one offline HTML file about a fit, and return its path}
\description{
Write one offline HTML file about a fit, and return its path.
}
\usage{
write_report(fit, path, title = "polscale report")
}
\arguments{
\item{fit}{A fit.}
\item{path}{A path. Readers also take the R object itself.}
\item{title}{The report's title.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
fish <- fit_wordfish(example_path(), verbose = FALSE)
write_report(fish, tempfile(fileext = ".html"))
\dontshow{\})}
}
