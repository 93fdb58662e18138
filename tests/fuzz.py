"""Feeds damaged files to the readers, under caps on memory and time. Run by test_strain.py.

Usage: python -m tests.fuzz CASES_FOR_EACH_READER [SEED]
"""

import io
import json
import resource
import signal
import sys
import tempfile
import traceback
import warnings
import zipfile
from pathlib import Path

import numpy as np

import polscale
from polscale.corpus.rfiles.parse import decompressed
from tests.test_voteview import MEMBERS, VOTES

HERE = Path(__file__).parent
ORD = "1107000141 0ALABAMA 20001ASH        616119\n1107000241 0ALABAMA 10001BIRCH      161661\n"
ROLLCALLS = "congress,rollnumber,date,vote_desc\n110,1,2007-01-22,Farms\n110,2,2007-01-23,\n"
SPLICES = [
    b"\0",
    b"\xff\xff\xff\xff",
    b"\x7f\xff\xff\xff",
    b"\0\0\0\0",
    b"\n",
    b",",
    b'"',
    b"-1",
    b"1e999",
    b"9" * 25,
    b"NA",
    b"{",
]


class TooSlow(BaseException):
    pass


def too_slow(*details):
    raise TooSlow


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.integers(1, 4)):
        at, splice = rng.integers(len(data) + 1), SPLICES[rng.integers(len(SPLICES))]
        match rng.integers(5):
            case 0:
                data[at : at + len(splice)] = splice
            case 1:
                data[at:at] = splice
            case 2:
                del data[at : at + rng.integers(1, 9)]
            case _:
                data[at : at + 1] = bytes([rng.integers(32 if rng.random() < 0.7 else 256)])
    return bytes(data)


def mutated_fit(data, rng):
    """With right checksums, so that the damage reaches the decoder."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(buffer, "w") as new:
        victim = "fit.json" if rng.random() < 0.5 else rng.choice(old.namelist())
        for name in old.namelist():
            content = old.read(name)
            if name == victim == "fit.json":
                node = index = json.loads(content)
                while True:
                    key = (
                        list(node)[-1]
                        if node is index
                        else rng.choice(list(node))
                        if isinstance(node, dict)
                        else rng.integers(len(node))
                    )
                    if not (
                        isinstance(node[key], dict | list) and node[key] and rng.random() < 0.85
                    ):
                        break
                    node = node[key]
                node[key] = [None, -1, 10**12, "x", [], {}][rng.integers(6)]
                content = json.dumps(index)
            elif name == victim:
                content = mutated(content, rng)
            new.writestr(name, content)
    return buffer.getvalue()


def main(n_cases, seed=0):
    r_files = [decompressed(path.read_bytes()) for path in sorted(HERE.glob("r-files/*.rds"))]
    rollcall, corpus, tibble = (
        decompressed((HERE / f"r-files/other_{name}.rds").read_bytes())
        for name in ("rollcall", "corpus", "tibble")
    )
    fits = [
        (HERE / f"saved/format-1/{name}.polscale").read_bytes()
        for name in ("irt", "wordfish", "validation")
    ]
    targets = [
        (polscale.read_dfm, r_files, mutated),
        (polscale.read_speeches, [corpus, tibble], mutated),
        (polscale.read_voteview_members, [MEMBERS.encode()], mutated),
        (polscale.read_voteview_votes, [VOTES.encode(), ORD.encode(), rollcall], mutated),
        (polscale.read_voteview_rollcalls, [ROLLCALLS.encode()], mutated),
        (polscale.load_fit, fits, mutated),
        (polscale.load_fit, fits, mutated_fit),
    ]
    polscale.load_fit(fits[1])
    pages = int(Path("/proc/self/statm").read_text().split()[0])
    resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + 2**31, -1))
    signal.signal(signal.SIGPROF, too_slow)
    warnings.simplefilter("ignore")
    rng, failures, refused = np.random.default_rng(seed), {}, 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "damaged")
        for reader, samples, mutate in targets:
            for _ in range(n_cases):
                path.write_bytes(mutate(samples[rng.integers(len(samples))], rng))
                signal.setitimer(signal.ITIMER_PROF, 20)
                try:
                    reader(path)
                except polscale.PolscaleError:
                    refused += 1
                except (Exception, TooSlow) as error:
                    frames = [
                        f
                        for f in traceback.extract_tb(error.__traceback__)
                        if "polscale" in f.filename
                    ]
                    failures[frames[-1].filename, frames[-1].lineno, type(error)] = (
                        f"{error!r:.150}"
                    )
                signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{refused} of {n_cases * len(targets)} refused", *failures.items(), sep="\n")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
