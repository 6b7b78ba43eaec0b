"""The files of a Space, and sending them."""

import warnings
from pathlib import Path

from scanner.errors import InputError

CHECKOUT = Path(__file__).parents[1]
_OUR_FOLDERS = ("assets/", "scanner/")


def files(checkout: Path = CHECKOUT) -> dict[str, Path]:
    """By their paths in the Space: what .dockerignore lets in, with the Space's own README in place of ours."""
    lines = (checkout / ".dockerignore").read_text("utf-8").splitlines()
    found = []
    for entry in (checkout / line[1:] for line in lines if line.startswith("!")):
        if not entry.exists():
            raise InputError(f"{entry}: missing, and the Space needs it")
        found += [entry] if entry.is_file() else [file for file in entry.rglob("*") if _belongs(file, entry)]
    by_name = {file.relative_to(checkout).as_posix(): file for file in sorted(found)}
    return by_name | {"README.md": Path(__file__).with_name("space.md")}


def _belongs(file: Path, folder: Path) -> bool:
    is_stray = any(part.startswith(".") or part == "__pycache__" for part in file.relative_to(folder).parts)
    return file.is_file() and not is_stray


def upload(space_id: str, by_name: dict[str, Path], is_public: bool) -> str:
    """Makes the Space if need be and updates it in one commit, so that it builds once. Gives its page on the Hub."""
    try:
        from huggingface_hub import CommitOperation, CommitOperationAdd, CommitOperationDelete, HfApi, errors, get_token
        from huggingface_hub.utils import httpx  # type: ignore[attr-defined]
    except ImportError:
        raise InputError('Deploying needs huggingface_hub: pip install -e ".[deploy]"') from None
    if not get_token():
        raise InputError("Sign in with `hf auth login`, or set HF_TOKEN to a token that may write")

    hub = HfApi()
    warnings.filterwarnings("ignore", "It seems that you are about to commit a data file")  # the catalogue
    try:
        space = hub.create_repo(space_id, repo_type="space", space_sdk="docker", private=not is_public, exist_ok=True)
        there = hub.list_repo_files(space.repo_id, repo_type="space")
        changes: list[CommitOperation] = [CommitOperationAdd(name, file) for name, file in by_name.items()]
        changes += [CommitOperationDelete(old) for old in there if old.startswith(_OUR_FOLDERS) and old not in by_name]
        hub.create_commit(space.repo_id, changes, commit_message="Deploy Card Scanner", repo_type="space")
    except errors.HfHubHTTPError as error:
        cause = error.server_message or f"HTTP status {error.response.status_code}"
        raise InputError(f"{space_id}: Hugging Face refused ({cause})") from None
    except (httpx.HTTPError, OSError, ValueError, RuntimeError) as error:
        raise InputError(f"{space_id}: not deployed ({error})") from None
    return str(space)
