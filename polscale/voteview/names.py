"""Whether a written name can be a member's."""

import re
import unicodedata
from dataclasses import dataclass

from polscale.corpus.states import STATES, state_code

_TITLES = {
    "mr", "mrs", "ms", "miss", "dr", "sen", "senator", "rep", "representative", "congressman",
    "congresswoman", "hon", "honorable", "the", "madam",
}  # fmt: skip
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
# Short forms that do not begin their full names.
_NICKNAMES = {
    "albert": "bert", "andrew": "andy drew", "anthony": "tony", "charles": "chuck charlie",
    "david": "dave", "edward": "ted ned", "elizabeth": "liz beth betty betsy libby",
    "eugene": "gene", "francis": "frank", "gerald": "jerry", "harold": "hal", "henry": "hank",
    "jacob": "jake", "james": "jim jimmy jamie", "jerome": "jerry", "john": "jack",
    "joseph": "joe", "katherine": "kate katie kathy", "kathleen": "kate kathy",
    "lawrence": "larry", "margaret": "maggie peggy", "michael": "mike mick", "nicholas": "nick",
    "patricia": "patty", "richard": "dick rick", "robert": "bob bobby", "stephen": "steve",
    "susan": "sue", "theodore": "ted", "thomas": "tom tommy", "william": "bill billy",
}  # fmt: skip
_PARTIES = {
    100: ("d", "dem", "democrat", "democrats", "democratic", "dfl"),
    200: ("r", "rep", "gop", "republican", "republicans"),
    328: ("i", "id", "ind", "indep", "independent"),
}
_TAG = re.compile(r"[(\[]([^)\]]*)[)\]]|[, ]\s*([DRI]\s*-\s*[A-Z]{2})\s*$")
_OF_STATE = re.compile(rf"\s+of\s+({'|'.join(STATES.values())})\W*$", re.IGNORECASE)


def party_code(value: object) -> int | None:
    text = str(value).strip().lower()
    codes = (code for code, names in _PARTIES.items() if text == str(code) or text in names)
    return next(codes, None)


def party_name(code: float) -> str:
    names = {100: "Democrat", 200: "Republican", 328: "Independent"}
    return names.get(int(code), f"Party {int(code)}")


def _words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return [
        word for word in re.findall(r"[a-z0-9]+", plain.replace("'", "")) if word not in _SUFFIXES
    ]


@dataclass(frozen=True)
class Name:
    surname: str  # without spaces, so that Van Hollen is VANHOLLEN too
    given: tuple[str, ...]

    @classmethod
    def of_member(cls, bioname: str) -> "Name":
        surname, _, given = bioname.partition(",")
        return cls("".join(_words(surname)), tuple(_words(given)))

    def could_be(self, member: "Name") -> bool:
        """The first given name must be one of theirs, and middle names must not conflict."""
        known = [any(_alike(word, other) for other in member.given) for word in self.given]
        if len(known) > 1 and len(self.given[0]) == 1:
            return all(known) or (known[1] and len(self.given[1]) > 1)
        conflict = len(known) > 1 and len(member.given) > 1 and not any(known[1:])
        return not known or (known[0] and not conflict)


@dataclass(frozen=True)
class Written:
    """An author's name, with any party and state that were written into it."""

    readings: tuple[Name, ...]  # the ways to divide it, the likeliest first
    party: int | None
    state: str | None

    @classmethod
    def of(cls, text: str) -> "Written":
        party = state = None
        verbatim = Name.of_member(text)
        for tag in _TAG.findall(text):
            for part in re.split(r"\s*[-\u2013,/]\s*|\s+(?=[A-Z]{2}$)", "".join(tag).strip()):
                state = state or state_code(part)
                party = party or (None if state_code(part) else party_code(part))
        text = _TAG.sub(" ", text)
        if home := _OF_STATE.search(text):
            state, text = state_code(home[1]), text[: home.start()]
        parts = [words for part in text.split(",") if (words := _words(part))] or [[]]
        parts[0] = [word for word in parts[0][:-1] if word not in _TITLES] + parts[0][-1:]
        if len(parts) > 1:
            given = tuple(word for part in parts[1:] for word in part if word not in _TITLES)
            return cls((Name("".join(parts[0]), given), verbatim), party, state)
        [words] = parts
        last = (Name("".join(words[i:]), tuple(words[:i])) for i in range(len(words)))
        first = (Name("".join(words[:i]), tuple(words[i:])) for i in range(len(words) - 1, 0, -1))
        return cls((*last, *first, verbatim), party, state)


def _alike(one: str, other: str) -> bool:
    for short, full in ((one, other), (other, one)):
        # Debbie begins Deborah, and Bernie Bernard, once their endings go.
        stem = re.sub(r"(?:(\w)\1|(?<=\w{4}))(?:ie|y)$", r"\1", short)
        begins = full.startswith(stem) and (len(stem) > 1 or short is one or len(full) == 1)
        if begins or short in _NICKNAMES.get(full, "").split():
            return True
    return False
