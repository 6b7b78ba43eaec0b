"""`python -m deploy OWNER/NAME`"""

import argparse
import sys

from deploy import space
from scanner.cli.console import one_line
from scanner.errors import InputError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m deploy", description="Put the app on a Hugging Face Space.")
    parser.add_argument("space", metavar="OWNER/NAME", help="made if it doesn't exist")
    parser.add_argument("--public", action="store_true", help="let anyone open a new Space, which is otherwise private")
    parser.add_argument("--dry-run", action="store_true", help="list the files, and contact no one")
    args = parser.parse_args()

    files = space.files()
    sizes = {name: file.stat().st_size for name, file in files.items()}
    total = f"{len(files)} files, {sum(sizes.values()) / 1e6:.1f} MB"
    if args.dry_run:
        for name, size in sizes.items():
            print(f"{size:>12,}  {name}")
        print(f"{total}, would go to the Space {args.space}")
    else:
        page = space.upload(args.space, files, args.public)
        print(f"{total}, are sent, and the Space now builds them")
        print(f"Open it at {page} and, if it is private, sign in: a private Space has no other address")


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(one_line(str(error)))
