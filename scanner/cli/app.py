"""`card-scanner app`"""

import argparse
import os

from scanner import paths
from scanner.errors import InputError

# A Space is shown in such a frame, where an ordinary XSRF cookie isn't sent and every upload would be refused.
_IN_ANOTHER_SITES_FRAME = {
    "STREAMLIT_SERVER_XSRF_COOKIE_SAME_SITE": "none",
    "STREAMLIT_SERVER_XSRF_COOKIE_PARTITIONED": "true",
}


def register(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501")
    parser.add_argument("--no-browser", action="store_true", help="print the address and open nothing")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    options = ["--server.headless=true"] if args.no_browser else []
    if args.port is not None:
        if not 1 <= args.port <= 65535:
            raise InputError(f"The port must be from 1 to 65535, not {args.port}")
        options.append(f"--server.port={args.port}")

    # These are slow to import, and --help shouldn't wait for them.
    from streamlit.web import cli

    from scanner.ui import hosting, patches

    patches.adjust_server()
    if hosting.is_space():
        for name, value in _IN_ANOTHER_SITES_FRAME.items():
            os.environ.setdefault(name, value)
    # Streamlit reads the .streamlit folder beside the script, whatever the working directory.
    cli.main(["run", str(paths.APP), *options], prog_name="streamlit", standalone_mode=False)
    return 0
