"""The words that people use in a board file, whether as headings, column names or keys."""

import re
import unicodedata


def _meanings(**groups: str) -> dict[str, str]:
    return {word: meaning for meaning, group in groups.items() for word in group.split()}


KINDS = _meanings(snake="snake snakes chute chutes slide slides serpent serpents", ladder="ladder ladders")
ROLES = _meanings(
    start="start starts starting from src source begin origin von de desde",
    end="end ends ending to dst dest destination target finish nach bis vers hasta",
    head="head heads mouth",
    tail="tail tails",
    bottom="bottom bottoms foot feet base low lower",
    top="top tops high upper",
    kind="type kind category",
    label="label labels note notes name comment comments description virtue vice meaning text remark remarks "
    "moral lesson caption reason",
)
SETTINGS = _meanings(
    tiles="tiles size squares cells boardsize numberoftiles",
    goal="goal",
    columns="columns cols width",
    rows="rows height",
    chain="chain",
    name="name title",
    source="source description",
    chance="chance",
    rules="rules",
)
FILLER = _meanings(
    filler="a and are at down go goes is jump jumps of on position positions square squares the tile tiles up"
)


def words(text: object) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", str(text)))
    return re.findall(r"[^\W\d_]+", spaced.lower())


def kind_of(text: object) -> str | None:
    """A snake or a ladder, if the text names one and not the other."""
    kinds = {KINDS[word] for word in words(text) if word in KINDS}
    return kinds.pop() if len(kinds) == 1 else None


def is_heading(text: str) -> bool:
    """Whether the text only announces jumps, as "Snake positions:" does."""
    said = words(text)
    return any(word in KINDS for word in said) and all(
        word in KINDS or word in ROLES or word in FILLER for word in said
    )


def role_of(text: object) -> str | None:
    """What a column or a field of this name holds. The plainest word wins: "From (head or foot)" is a start."""
    said = words(text)
    roles = [ROLES[word] for word in said if word in ROLES]
    if len(said) > 6 or (len(set(said) - ROLES.keys() - KINDS.keys() - FILLER.keys()) > 2):
        return None
    if not roles and {KINDS.get(word) for word in said} >= {"snake", "ladder"}:
        return "kind"
    return next((role for role in roles if role in ("start", "end")), roles[0] if roles else None)


def setting_of(text: object) -> str | None:
    return SETTINGS.get("".join(words(text)))
