"""Drawing the box and its contents. Play, the sandbox, the help and the home screen each describe a Picture."""

import math
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from potshot.games.shadowbox.rules.rays import ABSORBED, Cell, Port, Ray, follow, heading, port_cells, ports_by_cell
from potshot.games.shadowbox.rules.scores import Outcome
from potshot.games.shadowbox.rules.state import Box
from potshot.games.shadowbox.ui.drawing import sprites
from potshot.games.shadowbox.ui.drawing.box import FELT, FLOOR, draw_background, draw_box, floor_image
from potshot.games.shadowbox.ui.drawing.layout import BoardLayout
from potshot.games.shadowbox.ui.drawing.ray_paths import draw_dotted, draw_path, route
from potshot.games.shadowbox.ui.drawing.sprites import BLACK, INK, PAPER, Marker, stamp
from potshot.games.shadowbox.ui.notes import Mark
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Vec
from potshot.shell.image import Image
from potshot.shell.panel_cache import PanelCache
from potshot.shell.recording import recorded
from potshot.shell.theme import Colour, Style, mix

RAY_SECONDS = 0.6
LID_SECONDS = 0.6
REVEAL_SECONDS = 2.5
_BALL_CELLS = 0.7
"""A ball's diameter."""
_MARK_COLOUR = (150, 184, 190)


@dataclass
class Picture:
    rays: Sequence[Ray] = ()
    balls: Collection[Cell] = ()
    """Those in sight. With any, or an outcome, the rays show their true paths."""
    in_sight: bool = False
    """Whether the paths show even with no ball there."""
    outcome: Outcome | None = None
    marks: Mapping[Cell, Mark] = field(default_factory=dict)
    cursor: Cell | None = None
    assist: bool = False
    suggested: Collection[Port] = ()
    sure_balls: Collection[Cell] = ()
    sure_empty: Collection[Cell] = ()
    proof: Ray | None = None
    """The ray that a hint argues from."""
    proof_routes: Sequence[frozenset[Cell]] = ()
    """For each way that it may have gone, the balls that would send it so. With none, only its ends are drawn."""
    numbered: bool = False
    """Whether each port shows its number."""
    since_ray: float = math.inf
    since_reveal: float = math.inf
    """Seconds, for the animations."""

    def cache_key(self) -> Hashable:
        """All that shows once the animations have ended."""
        lists = self.rays, self.balls, self.marks.items(), self.suggested, self.sure_balls, self.sure_empty
        return (
            *map(tuple, lists),
            tuple(self.proof_routes),
            self.proof,
            self.in_sight,
            self.outcome,
            self.cursor,
            self.assist,
        )


