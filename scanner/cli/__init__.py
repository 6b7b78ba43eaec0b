"""The `card-scanner` command. Each subcommand's module registers its arguments and its `run`."""

import argparse
import io
import sys
from collections.abc import Sequence

from scanner.cli import app, catalog, console, scan
from scanner.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="card-scanner", description="Recognise trading cards.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in (app, scan, catalog):
        command.register(commands.add_parser)
    args = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may be in a script that the terminal's encoding lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = int(args.run(args))
        sys.stdout.flush()
        return status
    except InputError as error:
        print(console.one_line(str(error)), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return console.INTERRUPTED
    except BrokenPipeError:
        console.discard_output()
        return console.PIPE_CLOSED
