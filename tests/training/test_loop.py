"""A few steps of each model, on a data folder made from the demo deck."""

import json

import pytest
from PIL import Image

from scanner import paths
from scanner.finders.set.game import DECK
from scanner.finders.set.reader import VIEW_WH
from tests.staging import card_at, table

torch = pytest.importorskip("torch", reason='training needs pip install ".[train]"')

from scanner.vision.model import Model  # noqa: E402
from training import loop  # noqa: E402
from training.export import export, typical_pictures  # noqa: E402
from training.pictures import Pictures  # noqa: E402
from training.quantise import quantise  # noqa: E402
from training.tasks.detector import Detector  # noqa: E402
from training.tasks.hasher import Hasher  # noqa: E402
from training.tasks.refiner import Refiner  # noqa: E402


@pytest.fixture(scope="module")
def pictures(tmp_path_factory, demo_cards):
    data, corners = tmp_path_factory.mktemp("data"), card_at(160, 120, 150)
    photo = table((demo_cards["demo-1"], corners), size_wh=(320, 240))
    files = {f"cards/{name}.png": picture for name, picture in demo_cards.items()} | {"outlines/1.png": photo}
    files |= dict.fromkeys(["card-back.avif", "set/crops/a/1.avif"], demo_cards["demo-2"][::4, ::4])
    files |= dict.fromkeys(["backgrounds/1.avif", "backgrounds/2.avif"], table(size_wh=(200, 200)))
    files |= {f"set/crops/{card.id}/1.avif": files["card-back.avif"] for card in DECK}
    for name, pixels in files.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(pixels).save(data / name)
    rows = [f"card {number},Ultra Rare,Pokemon,,demo,demo-{number % 9 + 1}.png" for number in range(100)]
    (data / "cards/cards.csv").write_text("\n".join(["name,rarity,category,illustrator,set_id,file", *rows]))
    label = {"file": "1.png", "complete": True, "objects": [{"corners": corners.tolist()}]}
    (data / "outlines/labels.jsonl").write_text(json.dumps(label))
    return Pictures(data, data / "cache")


@pytest.mark.parametrize("task_class", [Detector, Refiner, Hasher])
def test_a_resumed_run_equals_an_unbroken_one_and_exports(task_class, pictures, tmp_path):
    def run(checkpoint, steps):
        torch.manual_seed(0)
        task = task_class()
        loop.train(task, pictures, tmp_path / checkpoint, steps, seed=0)
        return task

    after_one = run("broken.pt", 1)
    resumed, unbroken = run("broken.pt", 2), run("unbroken.pt", 2)

    torch.testing.assert_close(resumed.net.state_dict(), unbroken.net.state_dict())
    assert not torch.equal(next(after_one.net.parameters()), next(resumed.net.parameters()))
    export(resumed, tmp_path / "net.onnx")
    assert len(Model(tmp_path / "net.onnx")(table(size_wh=resumed.input_wh)[None])) == len(resumed.outputs)
    assert b"site-packages" not in (tmp_path / "net.onnx").read_bytes()
    batches = typical_pictures(resumed, pictures)
    quantise(tmp_path / "net.onnx", tmp_path / "int8.onnx", batches)
    exact, rounded = (Model(tmp_path / file)(batches[0]) for file in ("net.onnx", "int8.onnx"))
    for ours, theirs in zip(rounded, exact, strict=True):
        assert abs(ours - theirs).mean() <= 0.1 * abs(theirs).mean()


def test_the_set_command_makes_a_model_with_the_shipped_ones_outputs(pictures, train, tmp_path):
    train("set", f"--data={pictures.data}", f"--runs={tmp_path}", f"--output={tmp_path}", "--steps=1")
    views = table(size_wh=VIEW_WH)[None]
    trained, shipped = (Model(folder / "set.onnx")(views) for folder in (tmp_path, paths.ASSETS))
    assert [output.shape for output in trained] == [output.shape for output in shipped]
