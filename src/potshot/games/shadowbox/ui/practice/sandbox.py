"""A box with its balls in sight: move the balls and watch the rays. Nothing is scored."""

import math
from collections.abc import Iterable, Sequence

from potshot.core.errors import UsageError
from potshot.core.rng import Rng, fresh_seed
from potshot.games.shadowbox.rules.options import MAX_BALLS
from potshot.games.shadowbox.rules.puzzle_id import read_id
from potshot.games.shadowbox.rules.rays import Cell, Port, Ray, filled_ports, follow, port_cells
from potshot.games.shadowbox.rules.scenario import Puzzle, random_layout
from potshot.games.shadowbox.ui import sounds, wording
from potshot.games.shadowbox.ui.board_buttons import ButtonSpec
from potshot.games.shadowbox.ui.board_input import BoardInput, CellAction
from potshot.games.shadowbox.ui.controls import SCHEME
from potshot.games.shadowbox.ui.drawing import legend, panels
from potshot.games.shadowbox.ui.drawing.board import RAY_SECONDS, Picture, ray_at
from potshot.games.shadowbox.ui.drawing.box import draw_background
from potshot.games.shadowbox.ui.drawing.layout import LEFT
from potshot.games.shadowbox.ui.help import PAGES
from potshot.games.shadowbox.ui.panel import Header
from potshot.games.shadowbox.ui.puzzles.sharing import copy_puzzle, shared_as
from potshot.games.shadowbox.ui.records import kind_of_box
from potshot.shell import hints, theme
from potshot.shell.app import App, HelpPage, Scene
from potshot.shell.canvas import Canvas
from potshot.shell.controls import AUTO, Controls
from potshot.shell.inputs import Click, Input, Lift, Move, Press, Touch
from potshot.shell.widgets import Paragraph, Widget


class OpenBox(Scene):
    """Balls that can be placed, dragged and carried, and rays that follow them. The sandbox and the lesson."""

    key_hints: Sequence[tuple[str, str]] = (("act", "Fire, place or remove"), ("mark drag", "Carry a ball"))

    def __init__(self, app: App, puzzle: Puzzle) -> None:
        super().__init__(app)
        self.load_puzzle(puzzle)

    def load_puzzle(self, puzzle: Puzzle) -> None:
        controls = Controls(SCHEME, self.app.profile.bindings(SCHEME.game), {0: AUTO}, self.app.devices)
        self.size = puzzle.width, puzzle.height
        self.board = BoardInput(self.app, controls, *self.size)
        self.board.holds_ball = self._can_drag
        self.lay_out()
        self.balls = set(puzzle.balls)
        self.fired: list[Port] = []
        self._since_ray = math.inf
        self.carried: Cell | None = None
        self._pressed: Cell | None = None
        """A ball that the mouse went down on: it is removed if the button comes up before it has moved."""

    def lay_out(self) -> None:
        self.board.lay_out(self.layout)

    def _can_drag(self, cell: Cell) -> bool:
        return cell in self.balls

    @property
    def rays(self) -> list[Ray]:
        """Moving a ball may join two fired ports into one ray."""
        rays: list[Ray] = []
        for port in self.fired:
            if port not in filled_ports(rays):
                rays.append(follow(self.balls, port, *self.size)[0])
        return rays

    @property
    def animating(self) -> bool:
        return self._since_ray < RAY_SECONDS

    def help(self) -> Sequence[HelpPage]:
        return [HelpPage(page.title, self.board.spell(page.text), page.picture) for page in PAGES]

    def update(self, seconds: float) -> None:
        self._since_ray += seconds

    def _follow_finger(self, touch: Touch) -> bool:
        """A finger that lands on a ball carries it, or removes it with a tap."""
        viewport = self.board.viewport
        cell = viewport.cell_at(touch.at)
        if touch.phase == "down":
            if self.carried or not cell or viewport.too_small_to_tap or not self._can_drag(cell):
                return False
            self.carried = self._pressed = cell
        elif touch.phase == "move" and self.carried:
            self._carry(self.carried, cell)
        else:
            self._pressed = self._pressed if touch.phase == "up" else None
            self.handle(Lift(touch.at))
        self.board.point_at(self.carried)
        return True

    def handle(self, given: Input) -> bool:
        if isinstance(given, Touch):
            return self._follow_finger(given)
        if isinstance(given, Lift):
            if self._pressed:
                self._toggle(self._pressed)
            self.carried = self._pressed = None
        done = self.board.handle(given)
        if isinstance(done, CellAction):
            self.act_on(done, by_mouse=isinstance(given, Click))
        elif self.carried and isinstance(given, Move | Press):
            self._carry(self.carried, self.board.cursor)
        return bool(done)

    def act_on(self, action: CellAction, *, by_mouse: bool) -> None:
        if self.carried and not by_mouse:
            self.carried = None
            self.board.play(sounds.PLACE, action.cell)
        elif action.port:
            self.fire(action.port)
        elif action.cell in self.balls and (by_mouse or action.marking):
            self.carried, self._pressed = action.cell, action.cell if by_mouse else None
        elif not action.marking:
            self._toggle(action.cell)

    def _carry(self, ball: Cell, to: Cell | None) -> None:
        if to and self.board.layout.is_inside(to) and to not in self.balls:
            self.balls ^= {ball, to}
            self.carried, self._pressed = to, None
            self.board.play(sounds.LIFT, to)

    def _toggle(self, cell: Cell) -> None:
        most = min(MAX_BALLS, self.size[0] * self.size[1] - 1)
        if cell not in self.balls and len(self.balls) >= most:
            self.board.refuse(f"This box holds at most {most} balls.")
            return
        self.balls ^= {cell}
        self.board.play(sounds.PLACE if cell in self.balls else sounds.LIFT, cell)

    def fire(self, port: Port) -> None:
        """If the port is filled, remove its ray instead."""
        if ray := ray_at(self.rays, port):
            self.fired = [each for each in self.fired if each not in ray.ports]
            self._since_ray = math.inf
            return
        self.fired.append(port)
        self._since_ray = math.inf if self.app.preferences["reduced_motion"] else 0.0
        self.board.play(sounds.sound_of(self.rays[-1]), self.board.cursor)

    def picture(self) -> Picture:
        return Picture(self.rays, self.balls, in_sight=True, cursor=self.board.cursor, since_ray=self._since_ray)

    def status(self) -> str:
        if self.carried and not self._pressed:
            return "Carrying a ball. Put it down where you want it."
        port = self.board.port
        return wording.describe_ray(follow(self.balls, port, *self.size)[0]) if port else ""

    def draw(self, canvas: Canvas) -> None:
        draw_background(canvas)
        board, picture, status = self.board, self.picture(), self.status()
        board.draw_board(canvas, picture, status)
        if board.areas.three_columns:
            board.draw(canvas, status, self.key_hints, hints.BACK)
            self.draw_columns(canvas)
        else:
            board.draw_panel(canvas, self.header(), self.rows(), status, self.key_hints, hints.BACK)

    def draw_columns(self, canvas: Canvas) -> None:
        """What stands on either side of the board, in three columns."""

    def header(self) -> Header:
        return Header(self.title)

    def rows(self) -> tuple[list[Widget], list[Widget]]:
        """For the panel."""
        return [], []


