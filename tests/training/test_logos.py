"""The three training commands, on a few made-up brands. They download the pretrained backbone."""

import json
import shutil

import pytest
from PIL import Image, ImageFont

from scanner.finders.logos import SAMPLE
from scanner.vision.model import Model
from training.logos.split import HELD_OUT_BRANDS, TRAINING_BRANDS, is_reserved, training_labels

pytest.importorskip("torch", reason='training needs pip install ".[train]"')

from training.logos import regions, stock
from training.logos.icons import read_icons


@pytest.fixture
def folder(tmp_path, demo_cards):
    for name in ("logos", "backgrounds", "cards"):
        (tmp_path / name).mkdir()
    shutil.copy(SAMPLE, tmp_path / "logos" / "street.jpg")
    labels = [
        {"file": "street.jpg", "objects": [{"id": brand, "box": [539, 470, 688, 586]}]}
        for brand in TRAINING_BRANDS + HELD_OUT_BRANDS
    ]
    (tmp_path / "logos/labels.jsonl").write_text("\n".join(map(json.dumps, labels)))
    for name in ("backgrounds/1.avif", "backgrounds/2.avif", "cards/1.png"):
        Image.fromarray(demo_cards["demo-1"][::4, ::4]).save(tmp_path / name)
    (tmp_path / "cards/cards.csv").write_text("name,rarity,category,set_id,file\na,Ultra Rare,Pokemon,demo,1.png")
    icons = {name: {"body": '<path d="M2 2h12L8 14z"/>'} for name in ("wedge", "red-bull", "apple-music")}
    (tmp_path / "icons.json").write_text(json.dumps({"icons": icons}))
    (tmp_path / "font.ttf").write_bytes(ImageFont.load_default(20).font_bytes)
    return tmp_path


def test_training_sees_no_held_out_photo_and_no_icon_of_the_27_brands(folder):
    assert [label["objects"][0]["id"] for label in training_labels(folder)] == list(TRAINING_BRANDS)
    assert len(list(read_icons(folder))) == 1
    assert all(map(is_reserved, ["Coca-Cola", "mcdonalds", "NIKE", *HELD_OUT_BRANDS]))


def test_the_three_commands_make_models_that_fit_together(folder, train, monkeypatch):
    for module, name in ((stock, "WORDS"), (regions, "WORDS"), (stock, "_LOCKUPS"), (stock, "_BADGES")):
        monkeypatch.setattr(module, name, 40)
    options = [f"--{name}={folder}" for name in ("data", "runs", "output", "icons", "fonts")]
    for model in ("logo_detector", "logo_embedder", "logo_pairs"):
        train(model, *options, "--steps=1")

    detector, embedder, pairs = (Model(folder / f"logo_{name}.onnx") for name in ("detector", "embedder", "pairs"))
    brands = stock.Stock(folder, folder / "cache", folder, folder)
    assert detector(brands.backgrounds[:1])[1].shape == (1, 48, 48, 2, 4)
    _, features = embedder(brands.brands["art"][:3, ..., :3].copy())
    assert [output.shape for output in pairs(features, features)] == [(3,), (3, 4)]
