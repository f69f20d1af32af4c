"""`python -m bench [name ...]` runs all the benchmarks, or the ones named."""

import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

NAMES = (
    "simulator",
    "lab",
    "pages",
    "moves",
    "growth",
    "lesson",
    "guided",
    "largest",
    "slides",
    "contest",
    "rosters",
    "costly_files",
    "gradebook",
    "grading",
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark called {unknown.pop()}. Choose from: {', '.join(NAMES)}.")

print(platform.system(), platform.machine(), f"with {os.cpu_count()} cores,", end=" ")
print("Python", platform.python_version())
# In the checkout, because a temporary folder may be in memory, where a commit costs nothing.
scratch = Path(__file__).parent.parent / "build"
scratch.mkdir(exist_ok=True)
for name in sys.argv[1:] or NAMES:
    module = importlib.import_module(f"bench.{name}")
    print(f"\n## {name}: {module.__doc__}", flush=True)
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        module.run(Path(folder))
