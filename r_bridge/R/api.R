# Written by tools/generate.py from the Python code. Do not edit.

candidates_2020 <- function() {
  forward("candidates_2020")
}

download_voteview <- function(kind, chamber, congress, refresh = FALSE) {
  forward("download_voteview")
}

example_path <- function() {
  forward("example_path")
}

fit_dynamic_topics <- function(dfm, n_topics = 42, date = NULL, author = NULL, period = "day",
                               known = NULL, seed = 0, device = "auto", verbose = TRUE) {
  forward("fit_dynamic_topics")
}

fit_each <- function(dfm, by = "congress", model = "both", cluster = NULL, verbose = TRUE, ...) {
  forward("fit_each")
}

fit_from_dfm <- function(dfm, author = NULL, date = NULL, n_topics = NULL, voteview = NULL,
                         overrides = NULL, estimator = "crossfit", seed = 0, device = "auto",
                         cluster = NULL, verbose = TRUE) {
  forward("fit_from_dfm")
}

fit_irt <- function(votes, seed = 0, verbose = TRUE) {
  forward("fit_irt")
}

fit_participation <- function(topics, formula, data, outcome = "speeches", groups = NULL,
                              between = NULL, standardize = FALSE, offset = NULL,
                              robust = FALSE, absent = "drop") {
  forward("fit_participation")
}

fit_tbip <- function(dfm, n_topics = 50, author = NULL, date = NULL, estimator = "crossfit",
                     log_counts = TRUE, verbosity = TRUE, seed = 0, device = "auto",
                     cluster = NULL, verbose = TRUE) {
  forward("fit_tbip")
}

fit_wordfish <- function(dfm, author = NULL, dispersion = "quasipoisson", stop = "converged",
                         seed = 0, verbose = TRUE) {
  forward("fit_wordfish")
}

fit_wordshoal <- function(dfm, debate, author = NULL, seed = 0, verbose = TRUE) {
  forward("fit_wordshoal")
}

load_fit <- function(path) {
  forward("load_fit")
}

make_dfm <- function(data, text = "text", recipe = "words", language = "en", author = NULL,
                     form = NULL, ngrams = NULL, stopwords = NULL, remove = NULL,
                     min_doc_share = NULL, max_doc_share = NULL, min_authors = NULL,
                     min_docs_per_author = NULL, model = NULL, verbose = TRUE) {
  forward("make_dfm")
}

match_voteview <- function(dfm, members, author = NULL, overrides = NULL) {
  forward("match_voteview")
}

plot_data <- function(fit, kind = NULL, ...) {
  forward("plot_data")
}

read_dfm <- function(path, name = NULL) {
  forward("read_dfm")
}

read_speeches <- function(data, text = "text") {
  forward("read_speeches")
}

read_voteview_members <- function(path, congress = NULL, chamber = NULL) {
  forward("read_voteview_members")
}

read_voteview_rollcalls <- function(path, congress = NULL, chamber = NULL) {
  forward("read_voteview_rollcalls")
}

read_voteview_votes <- function(path, congress = NULL, chamber = NULL) {
  forward("read_voteview_votes")
}

save_fit <- function(fit, path) {
  invisible(forward("save_fit"))
}

search_topics <- function(dfm, n_topics, model, starts = 2, author = NULL, date = NULL,
                          seed = 0, device = "auto", cluster = NULL, verbose = TRUE) {
  forward("search_topics")
}

senate_105_106 <- function(recipe = "quinn") {
  forward("senate_105_106")
}

senate_105_106_speeches <- function() {
  forward("senate_105_106_speeches")
}

senate_114 <- function() {
  forward("senate_114")
}

senate_committees <- function(congress = 106) {
  forward("senate_committees")
}

senate_covariates <- function(congress = 106) {
  forward("senate_covariates")
}

validate <- function(fit, members, against = NULL) {
  forward("validate")
}

voteview_path <- function(name) {
  forward("voteview_path")
}

write_rds <- function(table, path) {
  invisible(forward("write_rds"))
}

write_report <- function(fit, path, title = "polscale report") {
  invisible(forward("write_report"))
}

write_tables <- function(fit, folder, format = "csv") {
  invisible(forward("write_tables"))
}

attention <- function(fit, period = NULL, by = NULL, count = "likeliest", level = "topic") {
  forward("attention", "fit")
}

attention_with <- function(fit, topic, events, matching = NULL, value = NULL, period = NULL) {
  forward("attention_with", "fit")
}

compared <- function(fit) {
  forward("compared", "fit")
}

convergence <- function(fit) {
  forward("convergence", "fit")
}

correlate <- function(fit, topic, events, matching = NULL, value = NULL, period = NULL) {
  forward("correlate", "fit")
}

cut_tree <- function(fit, n_groups) {
  forward("cut_tree", "fit")
}

debate_loadings <- function(fit) {
  forward("debate_loadings", "fit")
}

distinctive_terms <- function(fit, by = "party", topic = NULL, n = 10) {
  forward("distinctive_terms", "fit")
}

doc_topics <- function(fit, n = 1) {
  forward("doc_topics", "fit")
}

draws <- function(fit, n = 1000, seed = 0) {
  forward("draws", "fit")
}

dropped <- function(fit) {
  forward("dropped", "fit")
}

expected_use <- function(fit, terms, doc_id = NULL) {
  forward("expected_use", "fit")
}

find_topic <- function(fit, keywords) {
  forward("find_topic", "fit")
}

ideal_points <- function(fit, by = NULL) {
  forward("ideal_points", "fit")
}

influential_documents <- function(fit, author = NULL, n = 5) {
  forward("influential_documents", "fit")
}

influential_votes <- function(fit, author = NULL, n = 5) {
  forward("influential_votes", "fit")
}

orient <- function(fit, left, right, by = NULL) {
  forward("orient", "fit")
}

orient_by <- function(fit, members) {
  forward("orient_by", "fit")
}

outliers <- function(fit, n = 10) {
  forward("outliers", "fit")
}

peaks <- function(fit, topic = NULL, n = 5, period = NULL) {
  forward("peaks", "fit")
}

ranks <- function(fit) {
  forward("ranks", "fit")
}

regroup <- function(fit, groups) {
  forward("regroup", "fit")
}

relabel <- function(fit, labels) {
  forward("relabel", "fit")
}

rollcalls <- function(fit) {
  forward("rollcalls", "fit")
}

term_weights <- function(fit) {
  forward("term_weights", "fit")
}

top_terms <- function(fit, n = 10) {
  forward("top_terms", "fit")
}

topic_summary <- function(fit, n = 10) {
  forward("topic_summary", "fit")
}

topic_tree <- function(fit) {
  forward("topic_tree", "fit")
}

trend <- function(fit) {
  forward("trend", "fit")
}

trim <- function(dfm, min_doc_share = 0, max_doc_share = 1, min_authors = 1,
                 min_docs_per_author = 1, author = NULL) {
  forward("trim", "dfm")
}

typical_documents <- function(fit, topic = NULL, n = 5) {
  forward("typical_documents", "fit")
}

wording_by_side <- function(fit, n = 10) {
  forward("wording_by_side", "fit")
}
