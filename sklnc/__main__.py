"""Run the command as ``python -m sklnc``."""

import sys

from sklnc.cli import main

if __name__ == "__main__":
    sys.exit(main())
