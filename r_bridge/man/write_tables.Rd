% Written by tools/generate.py from the Python code. Do not edit.
\name{write_tables}
\alias{write_tables}
\title{Write every table of a fit, and settings.json, into a folder}
\description{
Write every table of a fit, and settings.json, into a folder. Returns the files' paths.

\code{format} is "csv" or "rds". In CSV, missing values are empty, and text that a spreadsheet
would take for a formula gets a leading apostrophe.
}
\usage{
write_tables(fit, folder, format = "csv")
}
\arguments{
\item{fit}{A fit.}
\item{folder}{A folder, which is made if need be.}
\item{format}{\code{"csv"} or \code{"rds"}.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
fish <- fit_wordfish(example_path(), verbose = FALSE)
basename(write_tables(fish, tempfile()))
\dontshow{\})}
}
