"""Large simulated corpora, drawn word by word so that no dense matrix is needed."""

import numpy as np
import scipy.sparse as sp

import polscale


def corpus(n_docs, n_authors, n_terms, years, length=80, n_topics=30, seed=0):
    """Each speech is on one topic, in a blend of its left and right wording set by the author."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=n_authors)
    author, topic = rng.integers(n_authors, size=n_docs), rng.integers(n_topics, size=n_docs)
    lengths = 1 + rng.poisson(length * rng.gamma(2, 0.5, n_docs))
    rows, columns = [], []
    for k in range(n_topics):
        usual = rng.gamma(0.3, size=n_terms) / np.arange(10, n_terms + 10)
        lean = rng.normal(0, 0.6, n_terms) * (rng.random(n_terms) < 0.3)
        doc = np.repeat(np.flatnonzero(topic == k), lengths[topic == k]).astype(np.int32)
        right = rng.random(len(doc)) < 1 / (1 + np.exp(-1.5 * x[author[doc]]))
        for side, speaks in ((1, right), (-1, ~right)):
            rates = usual * np.exp(side * lean)
            rows.append(doc[speaks])
            columns.append(
                rng.choice(n_terms, speaks.sum(), p=rates / rates.sum()).astype(np.int32)
            )
    cells = np.concatenate(rows), np.concatenate(columns)
    counts = sp.coo_array((np.ones(len(cells[0]), np.int32), cells), (n_docs, n_terms))
    docvars = {
        "speaker": author,
        "date": np.datetime64("1990-01-01") + rng.integers(365 * years, size=n_docs),
        "debate": topic + n_topics * rng.integers(max(n_docs // (15 * n_topics), 1), size=n_docs),
        "party": np.where(x[author] < 0, "Left", "Right"),
        "position": x[author],
        "subject": topic,
    }
    return polscale.Dfm(counts, [f"term{v}" for v in range(n_terms)], docvars)
