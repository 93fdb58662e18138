"""How texts become terms. A dfm keeps its recipe, so that new texts can be treated alike."""

from dataclasses import dataclass

from polscale.corpus.trimming import Limits

FORMS = ("word", "stem", "lemma")
LONGEST_PHRASE = 5


@dataclass(frozen=True)
class Recipe:
    form: str = "word"
    ngrams: int = 1
    stopwords: bool = True
    political: bool = False  # whether places, members and procedure go
    language: str = "en"
    model: str | None = None
    remove: tuple[str, ...] = ()
    surnames: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()


RECIPES = {
    "words": (Recipe(), Limits(0.001)),
    "tbip": (Recipe(ngrams=3, political=True), Limits(0.001, 0.3, 10, 24)),
    "quinn": (Recipe(form="stem", stopwords=False), Limits(0.005)),
}
