"""From the command line to Home or to a command, and from an error to its message."""

import os
import sys

from lab.cli.choices import chosen_course, forget_choices, is_plain
from lab.cli.screen import open_screen
from lab.cli.streams import safe_streams
from lab.errors import BadInput, complain


def run() -> None:
    forget_choices()
    with safe_streams():
        try:
            # With nothing to parse, Home need not wait for click to load.
            if len(sys.argv) == 1 and "_MLAB_COMPLETE" not in os.environ and not is_plain():
                open_screen(chosen_course(), None)
            from lab.cli.commands import run_command

            run_command()
        except BadInput as error:
            complain(str(error))
            sys.exit(2)
        except KeyboardInterrupt:
            sys.exit(130)
