"""Checking and parsing the site's pages, several times faster than with `html.parser`.

It reads the well-formed HTML that our templates write. test_markup.py compares the two parsers.
"""

import re
from collections import Counter
from functools import lru_cache
from html import unescape

from bs4 import BeautifulSoup, Comment, Doctype
from bs4.builder import HTMLParserTreeBuilder

TOKEN = re.compile(
    r"""<(?:
        (?P<start>[a-z][^\s/>]*) (?P<attributes>(?:[^>"']++|"[^"]*+"|'[^']*+')*+)
        | /(?P<end>[a-z][^\s>]*)\s*
        | !--(?P<comment>.*?)--
        | !doctype\ (?P<doctype>[^>]*)
    )>""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
ATTRIBUTE = re.compile(r"""([^\s/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")


@lru_cache(maxsize=20_000)
def attributes_in(text):
    """Return a tag's attributes as a dict, which is shared and must not be changed."""
    return {name.lower(): unescape("".join(value)) for name, *value in ATTRIBUTE.findall(text)}


def check_markup(html):
    """Assert what holds for every page of the site."""
    tags = [(name.lower(), attributes_in(text)) for name, text, *_ in TOKEN.findall(html) if name]
    names = Counter([name for name, _ in tags])
    attributes = Counter([attribute for _, each in tags for attribute in each])
    assert names["h1"] == 1
    inline_scripts = [each for name, each in tags if name == "script" and "src" not in each]
    assert not (names["style"] or attributes["style"] or inline_scripts), "the CSP forbids these"
    assert len({each["id"] for _, each in tags if "id" in each}) == attributes["id"]
    assert attributes["data-result"] <= 1 >= attributes["data-balance"]


def parse(html):
    return BeautifulSoup(html, builder=QuickBuilder)


class QuickBuilder(HTMLParserTreeBuilder):
    def feed(self, markup):
        soup, position = self.soup, 0
        for token in TOKEN.finditer(markup):
            if token.start() > position:
                soup.handle_data(unescape(markup[position : token.start()]))
            position = token.end()
            start, attributes, end, comment, doctype = token.groups()
            if start:
                name = start.lower()
                soup.handle_starttag(name, None, None, dict(attributes_in(attributes)))
                if attributes.endswith("/") or name in self.empty_element_tags:
                    soup.handle_endtag(name)
            elif end:
                soup.handle_endtag(end.lower())
            else:
                soup.endData()
                soup.handle_data(doctype or comment)
                soup.endData(Doctype if doctype else Comment)
        if position < len(markup):
            soup.handle_data(unescape(markup[position:]))
