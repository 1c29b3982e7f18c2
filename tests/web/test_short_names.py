import random

import pytest

from companion.web.rendering.names import short_names

NUMBERED = [f"Cousin#{number}" for number in range(1, 5)]


def shortened(names, most):
    return list(short_names(dict(enumerate(names)), most).values())


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Ada", "Bartholomew"], ["Ada", "Bartholo…"]),
        (["Christopher", "Christophe"], ["Chris…her", "Chris…phe"]),
        (["Josephine Baker", "Ben"], ["Josephine", "Ben"]),
        (["Josephine Baker", "Josephine"], ["Josep…Ba", "Josephine"]),
        (["Cousins 1 of A", "Cousins 1 of B", "Cousins 2 of A", "Cousins 2 of B"], NUMBERED),
        (["語語語語語語"], ["語語語語…"]),
    ],
)
def test_worked_examples(names, short):
    assert shortened(names, 9) == short


def test_no_two_names_are_shortened_to_the_same():
    rng = random.Random(1)
    for _ in range(300):
        stem = "a" * rng.randrange(12)
        names = {stem + "".join(rng.choices("ab 語…#12", k=rng.randint(1, 9))) for _ in range(12)}
        assert len(set(shortened(sorted(names), rng.randint(6, 18)))) == len(names)
