"""Each scene looks like its reference picture, in a window with alpha (as on macOS) and in one without.

After a change that is meant to show, `python3 run.py test tests/pictures --remake-pictures` replaces those that differ.
"""

from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw

from tests.driving import windows_with_alpha
from tests.pictures.comparing import differences, reduced, side_by_side
from tests.pictures.scenes import NOT_COMPARED, SCENES

REFERENCE = Path(__file__).parent / "reference"


def reference(name):
    with Image.open(REFERENCE / f"{name}.png") as picture:
        return picture.convert("RGB")


def picture_of(name, drive):
    picture = SCENES[name](drive).picture()
    if name in NOT_COMPARED:
        picture.paste("black", NOT_COMPARED[name])
    return picture


def assert_like_reference(name, picture, folder):
    wrong = differences(reference(name), picture)
    if wrong.any():
        side_by_side(reference(name), reduced(picture), wrong).save(path := folder / f"{name}.png")
        y, x = (2 * int(axis[0]) for axis in wrong.nonzero())
        pytest.fail(f"{name} differs in {wrong.sum()} places, the first at ({x}, {y}). See {path}")


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_looks_like_its_reference(name, drive, tmp_path, request):
    picture, path = picture_of(name, drive), REFERENCE / f"{name}.png"
    remake = request.config.getoption("--remake-pictures")
    if remake and (not path.exists() or differences(reference(name), picture).any()):
        reduced(picture).save(path, optimize=True)
    assert_like_reference(name, picture, tmp_path)


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_looks_the_same_in_a_window_with_alpha(name, drive, tmp_path, request):
    if request.config.getoption("--remake-pictures"):
        pytest.skip("the references are being remade")
    with windows_with_alpha():
        picture = picture_of(name, drive)
    assert_like_reference(name, picture, tmp_path)
    assert picture.mode == "RGBA"
    assert picture.getchannel("A").getextrema()[0] >= 250, "whatever is drawn over a see-through pixel replaces it"


def test_every_reference_has_a_recipe():
    assert {path.stem for path in REFERENCE.glob("*.png")} <= SCENES.keys()


def test_the_comparison_passes_a_shift_of_a_pixel_but_not_a_missing_shell_or_line():
    def picture(shell=True, line=True):
        sky = Image.new("RGB", (1280, 720), (66, 130, 208))
        pen = ImageDraw.Draw(sky)
        pen.text((101, 101), "Round 1 of 10", "white", font_size=16)
        if shell:
            pen.ellipse((601, 301, 606, 306), "white")
        if line:
            pen.line((201, 401, 231, 401), "white")
        return sky

    whole = reduced(picture())
    assert not differences(whole, ImageChops.offset(picture(), 1, 1)).any()
    assert differences(whole, picture(shell=False)).any()
    assert differences(reduced(picture(line=False)), picture()).any()
