from tests.visitor import words

PAGES = {
    "Craps": "/craps",
    "Vingt-et-un": "/vingt-et-un",
    "Casino table": "/table",
    "Practice": "/practice",
    "History": "/history",
    "Odds": "/odds",
    "Lab": "/lab",
    "Rules": "/rules",
}


def links(visitor):
    return {words(each): each["href"] for each in visitor.page.select("header.top nav a")}


def test_the_navigation_leads_to_each_page_and_marks_where_you_are(player):
    for label, path in PAGES.items():
        assert links(player.open(path)) == PAGES | {"Zoë": "/seat", "Menu": "/"}
        assert list(map(words, player.page.select("header.top [aria-current]"))) == [label]


def test_it_follows_what_the_teacher_hides_for_that_class_alone(teacher, player):
    student = teacher.student()
    for hidden, gone in {"lab": {"Lab"}, "coach": {"Practice"}, "odds": {"Odds", "Lab"}}.items():
        teacher.set(hidden=hidden)
        assert set(PAGES) - set(links(student.open("/rules"))) == gone
        assert set(PAGES) <= set(links(player.open("/rules")))


def test_the_menu_leads_with_the_two_games(player):
    assert [words(each.b) for each in player.page.select(".choice")] == [
        "Play Craps",
        "Play Vingt-et-un",
    ]
    assert {each["href"] for each in player.page.main("a")} >= set(PAGES.values())
