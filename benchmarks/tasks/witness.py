"""`pace run`, printing its events as JSON: the usual lines do not give an action's outcome."""

import json
import sys
from dataclasses import asdict

from pace.cli import main, terminal


def show(event):
    fields = {"event": type(event).__name__, **asdict(event)}
    sys.stdout.write(f"EVENT {json.dumps(fields, default=str)}\n")


if __name__ == "__main__":
    terminal.show_conversation = show
    sys.argv[1:] = ["run", "--no-ui"]
    main()
