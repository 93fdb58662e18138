"""Writes one small simulated fit of each kind, with its tables, as fixtures of the saved format.

Run once for each new format, from the project's root: python -m data-raw.saved-fits
The fixtures of earlier formats never change.
"""

from pathlib import Path

import numpy as np

import polscale
from polscale.report.storage import FORMAT_VERSION
from tests import simulate

folder = Path(f"tests/saved/format-{FORMAT_VERSION}")
folder.mkdir()
example = polscale.read_dfm(polscale.example_path())
few = (example.docvars.speaker <= "Seat 12") & example.docvars.subject.isin(
    ["health", "taxes", "energy"]
)
for name, result in simulate.every_result(simulate.subset(example, np.asarray(few))).items():
    polscale.save_fit(result, folder / f"{name}.polscale")
    main = result.ideal_points() if hasattr(result, "ideal_points") else result.tidy()
    main.to_csv(folder / f"{name}.csv", index=False)
