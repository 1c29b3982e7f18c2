"""Whether a person can see something without scrolling."""

# Those of which any edge is off the screen, scrolled away, or under something else.
OUT_OF_VIEW = """(selector) => {
    const found = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    if (!found.length) return [`nothing is ${selector}`];
    return found.filter((each) => {
        const { left, top, right, bottom } = each.getBoundingClientRect();
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        const edges = [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]];
        return edges.some((point) => !each.contains(document.elementFromPoint(...point)));
    }).map((each) => each.outerHTML.slice(0, 90));
}"""


def out_of_view(phone, selector):
    return phone.page.evaluate(OUT_OF_VIEW, selector)
