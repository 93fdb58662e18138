"""What R's help pages need beyond the docstrings: a line for each argument, and an example."""

_DOCVAR = "A docvar's name. `NULL` detects it, and `FALSE` does without."
_AS_DESCRIBED = (
    "absent between count dispersion form kind known level matching max_doc_share min_authors "
    "min_doc_share min_docs_per_author name ngrams offset outcome recipe refresh remove robust "
    "standardize starts stop stopwords value"
)
ARGUMENTS = dict.fromkeys(_AS_DESCRIBED.split(), "See the description.") | {
    "...": "Further options, as the description says.",
    "against": "Columns of scores, a fit, or a table of scores.",
    "author": (
        f"For a function that reads a dfm: {_DOCVAR[0].lower()}{_DOCVAR[1:]} For a table of a "
        "fit: one or more authors."
    ),
    "by": "A docvar, or another way to divide the table.",
    "chamber": '`"Senate"` or `"House"`.',
    "cluster": "The address of a Dask scheduler, or a Dask client.",
    "congress": "The number of a Congress.",
    "data": "A data frame, or the path of a table.",
    "date": _DOCVAR,
    "debate": "The docvar that names each document's debate.",
    "device": '`"auto"`, `"cpu"`, `"cuda"` or `"cuda:N"`.',
    "dfm": "A quanteda dfm, a corpus, a data frame of texts, or the path of any of these.",
    "doc_id": "A document's id.",
    "estimator": '`"crossfit"`, or `"paper"` for the published one.',
    "events": "A data frame with a `date` column, or its path.",
    "fit": "A fit.",
    "folder": "A folder, which is made if need be.",
    "format": '`"csv"` or `"rds"`.',
    "formula": "A one-sided formula.",
    "groups": "A named list of topics, a vector in topic order, or a data frame.",
    "keywords": "One or more terms.",
    "labels": "A vector in topic order or named by topic, or a data frame.",
    "language": "A spaCy language code.",
    "left": "Authors, or values of a docvar, that belong on the left.",
    "log_counts": "Whether to take the paper's logarithm of the counts.",
    "members": "Voteview's members file, as a path or a data frame.",
    "model": "See the description.",
    "n": "How many.",
    "n_groups": "The number of metatopics.",
    "n_topics": "The number of topics.",
    "overrides": "A data frame of `author` and `icpsr`, or a vector of ids named by author.",
    "path": "A path. Readers also take the R object itself.",
    "period": '`"day"`, `"week"`, `"month"`, `"quarter"`, `"year"` or `"congress"`.',
    "right": "Authors, or values of a docvar, that belong on the right.",
    "seed": "The random seed.",
    "table": "A data frame.",
    "terms": "One or more terms.",
    "text": "The name of the column of texts.",
    "title": "The report's title.",
    "topic": "Topics' numbers, labels or groups.",
    "topics": "A fit with topics.",
    "verbose": "Whether to show progress.",
    "verbosity": "Whether to use the paper's weights for wordy authors.",
    "votes": "A votes file, a data frame, or a pscl `rollcall` object.",
    "voteview": "Voteview's members file, as a path or a data frame.",
}

