import base64
import io
import random

import pytest
from PIL import Image

from bridge.page import pictures
from bridge.page.pictures import Gallery
from parsers import read_module
from tests.parsers import build as b


def gallery(tmp_path, images):
    return Gallery(read_module(b.write_module(tmp_path / "m.vmod", images=images)))


def pixels(source):
    return Image.open(io.BytesIO(base64.b64decode(source.partition(",")[2]))).size


def test_a_large_board_is_scaled_down_and_keeps_its_size_on_the_map(tmp_path):
    images = gallery(tmp_path, {"board.png": b.image(5200, 200)})
    assert images.picture("board.png").size == (5200, 200)
    assert [pixels(source) for _, source in images.sources()] == [(2600, 100)]


def test_images_shrink_together_until_they_fit(tmp_path, monkeypatch):
    noise = io.BytesIO()
    Image.frombytes("RGB", (300, 300), random.Random(1).randbytes(270_000)).save(noise, "PNG")
    images = gallery(tmp_path, dict.fromkeys(("a.png", "b.png"), noise.getvalue()))
    assert images.picture("a.png") != images.picture("b.png")
    monkeypatch.setattr(pictures, "BUDGET", 40_000)
    one, other = (source for _, source in images.sources())
    assert len(one + other) <= 40_000
    assert pixels(one) == pixels(other) < (300, 300)


@pytest.mark.parametrize("content", [b"", b"no image", b.image(50, 50)[:40]])
def test_a_broken_image_is_as_good_as_none(tmp_path, content):
    assert gallery(tmp_path, {"a.png": content}).picture("a.png") is None
