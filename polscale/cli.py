"""The `polscale` command."""

import sys
import warnings
from pathlib import Path
from typing import Annotated, Any

import typer

import polscale
from polscale.common.errors import PolscaleError, PolscaleWarning

app = typer.Typer(
    help="Ideal points and topic attention from legislative speech.\n\n"
    "Exit codes: 0 success, 1 a problem with the input, 2 a mistake in the command.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
_OUTPUTS = ("fit.polscale", "tables", "report.html")

Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace earlier results.")]
Text = Annotated[str, typer.Option(help="For texts: their column.")]


def _version(asked: bool) -> None:
    if asked:
        print(f"polscale {polscale.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command()
def fit(
    source: Annotated[Path, typer.Argument(help="A dfm, or texts in a CSV, Excel or other table.")],
    out: Annotated[
        Path, typer.Option("--out", "--output", "-o", help="The folder for the results.")
    ] = Path("polscale-results"),
    author: Annotated[
        str | None, typer.Option(help="The author's column. Detected if left out.")
    ] = None,
    date: Annotated[
        str | None, typer.Option(help="The date's column. Detected if left out.")
    ] = None,
    n_topics: Annotated[
        int | None,
        typer.Option(
            "--n-topics", "--topics", help="Defaults to 50 and 42, or fewer for a small corpus."
        ),
    ] = None,
    voteview: Annotated[Path | None, typer.Option(help="Voteview's members file.")] = None,
    overrides: Annotated[
        Path | None, typer.Option(help="A table of author and icpsr, to settle matches.")
    ] = None,
    estimator: Annotated[str, typer.Option(help="crossfit or paper.")] = "crossfit",
    text: Text = "text",
    recipe: Annotated[str, typer.Option(help="For texts: words, tbip or quinn.")] = "words",
    language: Annotated[str, typer.Option(help="For texts: a spaCy language code.")] = "en",
    seed: Annotated[int, typer.Option(help="The random seed.")] = 0,
    device: Annotated[str, typer.Option(help="auto, cpu or cuda.")] = "auto",
    quiet: Annotated[bool, typer.Option("--quiet", help="Show no progress or summary.")] = False,
    overwrite: Overwrite = False,
) -> None:
    """Fit both models, and write the fit, its tables and a report."""
    from polscale.corpus.sources import counts_in

    _check_free([out / name for name in _OUTPUTS], overwrite)
    dfm = counts_in(source) or polscale.make_dfm(
        source, text=text, recipe=recipe, language=language, author=author, verbose=not quiet
    )
    analysis = polscale.fit_from_dfm(
        dfm, author=author, date=date, n_topics=n_topics, voteview=voteview, overrides=overrides,
        estimator=estimator, seed=seed, device=device, verbose=not quiet,
    )  # fmt: skip
    if not quiet:
        print(analysis)
    _write(analysis, out, source.name)


@app.command()
def inspect(
    source: Annotated[Path, typer.Argument(help="A dfm, a table of texts, or a saved fit.")],
    text: Text = "text",
) -> None:
    """Say what a file holds, and which columns would be the author and the date."""
    from polscale.corpus.roles import find_role
    from polscale.corpus.sources import counts_in
    from polscale.report.storage import is_saved_fit

    if is_saved_fit(source):
        print(polscale.load_fit(source))
        return
    dfm = counts_in(source)
    docvars = dfm.docvars if dfm else polscale.read_speeches(source, text=text)
    print(dfm or f"{len(docvars):,} texts. Columns: {', '.join(docvars)}.")
    for role in ("author", "date"):
        found = find_role(docvars, role, None)
        if found is None:
            print(f"No {role} was found. Name its column with --{role}.")
            continue
        values = docvars.assign(value=found.values)["value"].dropna()
        first, last = (str(end).removesuffix(" 00:00:00") for end in (values.min(), values.max()))
        print(
            f"The {role} is {found.docvar!r}: {values.nunique():,} values, from {first} to {last}; "
            f"{len(docvars) - len(values):,} missing."
        )


@app.command()
def report(
    saved: Annotated[Path, typer.Argument(help="A saved fit, such as fit.polscale.")],
    out: Annotated[
        Path | None,
        typer.Option("--out", "--output", "-o", help="Defaults to the fit's name, with .html."),
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Write the HTML report of a saved fit."""
    result = polscale.load_fit(saved)
    out = out or saved.with_suffix(".html")
    if out.resolve() == saved.resolve():
        raise PolscaleError(f"The report would replace the fit {saved}. Choose another --out.")
    _check_free([out], overwrite)
    print("Wrote", polscale.write_report(result, out))


@app.command()
def demo(
    out: Annotated[
        Path | None,
        typer.Option("--out", "--output", "-o", help="Also write the results to this folder."),
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Fit the bundled, simulated legislature, and show the results."""
    _check_free([out / name for name in _OUTPUTS] if out else [], overwrite)
    analysis = polscale.fit_from_dfm(polscale.example_path(), n_topics=6).orient("Left", "Right")
    attention = analysis.attention("quarter").pivot(index="label", columns="date", values="share")
    sections = {
        "A simulated legislature": analysis,
        "Ideal points": analysis.ideal_points().head().round(2),
        "Share of words, by quarter": attention.round(2),
    }
    for title, body in sections.items():
        print(f"\n== {title}\n{body}")
    if out:
        _write(analysis, out, "A simulated legislature")


def _check_free(paths: list[Path], overwrite: bool) -> None:
    for path in paths:
        if path.exists() and not overwrite:
            raise PolscaleError(f"{path} already exists. Choose another --out, or add --overwrite.")
        if files := [parent for parent in path.parents if parent.is_file()]:
            raise PolscaleError(f"{files[0]} is a file, not a folder. Choose another --out.")


def _write(analysis: Any, folder: Path, title: str) -> None:
    from polscale.report.export import remove_tables

    saved, tables, page = (folder / name for name in _OUTPUTS)
    polscale.save_fit(analysis, saved)
    remove_tables(tables)
    polscale.write_tables(analysis, tables)
    polscale.write_report(analysis, page, title=title)
    print(f"Wrote {saved}, {tables}/ and {page}")


def main() -> None:
    usual = warnings.formatwarning
    warnings.formatwarning = lambda message, category, *place, **more: (
        f"Warning: {message}\n"
        if category is PolscaleWarning
        else usual(message, category, *place, **more)
    )
    try:
        app(prog_name="polscale")
    except PolscaleError as error:
        sys.exit(f"Error: {error}")
