# Times polscale's peers in R. Run by peers.py as: Rscript peers.R JOB FILE. Prints seconds.
arguments <- commandArgs(trailingOnly = TRUE)
seconds <- function(code) system.time(code)[["elapsed"]]

count_words <- function(path, recipe) {
  suppressPackageStartupMessages(library(quanteda))
  speeches <- readRDS(path)
  seconds({
    words <- quanteda::tokens(
      quanteda::corpus(speeches),
      remove_punct = TRUE, remove_numbers = TRUE, remove_symbols = TRUE, padding = recipe == "tbip"
    )
    words <- quanteda::tokens_tolower(words)
    if (recipe == "quinn") {
      counts <- quanteda::dfm(quanteda::tokens_wordstem(words))
      quanteda::dfm_trim(counts, min_docfreq = 0.005, docfreq_type = "prop")
    } else {
      words <- quanteda::tokens_remove(words, quanteda::stopwords(), padding = TRUE)
      counts <- quanteda::dfm(quanteda::tokens_ngrams(words, 1:3))
      quanteda::dfm_trim(counts, min_docfreq = 0.001, max_docfreq = 0.3, docfreq_type = "prop")
    }
  })
}

roll_calls <- function(path) {
  votes <- readRDS(path)
  by_member <- pscl::rollcall(tapply(votes$vote, votes[c("author", "rollcall")], identity))
  seconds(utils::capture.output(invisible(pscl::ideal(by_member, d = 1, normalize = TRUE))))
}

regressions <- function(path) {
  rows <- readRDS(path)
  parts <- split(rows[setdiff(names(rows), c("topic", "author"))], rows$topic)
  fit <- function(part) try(suppressWarnings(MASS::glm.nb(count ~ ., part)), silent = TRUE)
  median(replicate(5, seconds(lapply(parts, fit))))
}

took <- switch(arguments[1],
  ideal = roll_calls(arguments[2]),
  glm.nb = regressions(arguments[2]),
  count_words(arguments[2], arguments[1])
)
cat(took, "\n")
