"""The entry point of check.pyz, which checks Python's version. Even Python 2 can parse it."""

import sys

OLDEST = (3, 11)

if __name__ == "__main__":
    if sys.version_info < OLDEST:
        sys.exit(
            "check.pyz needs Python {}.{} or later, and this is {}.{}. ".format(
                *OLDEST + sys.version_info[:2]
            )
            + "Get a newer one from python.org."
        )

    from webapp.grading.pyz.command import main

    sys.exit(main(sys.argv[1:]))
