"""Each feature from Python, R and the command line, on simulated corpora of three sizes."""

import re
import sys
import tempfile
import warnings
from contextlib import chdir
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp
import simulated
from timing import RSCRIPT, output, seconds

import polscale

SIZES = ((500, 20), (5_000, 100), (50_000, 400))  # documents and authors
# Each is R, and Python too once its methods and constants are respelled.
STEPS = {
    "`read_dfm`": 'read_dfm("counts")',
    "`read_speeches`": 'read_speeches("texts.csv")',
    "`read_voteview_members`": 'read_voteview_members("members.csv")',
    "`read_voteview_votes`": 'votes = read_voteview_votes("votes.csv")',
    "`read_voteview_rollcalls`": 'read_voteview_rollcalls("rollcalls.csv")',
    "`make_dfm`": 'dfm = make_dfm("texts.csv", verbose=FALSE)',
    "`fit_tbip`": "tbip = fit_tbip(dfm, 30, verbose=FALSE)",
    "`fit_dynamic_topics`": "topics = fit_dynamic_topics(dfm, 30, verbose=FALSE)",
    "`fit_wordfish`": "fit_wordfish(dfm, verbose=FALSE)",
    "`fit_wordshoal`": 'fit_wordshoal(dfm, "debate", verbose=FALSE)',
    "`fit_each`, Wordfish by party": 'fit_each(dfm, "party", model="wordfish", verbose=FALSE)',
    "`fit_irt`": 'fit_irt("votes.csv", verbose=FALSE)',
    "`match_voteview`": 'members = match_voteview(dfm, "members.csv")',
    "`validate`": "validate(tbip, members)",
    "`fit_participation`": 'fit_participation(topics, "~ republican + extremity", members)',
    "`search_topics`, one size": 'search_topics(dfm, 10, model="dynamic_topics", verbose=FALSE)',
    "`predict`, TBIP": "predict(tbip, dfm)",
    "`attention` by party": 'attention(topics, "week", "party")',
    "`distinctive_terms`": "distinctive_terms(topics)",
    "`save_fit`": 'save_fit(tbip, "tbip.polscale")',
    "`load_fit`": 'load_fit("tbip.polscale")',
    "`write_tables`": 'write_tables(topics, "tables")',
    "`write_rds`, the votes": 'write_rds(votes, "votes.rds")',
    "`plot`": 'plot(tbip, path="tbip.png")',
    "`write_report`": 'write_report(tbip, "report.html")',
}
COMMANDS = {
    "`polscale fit`, from texts": "fit texts.csv --voteview members.csv --n-topics 30 --overwrite",
    "`polscale inspect`": "inspect texts.csv",
    "`polscale report`": "report polscale-results/fit.polscale --overwrite",
}


def write_inputs(folder, n_docs, n_authors):
    dfm, rng = simulated.corpus(n_docs, n_authors, 5_000, 2, seed=1), np.random.default_rng(1)
    terms = np.array([f"w{''.join(chr(97 + int(d)) for d in str(v))}" for v in range(5_000)])
    counts, ids = dfm.counts, dfm.docvars.speaker + 70_000
    words = np.split(np.repeat(terms[counts.indices], counts.data), np.cumsum(counts.sum(1))[:-1])
    texts = dfm.docvars.assign(speaker=ids, text=[" ".join(row) for row in words])
    texts.to_csv(folder / "texts.csv", index=False)
    x = dfm.docvars.position.groupby(ids).first()
    members = {"icpsr": x.index, "bioname": x.index, "party_code": np.where(x < 0, 100, 200)}
    pd.DataFrame(members | {"nominate_dim1": x.values / 4}).to_csv(
        folder / "members.csv", index=False
    )
    shape = len(x), 3 * len(x)
    yea = np.outer(x, rng.normal(0, 2, shape[1])) + rng.logistic(size=shape) > 0
    votes = pd.DataFrame(yea * 1, x.index.rename("author")).melt(
        None, None, "rollcall", "vote", ignore_index=False
    )
    votes.to_csv(folder / "votes.csv")
    calls = {"rollnumber": np.arange(shape[1]) + 1, "date": "1990-06-01", "vote_desc": "A bill"}
    pd.DataFrame(calls).to_csv(folder / "rollcalls.csv", index=False)
    (layout := folder / "counts").mkdir()
    sp.save_npz(layout / "counts.npz", counts)
    np.save(layout / "author_indices.npy", dfm.docvars.speaker)
    np.savetxt(layout / "vocabulary.txt", terms, "%s")
    np.savetxt(layout / "author_map.txt", x.index, "%s")


def in_python(folder):
    names = {name: getattr(polscale, name) for name in polscale.__all__} | {"FALSE": False}
    with chdir(folder):
        steps = (
            re.sub(r"(predict|attention|distinctive_terms)\((\w+),?", r"\2.\1(", step)
            for step in STEPS.values()
        )
        return [seconds(exec, step, names) for step in steps]


def in_r(folder, warm_up):
    def run(where):
        return [
            f'setwd("{where}")',
            *(f'cat(system.time({{{step}}})[[3]], "")' for step in STEPS.values()),
            'cat("\\n")',
        ]

    (folder / "steps.R").write_text("\n".join(["library(polscale)", *run(warm_up), *run(folder)]))
    return list(map(float, output(RSCRIPT, folder / "steps.R").splitlines()[-1].split()))


def rows():
    warnings.simplefilter("ignore", polscale.PolscaleWarning)
    yield (
        "Seconds: Python / R",
        *(f"{docs:,} documents, {authors} authors" for docs, authors in SIZES),
    )
    columns = []
    with tempfile.TemporaryDirectory() as root:
        folders = [Path(root, str(docs)) for docs, _ in SIZES]
        for folder, size in zip(folders, SIZES, strict=True):
            folder.mkdir()
            write_inputs(folder, *size)
        in_python(folders[0])
        for folder in folders:
            pairs = zip(in_python(folder), in_r(folder, folders[0]), strict=True)
            shell = (
                seconds(output, sys.executable, "-m", "polscale", *line.split(), cwd=folder)
                for line in COMMANDS.values()
            )
            columns.append(
                [
                    *(f"{ours:.2f} / {r:.2f}" for ours, r in pairs),
                    *(f"{took:.1f}" for took in shell),
                ]
            )
    yield from zip([*STEPS, *COMMANDS], *columns, strict=True)
