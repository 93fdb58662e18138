"""Simulated corpora with planted parameters."""

from types import SimpleNamespace

import numpy as np
import pandas as pd

import polscale


def _terms(n):
    return [f"w{v}" for v in range(n)]


def _standard(x):
    return (x - x.mean()) / x.std(ddof=1)


def legislature(
    seed=0, n_authors=30, docs_each=30, n_terms=300, n_topics=4, length=80, polarity=0.5,
    polarised=0.3, bursty=False, pet_phrases=False, drift=0.0, two_parties=False,
):  # fmt: skip
    """Speeches from the TBIP. In the second year, the even authors move right by `drift`."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=n_authors)
    x = _standard(x + 3 * rng.choice([-1, 1], n_authors) if two_parties else x)
    beta = rng.dirichlet(np.full(n_terms, 0.15), n_topics)
    eta = polarity * rng.normal(size=beta.shape) * (rng.random(beta.shape) < polarised)
    author = rng.permutation(np.repeat(np.arange(n_authors), docs_each))
    year = rng.integers(2, size=len(author))
    place = x[author] + drift * (year - 0.5) * (author % 2 == 0)
    theta = length * rng.dirichlet(np.full(n_topics, 0.15), len(author))
    rate = sum(theta[:, [k]] * beta[k] * np.exp(np.outer(place, eta[k])) for k in range(n_topics))
    if pet_phrases:
        pets = rng.random((n_authors, n_terms)) < 5 / n_terms
        rate = rate * rng.gamma(8, 1 / 8, pets.shape)[author] + 0.3 * pets[author]
    if bursty:
        rate = rate * rng.gamma(0.7, 1 / 0.7, rate.shape)
    names = np.array([f"author {a:03}" for a in range(n_authors)])
    days = np.datetime64("2001-01-01") + 365 * year + rng.integers(360, size=len(author))
    docvars = {"speaker": names[author], "party": np.where(x[author] < 0, "L", "R"), "date": days}
    dfm = polscale.Dfm(rng.poisson(rate), _terms(n_terms), docvars)
    return SimpleNamespace(dfm=dfm, x=pd.Series(x, names), beta=beta, eta=eta, theta=theta)


def sittings(seed=0, n_days=200, per_day=20, n_terms=150, n_topics=4, length=40, swing=1.5):
    """Speeches on one topic each, with shares that follow slow waves. Weekends are empty."""
    rng = np.random.default_rng(seed)
    calendar = np.datetime64("2001-01-01") + np.arange(n_days)
    phase = np.arange(n_days)[:, None] / 120 + np.arange(n_topics) / n_topics
    shares = np.exp(swing * np.sin(2 * np.pi * phase))
    shares /= shares.sum(1, keepdims=True)
    day = rng.permutation(np.repeat(np.flatnonzero(np.is_busday(calendar)), per_day))
    topic = (rng.random((len(day), 1)) > shares[day].cumsum(1)).sum(1)
    words = rng.dirichlet(np.full(n_terms, 0.4), n_topics)
    docvars = {"date": calendar[day], "speaker": rng.choice(list("abcde"), len(day))}
    dfm = polscale.Dfm(rng.multinomial(length, words[topic]), _terms(n_terms), docvars)
    return SimpleNamespace(dfm=dfm, topic=topic, day=day, shares=shares, words=words)


def subset(dfm, keep, **docvars):
    keep = np.asarray(keep)
    table = dfm.docvars[keep].assign(**docvars)
    return polscale.Dfm(dfm.counts[keep], dfm.terms, table, np.array(dfm.doc_ids)[keep])


def against(points, truth):
    """The table with the planted positions beside it, turned to point the same way."""
    planted = truth[points.author].to_numpy()
    return points.assign(planted=planted * np.sign(np.nansum(planted * points.estimate)))


def members_for(dfm):
    seats = dfm.docvars.drop_duplicates("speaker").sort_values("speaker")
    return pd.DataFrame(
        {
            "congress": 117,
            "chamber": "Senate",
            "icpsr": 70_001 + np.arange(len(seats)),
            "bioname": seats.speaker.to_numpy(),
            "party_code": np.where(seats.party == "Left", 100, 200),
            "nominate_dim1": seats.position.to_numpy() / 3,
        }
    )


def roll_calls(seed=0, n_members=60, n_votes=300):
    rng = np.random.default_rng(seed)
    x = _standard(rng.normal(size=n_members))
    odds = rng.normal(size=n_votes) + np.outer(x, rng.normal(0, 1.5, n_votes))
    member, call = np.nonzero(rng.random(odds.shape) < 0.9)
    vote = (rng.logistic(size=odds.shape) < odds)[member, call].astype(int)
    votes = pd.DataFrame({"author": 70_001 + member, "rollcall": call, "vote": vote})
    return SimpleNamespace(votes=votes, x=pd.Series(x, (70_001 + np.arange(n_members)).astype(str)))


def debates(seed=0, n_authors=40, n_debates=80, n_terms=120, length=300):
    """Each debate has its own terms' weights, and its own noisy copy of the authors' positions."""
    rng = np.random.default_rng(seed)
    x, counts, rows = _standard(rng.normal(size=n_authors)), [], []
    for debate in range(n_debates):
        usual, weight = rng.dirichlet(np.full(n_terms, 0.5)), rng.normal(0, 0.5, n_terms)
        for author in rng.choice(n_authors, rng.integers(5, 14), replace=False):
            rate = usual * np.exp(weight * (x[author] + rng.normal(0, 0.6)))
            counts.append(rng.multinomial(length, rate / rate.sum()))
            rows.append((f"author {author:03}", f"debate {debate}"))
    dfm = polscale.Dfm(counts, _terms(n_terms), pd.DataFrame(rows, columns=["speaker", "debate"]))
    return SimpleNamespace(dfm=dfm, x=pd.Series(x, [f"author {a:03}" for a in range(n_authors)]))


def texts_of(dfm):
    rng, terms = np.random.default_rng(0), np.array(dfm.terms)
    texts = [" ".join(rng.permutation(np.repeat(terms, row))) for row in dfm.counts.toarray()]
    return dfm.docvars.assign(doc_id=dfm.doc_ids, text=texts)


def every_result(dfm):
    """One of each kind of result, by name."""
    seats = members_for(dfm)
    analysis = polscale.fit_from_dfm(dfm, n_topics=3, voteview=seats, verbose=False)
    return {
        "analysis": analysis.relabel({1: "First"}).regroup({"Some": [1, 2]}),
        "wordfish": polscale.fit_wordfish(dfm, verbose=False),
        "wordshoal": polscale.fit_wordshoal(debates(n_debates=30).dfm, "debate", verbose=False),
        "irt": polscale.fit_irt(roll_calls(n_members=20, n_votes=40).votes, verbose=False),
        "validation": polscale.validate(analysis, analysis.members),
        "search": polscale.search_topics(
            dfm, [2, 3], model="dynamic_topics", starts=1, verbose=False
        ),
    }
