"""Data to try polscale on."""

from pathlib import Path


def example_path() -> str:
    """The path of a small quanteda dfm of a simulated legislature.

    Its docvars are `speaker`, `party`, `date`, and the planted `position` and `subject`.
    """
    return str(Path(__file__).with_name("simulated-legislature.rds"))
