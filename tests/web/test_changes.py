"""A browser paints only the part of its window that has changed, and the picture is as if it had painted it all."""

from itertools import islice

import pytest

from potshot.bench import scripts
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.image import Image
from tests.web.painting import Painting, load_painter
from tests.web.test_recording import SIZE, Page

WHOLE, LEFT, RIGHT = (0, 0, *SIZE), (100, 100, 200, 200), (500, 150, 100, 300)
_PLAY_TWICE = """([count, texts, data]) => {
    whole.cleared = true;
    const [ours, theirs] = [painter, whole].map((each) => {
        each.play(count, texts, bytesOf(data));
        return each.window.context.getImageData(0, 0, each.window.width, each.window.height).data;
    });
    const words = [ours, theirs].map((each) => new Int32Array(each.buffer));
    let wrong = 0;
    for (let at = 0; at < ours.length; at += 4) {
        if (words[0][at / 4] === words[1][at / 4]) continue;
        if ([0, 1, 2].some((part) => Math.abs(ours[at + part] - theirs[at + part]) > 8)) wrong++;
    }
    return [wrong, (painter.changed[2] * painter.changed[3]) / (ours.length / 4)];
}"""


def changed_by(*frames):
    page, areas = Page(), []
    for frame in frames:
        page.frame(frame)
        areas.append(page.changed)
    return areas


def screen(title="Title", left="a", right="b", left_area=LEFT):
    def draw(canvas):
        canvas.text(title, (20, 20))
        for area, text in ((left_area, left), (RIGHT, right)):
            with canvas.clipped(area):
                canvas.text(text, area[:2])

    return draw


@pytest.mark.parametrize(
    ("after", "changed"),
    [
        (screen(), (0, 0, 0, 0)),
        (screen(left="c"), LEFT),
        (screen(left="c", right="d"), (100, 100, 500, 350)),
        (screen(left_area=(50, 100, 200, 200)), (50, 100, 250, 200)),
        (screen(title="Other"), WHOLE),
        (lambda canvas: canvas.text("Title", (20, 20)), WHOLE),
    ],
    ids=["nothing", "one part", "two parts", "a part moves", "outside the parts", "the parts go"],
)
def test_what_is_painted_is_the_clip_of_whatever_differs(after, changed):
    assert changed_by(screen(), after) == [WHOLE, changed]


def test_an_image_that_is_drawn_on_is_painted_again_though_the_calls_are_the_same():
    image = Image.blank((10, 10))

    def frame(canvas):
        with canvas.clipped(LEFT):
            canvas.image(image, LEFT)
        with canvas.clipped(RIGHT):
            if paints.pop(0):
                canvas.on(image).fill(theme.ACCENT)

    paints = [False, False, False, True, False, False]
    both = (100, 100, 500, 350)
    assert changed_by(*[frame] * 6)[2:] == [(0, 0, 0, 0), both, both, (0, 0, 0, 0)]


class PaintingTwice(Painting):
    """A second painter paints all of every frame."""

    def __init__(self, page):
        super().__init__(page)
        page.evaluate("() => { window.whole = new Painter(document.createElement('canvas')); }")
        self.frames = []
        """For each: how many pixels differ, and the share of the window that was painted."""

    def play(self, count, texts):
        self.frames.append(self.page.evaluate(_PLAY_TWICE, [count, texts, self.data(count)]))


@pytest.fixture
def painting(browser):
    with browser.new_context() as context:
        load_painter(page := context.new_page())
        yield PaintingTwice(page)


@pytest.mark.parametrize("title", [title for title in scripts.HEAVIEST if "Nuke" not in title])
def test_a_match_looks_the_same_through_a_toast_and_a_pause(title, painting, drive):
    def play(frames):
        for _ in range(frames):
            player.app.frame(scripts.FRAME_SECONDS)
            player.written()

    with painting.as_the_window():
        player = drive()
        list(islice(scripts.HEAVIEST[title](player.app), 1))
        play(10)
        assert any(0 < share < 0.9 for _, share in painting.frames)
        player.app.toast("A message that is long enough to lie over the field and over whatever is beside it too.")
        play(4)
        for _ in range(2):
            player.key("escape")
            play(4)
    assert max(wrong for wrong, _ in painting.frames) <= 4


@pytest.mark.parametrize(
    "lose",
    [
        "painter.window.canvas.dispatchEvent(new Event('contextrestored'))",
        "document.dispatchEvent(new Event('visibilitychange'))",
        "painter.window.width = 0",
    ],
)
def test_a_canvas_that_was_lost_hidden_or_resized_is_painted_whole(lose, painting):
    for frame in range(3):
        if frame == 2:
            painting.page.evaluate(lose)
        Canvas(painting.bitmap(SIZE)).fill(theme.ACCENT)
        painting.present(SIZE)
    assert painting.frames == [[0, 1], [0, 0], [0, 1]]
