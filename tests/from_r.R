# Run by test_from_r.py: the main job through plain reticulate, and files that only R can write.
suppressPackageStartupMessages(library(quanteda))
setwd(commandArgs(trailingOnly = TRUE)[1])
polscale <- reticulate::import("polscale")

speeches <- readRDS(polscale$example_path())
fit <- polscale$fit_from_dfm(serialize(speeches, NULL), n_topics = 6, seed = 0)
tables <- list(
  ideal_points = fit$ideal_points(),
  attention = fit$attention(),
  glance = fit$glance(),
  dropped = fit$dropped(),
  by_party = fit$attention(period = "month", by = "party"),
  by_month = fit$ideal_points(by = "month"),
  trend = fit$topics$trend(),
  top_terms = fit$tbip$top_terms(3),
  doc_topics = fit$topics$doc_topics(),
  convergence = fit$tbip$convergence(),
  ranks = fit$tbip$orient(c("Seat 22", "Seat 11"), "Seat 02")$ranks(),
  draws = fit$tbip$draws(2),
  predicted = fit$tbip$predict(polscale$example_path()),
  influential = fit$tbip$influential_documents("Seat 02"),
  use = fit$tbip$expected_use(c("solar", "coal"))
)
for (name in names(tables)) {
  table <- tables[[name]]
  stopifnot(identical(class(table), "data.frame"))
  if (nrow(table) > 0 && !all(vapply(table, is.atomic, TRUE))) stop(name, " has a list column")
  write.csv(table, paste0(name, ".csv"), row.names = FALSE)
}
stopifnot(
  is.character(tables$ideal_points$author),
  is.integer(tables$attention$topic),
  identical(tables$glance$orientation, c("arbitrary", NA)),
  min(as.Date(tables$attention$date)) == min(speeches$date)
)

saveRDS(list(note = "x", results = list(counts = speeches)), "in_list.rds")
saveRDS(list(all = speeches, few = speeches[1:9, ]), "two_in_list.rds")
writeBin(serialize(speeches, NULL, xdr = FALSE), "native.rds")
model <- glm(am ~ wt, binomial, mtcars)
helper <- compiler::cmpfun(function(x) paste("a", x))
for (i in 1:1500) assign(paste0("leftover", i), i)
save(list = setdiff(ls(), c("polscale", "fit")), file = "workspace.RData")
speeches$date <- as.POSIXct(paste(speeches$date, "23:30"))
saveRDS(speeches, "local_time.rds")
