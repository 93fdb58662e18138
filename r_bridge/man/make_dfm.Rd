% Written by tools/generate.py from the Python code. Do not edit.
\name{make_dfm}
\alias{make_dfm}
\title{Count the words of texts}
\description{
Count the words of texts. \code{data} is anything that \code{read_speeches} reads.

\code{recipe} is "words" (single words, without stop words), "tbip" (that paper's phrases and
limits) or "quinn" (that paper's stems). The later arguments override parts of it. \code{form} is
"word", "stem" or "lemma", for which \code{model} names a spaCy model. \code{ngrams} is the longest
phrase, \code{stopwords} says whether they are removed, and \code{remove} lists more words or phrases.
The four limits are as in \code{trim}. \code{language} is a spaCy code.
}
\usage{
make_dfm(data, text = "text", recipe = "words", language = "en", author = NULL,
         form = NULL, ngrams = NULL, stopwords = NULL, remove = NULL,
         min_doc_share = NULL, max_doc_share = NULL, min_authors = NULL,
         min_docs_per_author = NULL, model = NULL, verbose = TRUE)
}
\arguments{
\item{data}{A data frame, or the path of a table.}
\item{text}{The name of the column of texts.}
\item{recipe}{See the description.}
\item{language}{A spaCy language code.}
\item{author}{For a function that reads a dfm: a docvar's name. \code{NULL} detects it, and \code{FALSE} does without. For a table of a fit: one or more authors.}
\item{form}{See the description.}
\item{ngrams}{See the description.}
\item{stopwords}{See the description.}
\item{remove}{See the description.}
\item{min_doc_share}{See the description.}
\item{max_doc_share}{See the description.}
\item{min_authors}{See the description.}
\item{min_docs_per_author}{See the description.}
\item{model}{See the description.}
\item{verbose}{Whether to show progress.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
texts <- data.frame(speaker = c("A", "B"), text = c("Cut taxes now.", "Fund schools."))
make_dfm(texts, verbose = FALSE)
\dontshow{\})}
}
