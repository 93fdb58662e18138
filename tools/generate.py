"""Writes the R functions, their help pages and the manual's reference from the Python code.

Run `make generate` after changing a public signature or docstring. A test fails until you do.
"""

import inspect
import re
import textwrap
from pathlib import Path

from tools import api, r_help

ROOT = Path(__file__).parents[1]
NOTICE = "Written by tools/generate.py from the Python code. Do not edit."
# R has these as S3 methods, in methods.R and plot.R.
_GENERICS = {"augment", "glance", "plot", "predict", "tidy"}
_RETURN_PATHS = {"save_fit", "write_rds", "write_report", "write_tables"}
_R_ONLY = ("install_polscale", "polscale_info", "regressions")


def r_value(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "NULL", True: "TRUE", False: "FALSE"}[value]
    return f'"{value}"' if isinstance(value, str) else repr(value)


def _first_argument(entry: api.Entry) -> str:
    return "dfm" if entry.name == "trim" else "fit"


def _r_arguments(entry: api.Entry) -> dict[str, str]:
    found = {_first_argument(entry): _first_argument(entry)} if entry.is_method else {}
    for name, parameter in entry.parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            found["..."] = "..."
        else:
            bare = parameter.default is parameter.empty
            found[name] = name if bare else f"{name} = {r_value(parameter.default)}"
    return found


def _call(opening: str, arguments: list[str], width: int) -> str:
    joined = ", ".join(argument.replace(" ", "\0") for argument in arguments)
    lines = textwrap.fill(
        f"{joined})",
        width,
        initial_indent=f"{opening}(",
        subsequent_indent=" " * (len(opening) + 1),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return lines.replace("\0", " ") if arguments else f"{opening}()"


def _r_function(entry: api.Entry) -> str:
    body = (
        f'forward("{entry.name}", "{_first_argument(entry)}")'
        if entry.is_method
        else f'forward("{entry.name}")'
    )
    body = f"invisible({body})" if entry.name in _RETURN_PATHS else body
    opening = _call(f"{entry.name} <- function", list(_r_arguments(entry).values()), 96)
    return f"{opening} {{\n  {body}\n}}\n"


def _rd(text: str) -> str:
    for python, r in (
        ("None", "NULL"),
        ("True", "TRUE"),
        ("False", "FALSE"),
        ("Dfm.trim", "trim"),
        ("a dictionary", "a named list"),
        ("or dictionary", "or named list"),
    ):
        text = re.sub(rf"\b{python}\b", r, text)
    return re.sub(r"`([^`]+)`", r"\\code{\1}", re.sub(r"([%\\{}])", r"\\\1", text))


def _example(name: str) -> str:
    if name in r_help.DOWNLOADS:
        return f"\\dontrun{{\n{r_help.DOWNLOADS[name]}\n}}"
    lines = [r_help.EXAMPLES[name]]
    for variable, line in reversed(r_help.SETUP.items()):
        if re.search(rf'(?<![\w"]){variable}\b', "\n".join(lines)):
            lines.insert(0, line)
    return (
        '\\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\\{}\n'
        + "\n".join(lines)
        + "\n\\dontshow{\\})}"
    )


def _help_page(entry: api.Entry) -> str:
    arguments, texts = _r_arguments(entry), entry.docs
    title = " ".join(next(iter(texts)).partition("\n\n")[0].split()).partition(". ")[0].rstrip(".")
    description = "\n\n".join(
        f"{_rd(text)}\n\nFor: {', '.join(owners)}." if owners else _rd(text)
        for text, owners in texts.items()
    )
    items = "".join(f"\\item{{{name}}}{{{_rd(r_help.ARGUMENTS[name])}}}\n" for name in arguments)
    sections = {
        "name": entry.name,
        "alias": entry.name,
        "title": _rd(title),
        "description": f"\n{description}\n",
        "usage": f"\n{_call(entry.name, list(arguments.values()), 80)}\n",
        "arguments": items and f"\n{items}",
        "examples": f"\n{_example(entry.name)}\n",
    }
    return f"% {NOTICE}\n" + "".join(
        f"\\{key}{{{text}}}\n" for key, text in sections.items() if text
    )


def _namespace(entries: list[api.Entry]) -> str:
    code = "".join(path.read_text() for path in sorted((ROOT / "r_bridge/R").glob("*.R")))
    s3 = re.findall(r"^`?([a-z]+|\[\[|\$)\.(polscale_\w+)`? <- ", code, re.MULTILINE)
    verbs = ("augment", "glance", "tidy")
    lines = [f"export({name})" for name in sorted([*(e.name for e in entries), *_R_ONLY, *verbs])]
    lines += [f'S3method("{generic}", {kind})' for generic, kind in sorted(s3)]
    lines += [
        f"importFrom(generics, {', '.join(verbs)})",
        "importFrom(stats, coef, confint, predict)",
    ]
    return "\n".join([f"# {NOTICE}", *lines, ""])


def _reference() -> str:
    lines = [
        f"<!-- {NOTICE} -->",
        "# Reference",
        "In R, `fit.method(...)` is `method(fit, ...)`. The datasets are in `polscale.datasets`.",
        "## Functions",
    ]

    def describe(entry: api.Entry) -> None:
        plain = [
            p.replace(annotation=p.empty)
            for p in sorted(entry.parameters.values(), key=lambda p: p.kind)
        ]
        arguments = str(inspect.Signature(plain))[1:-1].split(", ") if plain else []
        lines.extend([f"### {entry.name}", f"```text\n{_call(entry.name, arguments, 96)}\n```"])
        lines.extend(
            f"*{', '.join(owners)}.* {text}" if owners else text
            for text, owners in entry.docs.items()
        )

    for entry in api.functions():
        describe(entry)
    lines.append("## Classes")
    for name, kind in api.classes().items():
        lines.extend([f"### {name}", inspect.getdoc(kind) or ""])
    lines.append("## Methods")
    for entry in api.methods():
        describe(entry)
    return "\n\n".join(lines) + "\n"


def generated() -> dict[Path, str]:
    entries = [entry for entry in (*api.functions(), *api.methods()) if entry.name not in _GENERICS]
    files = {f"r_bridge/man/{entry.name}.Rd": _help_page(entry) for entry in entries}
    files["r_bridge/R/api.R"] = "\n".join([f"# {NOTICE}\n", *map(_r_function, entries)])
    files["r_bridge/NAMESPACE"] = _namespace(entries)
    files["docs/reference.md"] = _reference()
    return {ROOT / name: text for name, text in files.items()}


if __name__ == "__main__":
    for page in (ROOT / "r_bridge/man").glob("*.Rd"):
        if NOTICE in page.read_text():
            page.unlink()
    for path, content in generated().items():
        path.write_text(content)
