from tests.visitor import words

PAGES = {
    "Craps": "/craps",
    "Vingt-et-un": "/vingt-et-un",
    "Rules": "/rules",
    "Learn": "/learn",
    "History": "/history",
}
LEARNING = {"Practice", "Odds", "Lab"}


def links(visitor):
    return {words(each): each["href"] for each in visitor.page.select("header.top nav a")}


def test_the_navigation_leads_to_each_page_and_marks_where_you_are(player):
    for label, path in PAGES.items():
        assert links(player.open(path)) == PAGES | {"Zoë": "/seat", "Menu": "/"}
        assert list(map(words, player.page.select("header.top [aria-current]"))) == [label]


def test_learn_gathers_practice_the_odds_and_the_lab(player):
    for label in LEARNING:
        player.open("/learn").follow(label)
        assert list(map(words, player.page.select("header.top [aria-current]"))) == ["Learn"]


def test_learn_follows_what_the_teacher_hides_for_that_class_alone(teacher, player):
    def topics(visitor):
        return set(map(words, visitor.open("/learn").page.select(".topic b")))

    student = teacher.student()
    for hidden, gone in {"lab": {"Lab"}, "coach": {"Practice"}, "odds": {"Odds", "Lab"}}.items():
        teacher.set(hidden=hidden)
        assert (topics(student), topics(player)) == (LEARNING - gone, LEARNING)


def test_the_menu_leads_with_the_games_the_rules_and_quit(player):
    leading = player.page.select(".choice b, .tiles .button, .tiles button")
    assert list(map(words, leading)) == ["Play Craps", "Play Vingt-et-un", "See the rules", "Quit"]
    assert {each["href"] for each in player.page.main("a")} >= {*PAGES.values(), "/table"}