# A line that uses one of these names is preceded by the line that makes it.
SETUP = {
    "tbip": "tbip <- fit_tbip(example_path(), 6, verbose = FALSE)",
    "topics": "topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)",
    "fish": "fish <- fit_wordfish(example_path(), verbose = FALSE)",
    "shoal": 'shoal <- fit_wordshoal(example_path(), "subject", verbose = FALSE)',
    "seats": "seats <- unique(quanteda::docvars(read_dfm(example_path()))[1:3])",
    "members": "members <- data.frame(icpsr = 70001:70040, bioname = seats$speaker,\n"
    "  party_code = 100, nominate_dim1 = seats$position / 3)",
    "votes": "votes <- expand.grid(author = 1:20, rollcall = 1:19)\n"
    "votes$vote <- as.integer(votes$author > votes$rollcall)",
    "hearings": 'hearings <- data.frame(date = as.Date(c("2021-02-02", "2021-02-09")))',
    "texts": (
        'texts <- data.frame(speaker = c("A", "B"), text = c("Cut taxes now.", "Fund schools."))'
    ),
}
_FILE = 'tempfile(fileext = ".{}")'.format
EXAMPLES = {
    "attention": 'head(attention(topics, "month", by = "party"))',
    "attention_with": "head(attention_with(topics, 1, hearings))",
    "compared": (
        "head(compared(validate(tbip, data.frame(author = seats$speaker, x = seats$position))))"
    ),
    "convergence": "tail(convergence(fish))",
    "correlate": 'correlate(topics, find_topic(topics, "health"), hearings)',
    "cut_tree": "cut_tree(topics, 2)",
    "debate_loadings": "debate_loadings(shoal)",
    "distinctive_terms": 'distinctive_terms(topics, "party", topic = 1, n = 3)',
    "doc_topics": "head(doc_topics(topics))",
    "draws": "head(draws(fish, 10))",
    "dropped": "dropped(make_dfm(texts, verbose = FALSE))",
    "example_path": "example_path()",
    "expected_use": 'expected_use(tbip, c("solar", "coal"))',
    "find_topic": 'find_topic(topics, c("schools", "teachers"))',
    "fit_dynamic_topics": "topics",
    "fit_each": 'fit_each(example_path(), "party", model = "wordfish", verbose = FALSE)',
    "fit_from_dfm": (
        "fit <- fit_from_dfm(example_path(), n_topics = 6, verbose = "
        "FALSE)\nhead(ideal_points(fit))"
    ),
    "fit_irt": "fit_irt(votes, verbose = FALSE)",
    "fit_participation": "fit_participation(topics, ~ party, seats)",
    "fit_tbip": "tbip",
    "fit_wordfish": "fish",
    "fit_wordshoal": "shoal",
    "ideal_points": 'head(ideal_points(tbip, by = "quarter"))',
    "influential_documents": 'influential_documents(tbip, "Seat 01", n = 2)',
    "influential_votes": "influential_votes(fit_irt(votes, verbose = FALSE), 3, n = 2)",
    "load_fit": f"load_fit(save_fit(fish, {_FILE('polscale')}))",
    "make_dfm": "make_dfm(texts, verbose = FALSE)",
    "match_voteview": "head(match_voteview(example_path(), members))",
    "orient": 'orient(tbip, "Left", "Right")',
    "orient_by": "orient_by(tbip, members)",
    "outliers": (
        "outliers(validate(tbip, data.frame(author = seats$speaker, x = seats$position)), 3)"
    ),
    "peaks": "peaks(topics, 1)",
    "plot_data": 'head(plot_data(topics, "trend"))',
    "ranks": "head(ranks(tbip))",
    "read_dfm": "read_dfm(example_path())",
    "read_speeches": "read_speeches(quanteda::corpus(texts))",
    "read_voteview_members": "head(read_voteview_members(members))",
    "read_voteview_rollcalls": (
        'read_voteview_rollcalls(data.frame(rollnumber = 1, date = "2021-02-02"))'
    ),
    "read_voteview_votes": "head(read_voteview_votes(votes))",
    "regroup": "topic_summary(regroup(topics, list(first = 1:2, second = 3:6)), 3)",
    "relabel": 'topic_summary(relabel(topics, c("1" = "The largest")), 3)',
    "rollcalls": "head(rollcalls(fit_irt(votes, verbose = FALSE)))",
    "save_fit": f"save_fit(fish, {_FILE('polscale')})",
    "search_topics": (
        'search_topics(example_path(), c(4, 6), model = "dynamic_topics", verbose = FALSE)'
    ),
    "term_weights": "head(term_weights(fish))",
    "top_terms": "top_terms(topics, 2)",
    "topic_summary": "topic_summary(topics, 4)",
    "topic_tree": "topic_tree(topics)",
    "trend": "head(trend(topics))",
    "trim": "trim(read_dfm(example_path()), max_doc_share = 0.3)",
    "typical_documents": "typical_documents(topics, 1)",
    "validate": "validate(tbip, data.frame(author = seats$speaker, planted = seats$position))",
    "wording_by_side": "head(wording_by_side(tbip, 2))",
    "write_rds": f"readRDS(write_rds(hearings, {_FILE('rds')}))",
    "write_report": f"write_report(fish, {_FILE('html')})",
    "write_tables": "basename(write_tables(fish, tempfile()))",
}
# These need the network, and are shown but not run.
DOWNLOADS = {
    "candidates_2020": "fit_tbip(candidates_2020())",
    "download_voteview": 'read_voteview_members(download_voteview("members", "Senate", 114))',
    "senate_105_106": "fit_dynamic_topics(senate_105_106())",
    "senate_105_106_speeches": "speeches <- senate_105_106_speeches()",
    "senate_114": "fit_tbip(senate_114())",
    "senate_committees": "head(senate_committees(106))",
    "senate_covariates": "head(senate_covariates(106))",
    "voteview_path": 'fit_irt(voteview_path("S114_votes.csv"))',
}
