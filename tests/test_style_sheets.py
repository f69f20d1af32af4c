"""The style sheets against the oldest browsers in docs/browsers.md.

A browser skips a declaration or a selector that it does not know, which is often harmless. These
are the ways in which it is not.
"""

import re

import pytest

from bench.servers import ROOT

# In each pattern, the group is the part that the browser does not know.
UNKNOWN_TO_SAFARI_15 = [
    re.compile(each)
    for each in (
        r"\d(cq[hwib]|r?lh)\b",
        r"(color-mix|light-dark|oklch)\(",
        r'content: [^;]* (/ "")',
    )
]
UNKNOWN_TO_SAFARI_12 = [
    *UNKNOWN_TO_SAFARI_15,
    *map(re.compile, (r"(clamp)\(", r":(is|where|has|focus-visible)\b")),
]
FOR_TEACHERS = {
    "assignments",
    "library",
    "paper",
    "projector",
    "rehearsal",
    "roster",
    "slides",
    "steering",
    "teach",
}
SHEETS = sorted((ROOT / "static").glob("*.css"))


def rules(sheet):
    text = re.sub(r"/\*.*?\*/", "", sheet.read_text(), flags=re.DOTALL)
    # What is inside @supports is meant for the browsers that pass its test.
    text = re.sub(r"@supports[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}", "", text)
    for selector, block in re.findall(r"([^{}]+)\{([^{}]*)\}", text):
        yield selector.strip(), [each.strip() for each in block.split(";") if each.strip()]


def unknown_in(sheet, text):
    features = UNKNOWN_TO_SAFARI_15 if sheet.stem in FOR_TEACHERS else UNKNOWN_TO_SAFARI_12
    return any(feature.search(text) for feature in features)


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_nothing_that_matters_is_lost(sheet):
    for selector, declarations in rules(sheet):
        # One unknown selector takes the rest of its list with it.
        listed = re.split(r",(?![^(]*\))", selector)
        assert len({unknown_in(sheet, each) for each in listed}) == 1, selector
        assert sheet.stem in FOR_TEACHERS or ":is(" not in selector
        for at, declaration in enumerate(declarations):
            if unknown_in(sheet, declaration):
                # With a variable, it resets the property and overrides any fallback.
                assert "--" not in declaration, declaration
                if declaration.startswith("content"):
                    assert declarations[at - 1].startswith("content"), declaration