class Sandbox(OpenBox):
    title = "Sandbox"

    def __init__(self, app: App, width: int, height: int, ball_count: int) -> None:
        self._rng = Rng.seeded(fresh_seed())
        super().__init__(app, Puzzle(width, height, random_layout(self._rng, width, height, ball_count)))

    def load_puzzle(self, puzzle: Puzzle) -> None:
        super().load_puzzle(puzzle)
        self._ball_count = len(puzzle.balls)
        copy = ButtonSpec(
            f"Copy {shared_as(self.app)}",
            self._copy,
            "Set this box as a puzzle for a friend.",
            enabled=lambda: bool(self.balls),
        )
        self.board.set_buttons(
            [
                [
                    ButtonSpec("All rays", lambda: self._set_fired(port_cells(*self.size)), "Fire into every port."),
                    ButtonSpec("No rays", lambda: self._set_fired(()), "Remove every ray."),
                ],
                [
                    ButtonSpec("Shuffle", self._shuffle, "Move the balls to random cells."),
                    ButtonSpec("Empty", lambda: self.balls.clear(), "Take every ball out."),
                ],
                [
                    copy,
                    ButtonSpec("Paste ID", self._paste, "Open the ID or link on the clipboard. This shows its answer."),
                ],
            ]
        )

    def _set_fired(self, ports: Iterable[Port]) -> None:
        self.fired = list(ports)

    def _shuffle(self) -> None:
        self.balls = set(random_layout(self._rng, *self.size, len(self.balls) or self._ball_count))
        self.board.play(sounds.PLACE)

    def _copy(self) -> None:
        self.board.show_message(copy_puzzle(self.app, Puzzle(*self.size, tuple(sorted(self.balls)))))

    def _paste(self) -> None:
        try:
            self.load_puzzle(read_id(self.app.clipboard.paste()))
        except UsageError as error:
            self.board.refuse(str(error))

    def _about(self) -> str:
        rays = (
            "Tap a port to light its ray."
            if self.board.touch
            else "Point at a port to see its ray, and fire to keep it lit."
        )
        return (
            f"Nothing is hidden here, and nothing is scored.\n\n{rays}"
            "\n\nThen place, remove or drag the balls, and watch the rays change."
        )

    def header(self) -> Header:
        return Header(self.title, kind_of_box(len(self.balls), *self.size))

    def rows(self) -> tuple[list[Widget], list[Widget]]:
        return [Paragraph(self._about().replace("\n\n", " "), colour=theme.MUTED)], legend.rows(legend.RAYS)

    def draw_columns(self, canvas: Canvas) -> None:
        panels.draw_title(canvas, *self.header()[:2])
        canvas.paragraph(self._about(), (LEFT.x, LEFT.y + 104, LEFT.width, 400), theme.BODY, theme.MUTED)
        legend.draw(canvas, legend.RAYS)