class AnimationClock:
    """Times a box's animations from how its view changes, so that no event need be seen."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self.since_ray = self.since_reveal = math.inf

    def follow(self, box: Box, seconds: float) -> None:
        self.since_ray = 0.0 if len(box.rays) > len(self._box.rays) else self.since_ray + seconds
        self.since_reveal = 0.0 if box.outcome and not self._box.outcome else self.since_reveal + seconds
        self._box = box

    @property
    def moving(self) -> bool:
        return self.since_ray < RAY_SECONDS or self.since_reveal < REVEAL_SECONDS

    def picture(self, box: Box, *, still: bool = False) -> Picture:
        self.follow(box, 0.0)
        picture = Picture(box.rays, box.balls, outcome=box.outcome)
        if not still:
            picture.since_ray, picture.since_reveal = self.since_ray, self.since_reveal
        return picture


def markers(rays: Sequence[Ray]) -> dict[Port, Marker]:
    pairs = count()
    marked: dict[Port, Marker] = {}
    for ray in rays:
        marked |= dict.fromkeys(ray.ports, next(pairs) if len(ray.ports) == 2 else ray.result)
    return marked


def ray_at(rays: Sequence[Ray], port: Port | None) -> Ray | None:
    return next((ray for ray in rays if port in ray.ports), None) if port else None


def draw_board(canvas: Canvas, layout: BoardLayout, picture: Picture) -> None:
    _Painter(canvas, layout, picture).paint()


def draw_cached_board(canvas: Canvas, cache: PanelCache, layout: BoardLayout, picture: Picture) -> None:
    """From a copy, if the board has not changed. Only the background may lie under it."""
    margins = min(layout.cell_size, 40)  # for a port's glow. More would cover the column on the left.
    area = layout.outer.inflate(margins, margins)
    with canvas.clipped(area):
        if picture.since_ray < RAY_SECONDS or picture.since_reveal < REVEAL_SECONDS:
            draw_board(canvas, layout, picture)
        else:
            shown = layout, picture.cache_key()
            cache.draw(canvas, area, shown, lambda: draw_board(canvas, layout, picture), draw_background)


def reveal_images(canvas: Canvas, layout: BoardLayout) -> list[Image]:
    """The slow images that a reveal needs. Preparing them earlier keeps its first frame quick."""
    diameter = canvas.length(layout.cell_size * _BALL_CELLS)
    balls = [sprites.ball(colour, diameter) for colour in (sprites.REVEALED_DARK, sprites.GUESS_RED)]
    return [floor_image(canvas, layout), *balls]


@recorded
def _draw_ports(
    canvas: Canvas, layout: BoardLayout, marked: tuple[tuple[Port, Marker], ...], *, numbered: bool
) -> None:
    marker_of, side = dict(marked), canvas.length(layout.cell_size * 0.84)
    for port, cell in port_cells(layout.width, layout.height).items():
        stamp(canvas, sprites.port(marker_of.get(port), side, port[1:] * numbered), layout.centre(cell))


@recorded
def _draw_whole_path(
    canvas: Canvas, layout: BoardLayout, balls: frozenset[Cell], port: Port, colour: Colour, width: float
) -> None:
    draw_path(canvas, route(layout, balls, port), colour, width)


class _Painter:
    def __init__(self, canvas: Canvas, layout: BoardLayout, picture: Picture) -> None:
        self.canvas, self.layout, self.picture = canvas, layout, picture
        self.size = layout.width, layout.height
        self.places = port_cells(*self.size)
        self.markers = markers(picture.rays)
        sliding = min(1.0, picture.since_reveal / LID_SECONDS) if picture.outcome else 0.0
        self.opened = sliding * sliding * (3 - 2 * sliding)
        self.balls = frozenset(picture.balls)
        self.guesses = frozenset(cell for cell, mark in picture.marks.items() if mark == "ball")
        self.pointed_port = ports_by_cell(*self.size).get(picture.cursor or (0, 0))
        self.pointed_ray = ray_at(picture.rays, self.pointed_port)

    def pixels(self, cells: float) -> int:
        return self.canvas.length(self.layout.cell_size * cells)

    def paint(self) -> None:
        picture = self.picture
        draw_box(self.canvas, self.layout, self.opened)
        if not picture.outcome:
            self.paint_notes()
        if picture.balls or picture.in_sight:
            self.paint_paths()
        else:
            self.paint_hidden_ray()
        if picture.proof:
            self.paint_proof(picture.proof)
        else:
            self.paint_preview()
        if picture.outcome:
            self.paint_outcome(picture.outcome)
        else:
            for cell in picture.balls:
                self.paint_ball(cell, sprites.HIDING_BLUE)
            for cell in self.guesses:
                self.paint_ball(cell, sprites.GUESS_RED, 0.46 if cell in picture.balls else _BALL_CELLS)
        self.paint_ports()
        self.paint_cursor()

    def paint_ball(self, cell: Cell, colour: Colour, size: float = _BALL_CELLS, opacity: float = 1.0) -> None:
        if opacity > 0:
            stamp(self.canvas, sprites.ball(colour, self.pixels(size)), self.layout.centre(cell), opacity)

    def paint_notes(self) -> None:
        canvas, layout = self.canvas, self.layout
        for cell in self.picture.sure_empty:
            canvas.fill(theme.ACCENT, layout.square(cell, 0.92), 56)
        for cell in self.picture.sure_balls:
            stamp(canvas, sprites.ring(theme.ACCENT, self.pixels(0.9)), layout.centre(cell))
        for cell, mark in self.picture.marks.items():
            if mark == "empty":
                stamp(canvas, sprites.sign("cross", _MARK_COLOUR, None, self.pixels(0.42)), layout.centre(cell))
            elif mark == "unsure":
                style = Style(max(14, layout.cell_size * 0.48), theme.BOLD.face)
                canvas.text("?", layout.centre(cell), style, (244, 206, 170), "center")

    def path_colour(self, marker: Marker) -> Colour:
        if isinstance(marker, int):
            colour = sprites.marker_colour(marker)
            deep = mix(colour, BLACK, 0.12)
            deep = (deep[0] ** 2 // 235, deep[1] ** 2 // 235, deep[2] ** 2 // 235)
            return deep if self.picture.outcome else colour
        if self.picture.outcome:
            return (70, 72, 86) if marker == ABSORBED else (150, 132, 104)
        return _MARK_COLOUR if marker == ABSORBED else PAPER

    def progress(self, place: int) -> float:
        """How far the ray fired in this place has run."""
        picture, last = self.picture, len(self.picture.rays) - 1
        if not picture.outcome:
            return picture.since_ray / RAY_SECONDS if place == last else 1.0
        stagger = min(0.22, (REVEAL_SECONDS - LID_SECONDS - 0.9) / max(1, last))
        return (picture.since_reveal - LID_SECONDS - place * stagger) / 0.85

    def paint_paths(self) -> None:
        """The ray that is pointed at stands out, on top."""
        width, chosen = max(min(2.2, self.layout.cell_size / 10), self.layout.cell_size * 0.065), self.pointed_ray
        ground = FLOOR if self.picture.outcome else FELT
        for place, ray in sorted(enumerate(self.picture.rays), key=lambda pair: pair[1] is chosen):
            if self.progress(place) <= 0:
                continue
            colour = self.path_colour(self.markers[ray.port])
            colour = mix(colour, ground, 0.6) if chosen and ray is not chosen else colour
            thickness, share = width * (1.4 if ray is chosen else 1), self.progress(place)
            if share >= 1:
                _draw_whole_path(self.canvas, self.layout, self.balls, ray.port, colour, thickness)
            else:
                draw_path(self.canvas, route(self.layout, self.balls, ray.port), colour, thickness, share)

    def paint_hidden_ray(self) -> None:
        """With the lid on, a ray is only a light going in, and a light coming out."""
        share = self.picture.since_ray / RAY_SECONDS
        if not self.picture.rays or share >= 1:
            return
        ray = self.picture.rays[-1]
        going_in = share < 0.5
        if going_in or ray.result != ABSORBED:
            port, depth = (ray.port, 2 * share) if going_in else (ray.ports[-1], 2 - 2 * share)
            (x, y), (down, right) = self.layout.centre(self.places[port]), heading(port)
            reach = self.layout.cell_size * (0.4 + depth)
            light = sprites.glow((255, 226, 160), self.pixels(1.6))
            stamp(self.canvas, light, (x + right * reach, y + down * reach), 1.3 - 1.3 * depth)

    def paint_proof(self, ray: Ray) -> None:
        canvas, layout, routes = self.canvas, self.layout, self.picture.proof_routes
        width = max(2.2, layout.cell_size * 0.08)
        for balls in routes:
            if len(routes) == 1:
                draw_path(canvas, route(layout, balls, ray.port), theme.ACCENT, width)
            else:
                draw_dotted(canvas, route(layout, balls, ray.port), theme.ACCENT, max(6.0, layout.cell_size / 6))
        for port in ray.ports:
            (down, right), start = heading(port), Vec(*layout.centre(self.places[port]))
            if not routes:
                draw_path(canvas, [start, start + Vec(right, down) * layout.cell_size], theme.ACCENT, width)
            stamp(canvas, sprites.glow(theme.ACCENT, self.pixels(2.2)), start)

    def paint_preview(self) -> None:
        picture, port = self.picture, self.pointed_port
        in_sight = picture.balls or picture.in_sight
        worth_drawing = not self.pointed_ray or (self.guesses and not in_sight)
        if port and worth_drawing and (in_sight or picture.assist):
            colour = INK if picture.outcome else sprites.HIDING_BLUE if in_sight else (255, 168, 156)
            points = route(self.layout, self.balls if in_sight else self.guesses, port)
            draw_dotted(self.canvas, points, colour, max(6.0, self.layout.cell_size / 6))

    def paint_outcome(self, outcome: Outcome) -> None:
        canvas, layout = self.canvas, self.layout
        for cell in outcome.guesses:
            found, shown = cell in self.balls, layout.uncovered(cell, self.opened)
            self.paint_ball(cell, sprites.GUESS_RED, opacity=1 - shown if found else 1)
            if shown and found:
                stamp(canvas, sprites.ring(sprites.GUESS_RED, self.pixels(0.9)), layout.centre(cell), shown)
            elif shown:
                name = "equals" if outcome.twin else "cross"
                stamp(canvas, sprites.sign(name, PAPER, None, self.pixels(0.56)), layout.centre(cell), shown)
        for cell in self.picture.balls:
            shown = layout.uncovered(cell, self.opened)
            self.paint_ball(cell, sprites.REVEALED_DARK, opacity=shown)
            if shown and cell in outcome.guesses:
                self.paint_badge(cell, good=True, opacity=shown)

    def paint_ports(self) -> None:
        canvas, layout, picture = self.canvas, self.layout, self.picture
        numbered = picture.numbered and layout.cell_size >= 24
        _draw_ports(canvas, layout, tuple(self.markers.items()), numbered=numbered)
        for port in picture.suggested:
            self.paint_pointer(port)
        if picture.assist and self.guesses and not picture.outcome:
            for ray in picture.rays:
                explained = follow(self.guesses, ray.port, *self.size)[0] == ray
                for port in ray.ports:
                    self.paint_badge(self.places[port], good=explained)

    def paint_badge(self, cell: Cell, *, good: bool, opacity: float = 1.0) -> None:
        badge = sprites.badge(
            good, self.canvas.length(max(min(13, self.layout.cell_size / 2), self.layout.cell_size * 0.36))
        )
        stamp(self.canvas, badge, self.layout.square(cell, 0.66).topright, opacity)

    def paint_pointer(self, port: Port) -> None:
        """A light on the port, with an arrow into the box. It is round, so that nobody takes it for a marker."""
        (down, right), cell_size = heading(port), self.layout.cell_size
        x, y = self.layout.centre(self.places[port])
        for size in (2.4, 1.8):
            stamp(self.canvas, sprites.glow(theme.ACCENT, self.pixels(size)), (x, y))
        self.canvas.circle(INK, (x, y), cell_size * 0.36)
        self.canvas.circle(theme.ACCENT, (x, y), cell_size * 0.36, cell_size * 0.04)
        half = ((0.24, 0), (0.02, 0.18), (0.02, 0.055), (-0.2, 0.055))
        outline = (*half, *((on, -by) for on, by in half[:0:-1]))
        points = [
            (x + (on * right + by * down) * cell_size, y + (on * down + by * right) * cell_size) for on, by in outline
        ]
        self.canvas.polygon(theme.ACCENT, points)

    def paint_cursor(self) -> None:
        cursor, layout = self.picture.cursor, self.layout
        if cursor is None:
            return
        lit = [self.places[port] for port in self.pointed_ray.ports] if self.pointed_ray else []
        for cell in {cursor, *lit}:
            colour = PAPER if cell != cursor else INK if self.opened > 0.5 and layout.is_inside(cell) else theme.ACCENT
            width = max(2, layout.cell_size / 18)
            self.canvas.box(layout.square(cell, 1.02), None, colour, radius=layout.cell_size * 0.22, edge_width=width)
