"""From texts to a report, on the bundled, simulated legislature. Needs the `text` extra."""

import tempfile
from pathlib import Path

import numpy as np

import polscale

# The example is a dfm, so we first spell it out as a table of texts, to begin where you would.
example = polscale.read_dfm(polscale.example_path())
speeches = example.docvars[["speaker", "party", "date"]].assign(
    text=[" ".join(np.repeat(example.terms, row)) for row in example.counts.toarray()]
)

fit = polscale.fit_from_dfm(polscale.make_dfm(speeches), n_topics=6).orient("Left", "Right")
print(fit.ideal_points().head())
print(fit.attention("month").head())

planted = example.docvars.groupby("speaker")["position"].first().rename_axis("author")
print(polscale.validate(fit, planted.reset_index()))
print(polscale.fit_participation(fit, "~ party", speeches[["speaker", "party"]].drop_duplicates()))

folder = Path(tempfile.mkdtemp())
polscale.plot(fit, path=folder / "ideal-points.pdf")
polscale.write_tables(fit, folder / "tables")
polscale.save_fit(fit, folder / "fit.polscale")
print("Open", polscale.write_report(fit, folder / "report.html"))
