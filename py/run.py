"""Run the command line from a checkout, with nothing installed: `python3 py/run.py serve`."""

import sys

if __name__ == "__main__":
    if sys.hexversion < 0x030B0000:
        sys.exit("Noughts needs Python 3.11 or later.")
    from noughts.cli.main import main

    sys.exit(main())
