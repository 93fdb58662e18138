speeches <- readRDS(example_path())
seats <- unique(quanteda::docvars(speeches)[c("speaker", "party", "position")])
members <- data.frame(
  icpsr = 70001:70040, bioname = seats$speaker, nominate_dim1 = seats$position / 3,
  party_code = ifelse(seats$party == "Left", 100, 200)
)
fit <- fit_from_dfm(speeches, n_topics = 6, voteview = members, verbose = FALSE)

in_new_r <- function(code, ...) {
  script <- tempfile(fileext = ".R")
  writeLines(c("library(polscale)", deparse(substitute(code))), script)
  rscript <- file.path(R.home("bin"), "Rscript")
  suppressWarnings(system2(rscript, c(script, ...), stdout = TRUE, stderr = TRUE))
}
