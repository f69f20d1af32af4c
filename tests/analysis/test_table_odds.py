from fractions import Fraction

from webapp.analysis import table_odds
from webapp.engine.table.layout import TableRules
from webapp.engine.table.table import Table

POINTS = (4, 5, 6, 8, 9, 10)
LINES = ("Pass", "Come", "Don't Pass", "Don't Come")
EDGES = {
    0: [f"{line} odds on {point}" for line in LINES for point in POINTS],
    1.364: ["Don't Pass", "Don't Come"],
    1.414: ["Pass", "Come"],
    1.515: ["Place 6", "Place 8"],
    2.439: ["Lay 4", "Lay 10"],
    3.226: ["Lay 5", "Lay 9"],
    4.000: ["Place 5", "Place 9", "Lay 6", "Lay 8"],
    4.762: [f"Buy {point}" for point in POINTS],
    5.556: ["Field"],
    6.667: ["Place 4", "Place 10"],
    9.091: ["Big 6", "Big 8", "Hard 6", "Hard 8"],
    11.111: ["Hard 4", "Hard 10", "Any Craps", "Three", "Eleven", "C and E"]
    + [f"Hop {low}-{high}" for high in range(1, 7) for low in range(1, high)],
    12.5: ["Horn"],
    13.333: ["World"],
    13.889: ["Two", "Twelve"] + [f"Hop {face}-{face}" for face in range(1, 7)],
    16.667: ["Any Seven"],
}


def test_every_edge():
    found = {each.bet.name: round(float(100 * each.edge), 3) for each in table_odds.ranking()}
    assert found == {name: edge for edge, names in EDGES.items() for name in names}
    assert list(found.values()) == sorted(found.values())


def test_triple_twelve_halves_the_fields_edge():
    assert table_odds.price("Field", TableRules(triple_twelve=True)).edge == Fraction(1, 36)


def test_edges_per_throw():
    assert table_odds.price("Pass").edge_per_throw == Fraction(7, 495) / Fraction(557, 165)
    assert table_odds.price("Place 6").edge_per_throw == Fraction(1, 216)


def test_what_the_chips_on_the_table_stand_to_do():
    table = Table(point=4, stakes=(("Hard 8", 11), ("Pass on 4", 30)))
    assert table_odds.expected_cost(table) == 1 + 10
    gains = table_odds.next_throw(table)
    assert (gains[4], gains[7], gains[8], gains[9]) == ((30, 30), (-41, -41), (-11, 99), (0, 0))
