% Written by tools/generate.py from the Python code. Do not edit.
\name{read_speeches}
\alias{read_speeches}
\title{Read texts and their docvars as a table, to look at or filter before \code{make_dfm}}
\description{
Read texts and their docvars as a table, to look at or filter before \code{make_dfm}.

\code{data} is a table, or a CSV, TSV, Excel, Parquet, JSON Lines, Stata or R file; a quanteda
corpus; or one of Stanford's speeches_NNN.txt files, or a folder of them. \code{text} names the
column of texts.
}
\usage{
read_speeches(data, text = "text")
}
\arguments{
\item{data}{A data frame, or the path of a table.}
\item{text}{The name of the column of texts.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
texts <- data.frame(speaker = c("A", "B"), text = c("Cut taxes now.", "Fund schools."))
read_speeches(quanteda::corpus(texts))
\dontshow{\})}
}
