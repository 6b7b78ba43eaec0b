"""`card-scanner app`"""

import argparse
from collections.abc import Callable

from scanner import paths
from scanner.errors import InputError


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser("app", help="open the app in a browser", description="Serve the app to this computer only.")
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="print the address and open nothing")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    options = ["--server.headless=true"] if args.no_browser else []
    if args.port is not None:
        if not 1 <= args.port <= 65535:
            raise InputError(f"The port must be from 1 to 65535, not {args.port}")
        options.append(f"--server.port={args.port}")

    from streamlit.web import cli  # slow to import, and no other command needs it

    # Streamlit reads the .streamlit folder beside the script, whatever the working directory.
    cli.main(["run", str(paths.APP), *options], prog_name="streamlit", standalone_mode=False)
    return 0
