"""The main job on the bundled example: `python -m polscale.datasets.demo`."""

from polscale.analysis import fit_from_dfm
from polscale.datasets import example_path


def main() -> None:
    analysis = fit_from_dfm(example_path(), n_topics=6).orient("Left", "Right")
    assert analysis.tbip
    wording = analysis.tbip.top_terms(4).query("topic == 1")
    attention = analysis.attention("quarter").pivot(index="label", columns="date", values="share")
    sections = {
        "A simulated legislature": analysis,
        "Ideal points": analysis.ideal_points().head().round(2),
        "Left (-1), neutral (0) and right (1) wording of topic 1": "\n".join(
            f"{side:2}  {', '.join(terms)}" for side, terms in wording.groupby("position")["term"]
        ),
        "Share of words, by quarter": attention.round(2),
    }
    for title, body in sections.items():
        print(f"\n== {title}\n{body}")


if __name__ == "__main__":
    main()
