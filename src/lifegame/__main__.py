"""`python -m lifegame`."""

import sys

from lifegame.console.main import lifegame

if __name__ == "__main__":
    sys.exit(lifegame())
