"""A methods paragraph for a fit, with its citations."""

from typing import Any

from polscale.common.provenance import versions
from polscale.report.results import NAMES

_SOURCES = {
    "tbip": (
        "Vafa, Keyon, Suresh Naidu and David M. Blei. 2020. Text-Based Ideal Points. Proceedings "
        "of the 58th Annual Meeting of the Association for Computational Linguistics."
    ),
    "quinn": (
        "Quinn, Kevin M., Burt L. Monroe, Michael Colaresi, Michael H. Crespin and Dragomir R. "
        "Radev. 2010. How to Analyze Political Attention with Minimal Assumptions and Costs. "
        "American Journal of Political Science 54(1): 209-228."
    ),
    "wordfish": (
        "Slapin, Jonathan B. and Sven-Oliver Proksch. 2008. A Scaling Model for Estimating "
        "Time-Series Party Positions from Texts. American Journal of Political Science 52(3): "
        "705-722."
    ),
    "wordshoal": (
        "Lauderdale, Benjamin E. and Alexander Herzog. 2016. Measuring Political Positions from "
        "Legislative Speech. Political Analysis 24(3): 374-394."
    ),
    "voteview": (
        "Lewis, Jeffrey B., Keith Poole, Howard Rosenthal, Adam Boche, Aaron Rudkin and Luke "
        "Sonnet. Voteview: Congressional Roll-Call Votes Database."
    ),
}


def methods(parts: dict[str, Any]) -> tuple[str, list[str]]:
    sentences, cited, version = [], set(), versions()["polscale"]
    for kind, fit in parts.items():
        describe, source = _DESCRIPTIONS[kind]
        sentences.append(describe(fit))
        if kind != "Validation" or fit.pairs["reference"].str.contains("nominate|nokken").any():
            cited.add(source)
        if hasattr(fit, "provenance"):
            version = fit.provenance.versions["polscale"]
    seeds = sorted({str(fit.seed) for fit in parts.values() if hasattr(fit, "seed")})
    sentences.append(
        f"Estimates are from polscale {version}{', with seed ' * bool(seeds)}{', '.join(seeds)}."
    )
    return " ".join(sentences), sorted(_SOURCES[source] for source in cited if source)


def _sizes(fit: Any) -> str:
    return f"{len(fit.doc_ids):,} documents and {len(fit.terms):,} terms"


def _references(fit: Any) -> str:
    return " and ".join(NAMES.get(name, name) for name in fit.pairs["reference"].unique())


def _tbip(fit: Any) -> str:
    estimator = {
        "crossfit": "polscale's cross-fitted estimator, which differs from the published one: it "
        "places each author with word polarities learned from the other authors",
        "paper": "the published model, by coordinate-ascent variational inference",
    }[fit.estimator]
    return (
        "We estimated text-based ideal points (Vafa, Naidu and Blei 2020) for "
        f"{len(fit.authors):,} "
        f"authors, from {_sizes(fit)}, with {fit.n_topics} topics. We used {estimator}. Positions "
        "have mean 0 and standard deviation 1 among authors with enough text, and the model saw "
        "neither votes nor party labels."
    )


def _participation(fit: Any) -> str:
    settings = fit.provenance.settings
    return (
        f"Following Quinn et al. (2010), we fitted negative-binomial regressions of each member's "
        f"{settings['outcome']} on each topic, with the formula {settings['formula']}"
        f"{', and robust standard errors' * settings['robust']}."
    )


_DESCRIPTIONS: dict[str, tuple[Any, str | None]] = {
    "TbipFit": (_tbip, "tbip"),
    "DynamicTopicsFit": (
        lambda fit: (
            f"We measured attention to {fit.n_topics} topics by {fit.period} with the dynamic "
            f"multinomial topic model of Quinn et al. (2010), from {_sizes(fit)}, and counted each "
            "speech under its likeliest topic."
        ),
        "quinn",
    ),
    "ParticipationFit": (_participation, "quinn"),
    "WordfishFit": (
        lambda fit: (
            f"We scaled {_sizes(fit)} with Wordfish (Slapin and Proksch 2008), with "
            f"{fit.estimator} standard errors."
        ),
        "wordfish",
    ),
    "WordshoalFit": (
        lambda fit: (
            f"We scaled {len(fit.authors):,} authors in {len(fit.debates):,} debates with "
            "Wordshoal (Lauderdale and Herzog 2016)."
        ),
        "wordshoal",
    ),
    "IrtFit": (
        lambda fit: (
            "We fitted the logistic ideal point model of Vafa, Naidu and Blei (2020) to "
            f"{len(fit.terms):,} roll calls, by variational inference."
        ),
        "tbip",
    ),
    "Validation": (
        lambda fit: (
            f"We correlated the positions with {_references(fit)}, overall and within party."
        ),
        "voteview",
    ),
    "TopicSearch": (
        lambda fit: (
            "We compared numbers of topics by held-out likelihood, coherence, exclusivity "
            "and stability."
        ),
        None,
    ),
}
