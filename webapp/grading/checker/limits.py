"""The limits on a student's program. They guard against accidents, and are no sandbox.

A program is run many times, on different dice and answers. The limits on one run are counts, so
that a busy machine gives the same report as an idle one.
"""

SOURCE_BYTES = 500_000

# For one run.
STEPS = 100_000  # loops gone round, branches taken, functions called and dice thrown
STEPS_AFTER_RUNAWAY = 5_000  # once a run has gone on without end, since many more may
STRATEGY_STEPS = 5_000_000  # for one call of a strategy, which may well do some solving
DRAWS = 2_000  # random choices, in a game. A strategy may make as many as it has steps
OUTPUT_CHARACTERS = 100_000

# For all the runs of one program. Windows has only the last, and macOS does not limit memory.
CPU_SECONDS = 10
MEMORY_MEGABYTES = 512
FILE_MEGABYTES = 10
WALL_SECONDS = 60  # a backstop, for a program that waits without working
