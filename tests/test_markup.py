"""The tests' own parser and checks, on which every test of a page relies."""

import pytest
from bs4 import BeautifulSoup

from tests.markup import check_markup, parse
from tests.visitor import example_path


def test_every_page_is_parsed_as_the_standard_parser_would(app, teacher):
    teacher.open("/join").press("Join", code=teacher.code, name="""<b a='&amp;">""").play_craps()
    rules = [each for each in app.url_map.iter_rules() if "GET" in each.methods]
    replies = [
        teacher.client.get(example_path(each, teacher.code), buffered=True)
        for each in rules
        if each.endpoint != "static"
    ]
    pages = {each.text for each in replies if each.mimetype == "text/html"}
    assert len(pages) > 40
    for html in pages:
        assert parse(html).prettify() == BeautifulSoup(html, "html.parser").prettify()


@pytest.mark.parametrize(
    "fault",
    [
        "<H1>Another</H1>",
        "<style>p {}</style>",
        "<p title='>' style=color:red>",
        "<script>go()</script>",
        "<p id='a'><br id=a>",
        "<p data-result><p data-result='win'>",
        '<p data-balance="1"><p data-balance="2">',
    ],
)
def test_a_fault_is_found_in_a_tag_but_not_in_a_comment(fault):
    check_markup(f"<h1>Title</h1><!-- {fault} -->")
    with pytest.raises(AssertionError):
        check_markup(f"<h1>Title</h1>{fault}")
