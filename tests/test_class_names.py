"""One name means one class, so that a search for it finds one thing."""

import ast
import json
from collections import defaultdict

from bench.servers import ROOT


def test_no_two_classes_share_a_name_unless_releases_promised_both():
    promised = set()
    for release in (ROOT / "tests/promises").glob("release_*.json"):
        promised.update(json.loads(release.read_text(encoding="utf-8"))["names"])
    paths = defaultdict(list)
    for file in (ROOT / "webapp").rglob("*.py"):
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ClassDef):
                paths[node.name].append(f"{module}:{node.name}")
    assert paths["Craps"] == ["webapp.engine.craps:Craps"]
    assert [same for same in paths.values() if len(same) > 1 and not promised >= set(same)] == []
