"""The help pages, with pictures drawn by the same code as the field."""

from potshot.games.spacewar.rules.options import OPTIONS
from potshot.games.spacewar.rules.parameters import TICK_RATE, Parameters
from potshot.games.spacewar.rules.prediction import drift
from potshot.games.spacewar.rules.view import ShipView, TorpedoView
from potshot.games.spacewar.ui.drawing import objects
from potshot.games.spacewar.ui.drawing.formula_table import draw_table
from potshot.games.spacewar.ui.drawing.light import SPACE, Palette, dimmed
from potshot.games.spacewar.ui.drawing.outlines import NAMES
from potshot.games.spacewar.ui.drawing.viewport import Viewport
from potshot.shell import theme
from potshot.shell.app import HelpPage
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.help import PICTURE_SIZE

_STANDARD = Parameters.of(OPTIONS.defaults(2))


def picture_viewport(canvas: Canvas, area: Rect, span: float, ship_size: float = 1.0) -> Viewport:
    canvas.box(area, SPACE, theme.RAISED)
    return Viewport(canvas, Rect(0, 0, *PICTURE_SIZE).fit(area), Palette(), span, ship_size)


def draw_ship(
    viewport: Viewport, seat: int, x: float, y: float, heading: float, *, thrust: bool = False, turn: int = 0
) -> None:
    ship = ShipView(seat, "flying", seat, 0, False, False, x, y, 0, 0, heading, 0, thrust, turn, loaded=True)
    objects.draw_ship(viewport, ship, 0.1)


def draw_shot(viewport: Viewport, owner: int, x: float, y: float, vx: float, vy: float, life: int = 50) -> None:
    objects.draw_torpedoes(
        viewport, [TorpedoView(1, x, y, vx, vy, owner, life)], owner, _STANDARD.torpedo_life_ticks, 0
    )


def draw_label(viewport: Viewport, text: str, x: float, y: float) -> None:
    viewport.canvas.text(text, viewport.at(x, y), theme.SMALL, theme.MUTED, "center")


def _flying(canvas: Canvas, area: Rect) -> None:
    viewport = picture_viewport(canvas, area, 250)
    draw_ship(viewport, 0, -76, 16, 10, turn=1)
    draw_ship(viewport, 0, 0, 16, 0, thrust=True)
    draw_ship(viewport, 0, 76, 0, 0)
    draw_shot(viewport, 0, 76, 64, 0, 7)
    for x, text in ((-76, "Turn"), (0, "Thrust"), (76, "Fire")):
        draw_label(viewport, text, x, -56)
    draw_label(viewport, "The bright spot means that a tube is loaded.", 0, -82)


def _orbit(canvas: Canvas, area: Rect) -> None:
    viewport = picture_viewport(canvas, area, 640, 1.2)
    parameters, motion = _STANDARD, (-250.0, 0.0, 0.0, 1.75)
    for tick in range(470):
        motion = drift(*motion, parameters)
        if tick % 6 == 0:
            viewport.dots(dimmed(viewport.palette.seat(0), 0.6), [motion[:2]], 1)
    for x, y in ((180, 150), (150, 125), (120, 100), (85, 71), (45, 37)):
        viewport.dots(dimmed(viewport.palette.seat(1), 0.6), [(x * 0.9, y * 0.9)], 1)
    objects.draw_sun(viewport, parameters.sun_radius, 0.3)
    draw_ship(viewport, 0, -250, 0, 0, thrust=True)
    draw_ship(viewport, 1, 200, 166, 18, thrust=True)
    draw_label(viewport, "Thrust sideways, and you swing round", -60, -205)
    draw_label(viewport, "Thrust away, and you may just escape", 90, 222)


def _dangers(canvas: Canvas, area: Rect) -> None:
    viewport = picture_viewport(canvas, area, 420)
    draw_ship(viewport, 0, 110, 80, 32)
    draw_shot(viewport, 0, 190, 80, 7, 0)
    draw_shot(viewport, 0, -172, 80, 7, 0)
    draw_ship(viewport, 1, -110, 80, 8)
    draw_label(viewport, "Out at one edge, in at the other", 0, 128)
    objects.draw_mines(viewport, [(-130, -55)], 0.3)
    draw_shot(viewport, 2, 6, -55, 6, 0, life=3)
    objects.draw_arrival_star(viewport, 130, -55, 0.2)
    for x, text in ((-130, "A mine"), (0, "A torpedo, fading"), (130, "Hyperspace arrival")):
        draw_label(viewport, text, x, -98)


def draw_five_ships(canvas: Canvas, area: Rect) -> None:
    viewport = picture_viewport(canvas, area, 280)
    for seat, (x, y) in enumerate(((-88, 58), (0, 58), (88, 58), (-44, -42), (44, -42))):
        draw_ship(viewport, seat, x, y, 0)
        draw_label(viewport, f"{seat + 1}  {NAMES[seat]}", x, y - 40)


def _formula(canvas: Canvas, area: Rect) -> None:
    draw_table(canvas, area.inflate(-40, -8), explained=True)


PAGES = (
    HelpPage(
        "Flying",
        "Be the last ship flying.\n\n"
        "Turn with {left} and {right}. Hold {thrust} to speed up. Nothing slows you down, so to stop, turn round "
        "and thrust.\n\n"
        "Press {fire} to launch a torpedo, which takes your own speed with it. A tube needs a couple of seconds to "
        f"reload, and you carry {_STANDARD.torpedo_quota} shots.\n\n"
        "Hold {hurry} to make time pass faster. "
        "Parameters, in the pause menu, changes gravity, thrust and more.",
        _flying,
    ),
    HelpPage(
        "The sun",
        "You start at rest, and you are already falling. From there the sun pulls almost as hard as your engine "
        "pushes, and nearer in it pulls harder.\n\n"
        "You can usually flee, if you turn away at once. Otherwise, turn side-on and thrust: you will miss it, "
        "swing round and come out fast.\n\n"
        "Mines feel its pull too. Torpedoes do not.\n\n"
        "Show drift line, in the pause menu, shows where you are heading.",
        _orbit,
    ),
    HelpPage(
        "What can kill you",
        "Any torpedo, yours included, even after its owner has died. They wrap round the edges like everything "
        "else, and can be shot down. So can mines.\n\n"
        "With partial damage, a first hit on a fin only stops you turning one way. Coast for a while to mend it.\n\n"
        "With hyperspace, {both} (or both turns) takes you out of harm's way, to reappear anywhere. One time in four "
        "you blow up instead, and the odds get worse.",
        _dangers,
    ),
    HelpPage(
        "Rounds and scores",
        "The last ship must outlive the torpedoes still flying, and then scores a point. While two or more are "
        f"alive, the dead come back after {round(_STANDARD.reincarnation_ticks / TICK_RATE)} seconds.\n\n"
        "Killer scoring adds a point for each kill, and takes one off for each death.\n\n"
        "A ship that nobody touches for a whole round becomes a drone. Any of its controls takes it back.",
        draw_five_ships,
    ),
    HelpPage(
        "Formula",
        "In a formula game, each round opens with OPT! Hold the buttons for the power that you want until the "
        "countdown begins. Nobody else is told what you chose.\n\n"
        "Hold nothing to keep what you had. On a touch screen or a phone, just tap a power.\n\n"
        "{both} counts as both turns, and {all} as all four buttons.",
        _formula,
    ),
)
