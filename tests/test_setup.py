"""The files that set the project up must agree with each other."""

import re
import tomllib

from scanner import paths


def read(name):
    return (paths.ROOT / name).read_text("utf-8")


def test_every_file_names_the_same_python():
    project = tomllib.loads(read("pyproject.toml"))
    versions = {
        read(".python-version").strip(),
        project["project"]["requires-python"].removeprefix(">="),
        project["tool"]["mypy"]["python_version"],
        project["tool"]["ruff"]["target-version"].replace("py3", "3."),
        re.search(r"python:([\d.]+)", read("Dockerfile"))[1],
        re.search(r"python:([\d.]+)", read(".github/workflows/ci.yml"))[1],
        *re.findall(r"[Pp]ython ?(3\.\d+)", read("README.md")),
    }
    assert versions == {"3.14"}


def test_the_readme_leaves_the_choice_of_python_to_uv_and_ci_runs_its_test_command():
    commands = re.findall(r"^python3 .*", read("README.md"), re.MULTILINE)
    assert len(commands) == 2 and all("/uv run " in command for command in commands)
    assert read(".ci/run").splitlines()[-1] == commands[1]

    on_windows = [one.replace("python3", "py").replace(" &&", ";").replace("/bin/", "\\Scripts\\") for one in commands]
    assert re.findall(r"^py .*", read("README.md"), re.MULTILINE) == on_windows
