"""Update the catalogues from the source, or start one: `python -m tools.translations [it]`."""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
CATALOGUES = ROOT / "companion/locales"
KEYWORDS = DEFAULT_KEYWORDS | {"say": None, "say_count": (1, 2)}


def marked_in_source() -> Catalog:
    catalogue = Catalog(project="Paper Crown")
    for folder, method in (
        ("companion", ("**.py", "python")),
        ("templates", ("**.html", "jinja2")),
    ):
        marked = extract_from_dir(ROOT / folder, [method], {"**.html": {"silent": "no"}}, KEYWORDS)
        for _, _, message, _, _ in marked:
            catalogue.add(message)
    return catalogue


def read(language: str) -> Catalog:
    path = CATALOGUES / f"{language}.po"
    if not path.exists():
        return Catalog(language, project="Paper Crown", header_comment="# Paper Crown", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, locale=language)


def write(catalogue: Catalog) -> None:
    with (CATALOGUES / f"{catalogue.locale}.po").open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, no_location=True, sort_output=True)


def main() -> None:
    source = marked_in_source()
    for language in sorted({*sys.argv[1:], *(path.stem for path in CATALOGUES.glob("*.po"))}):
        catalogue = read(language)
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue)
        missing = sum(not (message.string and all(message.string)) for message in catalogue)
        print(f"{language}: {missing} to translate")


if __name__ == "__main__":
    main()
