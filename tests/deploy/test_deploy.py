"""The real huggingface_hub, against a stand-in for the Hub that takes large files by Git LFS."""

import base64
import json
import os
import subprocess
import sys

import pytest

from deploy import space
from scanner import InputError
from tests import stand_in
from tests.ui.harness import free_port


class Hub:
    def __init__(self):
        self.files = {".gitattributes": b"", "scanner/retired.py": b"", "notes.txt": b"the owner's"}
        self.created, self.large, self.refusal = None, {}, None

    def answer(self, request):
        url = f"http://{request.headers['Host']}"
        if self.refusal:
            return 402, {"error": self.refusal}
        match request.path.split("?")[0].split("/")[1:]:
            case ["api", "repos", "create"]:
                self.created = json.loads(request.body)
                return 200, {"url": f"{url}/spaces/ash/cards"}
            case ["api", "validate-yaml"]:
                return 200, {}
            case ["api", "spaces", "ash", "cards", "tree", "main"]:
                return 200, [{"type": "file", "path": path, "size": 0, "oid": "0" * 40} for path in self.files]
            case ["api", "spaces", "ash", "cards", "preupload", "main"]:
                return 200, {"files": [self._mode(file) for file in json.loads(request.body)["files"]]}
            case ["spaces", "ash", "cards.git", "info", "lfs", "objects", "batch"]:
                objects = json.loads(request.body)["objects"]
                return 200, {
                    "objects": [one | {"actions": {"upload": {"href": f"{url}/lfs/{one['oid']}"}}} for one in objects]
                }
            case ["lfs", oid]:
                self.large[oid] = request.body
                return 200, {}
            case ["api", "spaces", "ash", "cards", "commit", "main"]:
                for line in request.body.splitlines():
                    self._change(**json.loads(line))
                return 200, {"commitUrl": f"{url}/spaces/ash/cards/commit/{'1' * 40}", "commitOid": "1" * 40}
        return 404, {"error": "no such page"}

    def _mode(self, file):
        return {"path": file["path"], "uploadMode": "lfs" if file["size"] > 10**6 else "regular", "shouldIgnore": False}

    def _change(self, key, value):
        if key == "file":
            self.files[value["path"]] = base64.b64decode(value["content"])
        elif key == "lfsFile":
            self.files[value["path"]] = self.large[value["oid"]]
        elif key == "deletedFile":
            del self.files[value["path"]]


@pytest.fixture
def hub():
    hub = Hub()
    with stand_in.serving(hub.answer) as hub.server:
        yield hub


@pytest.fixture
def deploy(hub, tmp_path):
    def run(*arguments, **variables):
        closed = f"http://127.0.0.1:{free_port()}"
        only_the_stand_in = {"HF_ENDPOINT": hub.server.url, "https_proxy": closed, "no_proxy": "127.0.0.1"}
        settings = {"HF_HOME": str(tmp_path), "HF_TOKEN": "hush", "HF_HUB_DISABLE_XET": "1", "DO_NOT_TRACK": "1"}
        environment = os.environ | only_the_stand_in | settings | variables
        command = [sys.executable, "-m", "deploy", "ash/cards", *arguments]
        return subprocess.run(command, cwd=space.CHECKOUT, env=environment, capture_output=True, text=True, check=False)

    return run


def test_uploads_what_the_app_needs_to_a_private_docker_space(hub, deploy):
    done = deploy()
    assert done.returncode == 0, done.stderr
    assert f"Open it at {hub.server.url}/spaces/ash/cards and, if it is private, sign in" in done.stdout
    assert hub.created == {
        "organization": "ash",
        "name": "cards",
        "type": "space",
        "sdk": "docker",
        "visibility": "private",
    }

    for name in ("Dockerfile", "hash_db.parquet", "assets/detector.onnx", "scanner/ui/camera/viewer.js"):
        assert hub.files[name] == (space.CHECKOUT / name).read_bytes()
    assert b"\nsdk: docker\napp_port: 7860\n" in hub.files["README.md"].split(b"---")[1]
    assert set(hub.files) - set(space.files()) == {".gitattributes", "notes.txt"}
    assert not [name for name in hub.files if name.startswith(("tests", "training", "docs", "benchmarks", "deploy"))]


def test_a_dry_run_lists_the_files_and_sends_nothing(hub, deploy):
    done = deploy("--dry-run", HF_TOKEN="")
    assert [line.split(maxsplit=1)[1] for line in done.stdout.splitlines()[:-1]] == list(space.files())
    assert (done.returncode, hub.server.requests) == (0, [])


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({}, "Docker Spaces need a paid plan"),
        ({"HF_TOKEN": ""}, "hf auth login"),
        ({"HF_ENDPOINT": "http://127.0.0.1:{closed}"}, "not deployed"),
    ],
)
def test_a_failure_gets_one_line(hub, deploy, variables, cause):
    hub.refusal = "Docker Spaces need a paid plan"
    done = deploy(**{name: value.format(closed=free_port()) for name, value in variables.items()})
    (line,) = done.stderr.splitlines()
    assert cause in line
    assert done.returncode == 1


def test_secrets_and_litter_stay_behind_and_a_missing_file_is_named(tmp_path):
    (tmp_path / ".dockerignore").write_text("*\n!.streamlit/config.toml\n!scanner\n")
    wanted = [".streamlit/config.toml", "scanner/ui/app.py"]
    for name in [*wanted, ".streamlit/secrets.toml", ".env", "scanner/.env", "scanner/ui/__pycache__/app.pyc"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert list(space.files(tmp_path)) == [*wanted, "README.md"]

    (tmp_path / wanted[0]).unlink()
    with pytest.raises(InputError, match=r"config\.toml: missing"):
        space.files(tmp_path)
