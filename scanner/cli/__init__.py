"""The `card-scanner` command. Each subcommand's module registers its arguments and its `run`."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from scanner.cli import console
from scanner.errors import InputError

_COMMANDS = {
    "app": "open the app in a browser, on this computer only",
    "scan": "name the cards in photos, videos or a camera's view",
    "catalog": "build, update or describe a catalogue",
    "set": "read a table of SET cards and list every set",
    "waldo": "find Waldo and his friends in photos of the page",
    "logos": "find logos in photos, videos or a camera's view, from one example of each",
}


def main(arguments: Sequence[str] | None = None) -> int:
    # Arrow reads this as it loads. Its own allocator would hold on to 45 MB more after reading the catalogue.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may be in a script that the terminal's encoding lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = _parsed(sys.argv[1:] if arguments is None else arguments)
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


def _parsed(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="card-scanner", description="Recognise trading cards.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, purpose in _COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        if name in arguments[:1]:  # so that no command waits for another's imports
            importlib.import_module(f"{__name__}.{name}").register(command)
    return parser.parse_args(arguments)
