"""The paint box. The role colours are the ones that the emblems and the screens use."""

INK = "#2b2135"
WHITE = "#ffffff"
CREAM = "#fff8e8"
GOLD = "#e0a526"
BRIGHT_GOLD = "#f6cf5c"
OLD_GOLD = "#b97c14"
RED = "#d5432f"
ROSE = "#c2356f"
PINK = "#d9679f"
BLUSH = "#f9c9df"
BLUE = "#3a6fd0"
SKY = "#a9cdf5"
STEEL = "#5f7c94"
SILVER = "#b9cbd9"
GREEN = "#3f9352"
LEAF = "#8cc665"
VIOLET = "#8f7fd6"
MIST = "#ebe6ff"
NIGHT = "#41357f"
TEAL = "#1f9490"
MINT = "#5cc4b8"
WOOD = "#a9683a"
TAN = "#dcae78"

ROLE_COLOURS = {
    "king": GOLD,
    "queen": ROSE,
    "prince": BLUE,
    "princess": PINK,
    "knight": STEEL,
    "squire": GREEN,
    "jester": RED,
    "ghost_king": VIOLET,
    "jack": TEAL,
}
# Dark enough for lettering on cream.
DEEP_COLOURS = {
    "king": "#a35f00",
    "queen": "#a3225a",
    "prince": "#2853a8",
    "princess": "#b53a7a",
    "knight": "#3f5a72",
    "squire": "#2a6f3b",
    "jester": "#b8321f",
    "ghost_king": "#5a48ad",
    "jack": "#12706d",
}


def mixed(colour: str, other: str, share: float) -> str:
    """`colour` with that share of `other` stirred in."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def darker(colour: str, share: float = 0.3) -> str:
    return mixed(colour, INK, share)


def lighter(colour: str, share: float = 0.3) -> str:
    return mixed(colour, WHITE, share)
