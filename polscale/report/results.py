"""The kinds of result, and the parts of one."""

from typing import Any

from polscale.common.errors import PolscaleError

KINDS = (
    "Analysis", "TbipFit", "DynamicTopicsFit", "WordfishFit", "WordshoalFit", "IrtFit",
    "ParticipationFit", "Validation", "TopicSearch",
)  # fmt: skip

# For readers of figures and the report.
NAMES = {
    "nominate_dim1": "DW-NOMINATE", "nokken_poole_dim1": "Nokken-Poole", "tbip": "TBIP",
    "dynamic_topics": "Attention", "wordfish": "Wordfish", "wordshoal": "Wordshoal",
    "irt": "Roll-call model", "pearson": "Pearson", "spearman": "Spearman",
}  # fmt: skip


def kind_of(result: object) -> str:
    """By name, so that asking loads no model's code."""
    kind = type(result)
    if kind.__name__ not in KINDS or not kind.__module__.startswith("polscale."):
        raise PolscaleError(
            f"Expected a fit, not a {kind.__name__}. Give what a fit_ function or load_fit() "
            "returned."
        )
    return kind.__name__


def parts_of(result: Any) -> dict[str, Any]:
    """An analysis's models, or the result itself, by kind."""
    if kind_of(result) != "Analysis":
        return {kind_of(result): result}
    return {
        kind_of(part): part for part in (result.tbip, result.topics, result.participation) if part
    }


def record_of(result: Any) -> dict[str, dict[str, Any]]:
    """What each model was fitted to, and how."""
    records = {}
    for kind, part in parts_of(result).items():
        if made := getattr(part, "provenance", None):
            own = {
                n: getattr(part, n)
                for n in ("estimator", "seed", "device", "orientation")
                if hasattr(part, n)
            }
            recipe = made.recipe and {k: v for k, v in made.recipe.items() if k != "phrases"}
            records[kind] = vars(made) | {"settings": own | made.settings, "recipe": recipe}
    return records
