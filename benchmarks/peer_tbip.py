"""Print the seconds that one step of `poisson-topicmodels` takes on the 114th Senate.

Runs in the peer's own environment: python peer_tbip.py FOUR_FILE_FOLDER
"""

import sys
import time
from pathlib import Path

import numpy as np
import scipy.sparse as sp
from poisson_topicmodels import TBIP

WARM_UP, TIMED = 2, 7


class StepClock(list):
    """The peer appends each step's loss here, once that step has finished computing."""

    def append(self, loss):
        super().append(loss)
        finished.append(time.perf_counter())


folder, finished = Path(sys.argv[1]), []
counts = sp.csr_matrix(sp.load_npz(folder / "counts.npz"), dtype=np.float32)
terms = np.array((folder / "vocabulary.txt").read_text().splitlines())
model = TBIP(counts, terms, 50, np.load(folder / "author_indices.npy"), batch_size=512)
model.Metrics.loss = StepClock()
model.train_step(num_steps=WARM_UP + TIMED + 1, lr=0.01)
print(np.median(np.diff(finished)[WARM_UP:]))
