"""Released functions whose successors take other arguments."""

from companion.table.reading import Wanted, convert


def shaped(data: object, shape: type[Wanted], *, from_form: bool = False) -> Wanted:
    return convert(data, shape, from_form=from_form)
