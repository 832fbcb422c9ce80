"""The field as a view shows it: built at one pixel a cell, enlarged, and finished with smooth lines."""

import pygame
from pygame import Rect as PyRect
from pygame import Surface

from potshot.games.tankwars.rules import phases
from potshot.games.tankwars.rules.deaths import FADE_TICKS, SHUDDER_TICKS, SPARKLING
from potshot.games.tankwars.rules.events import Event
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.state import View
from potshot.games.tankwars.rules.tank import PIVOT_HEIGHT, Tank, trail_points
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH
from potshot.games.tankwars.ui.drawing import earth, explosions, shots, sky, tanks
from potshot.games.tankwars.ui.drawing.particles import CINDER, SPARK, Debris
from potshot.games.tankwars.ui.drawing.pixels import SIZE, Grid, spot
from potshot.games.tankwars.ui.drawing.projection import Projection
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point

HILLS_TICKS = 16
"""The opening draws the hills in this many ticks, and drops the tanks in the rest."""
FLAME = (255, 160, 50)
SHIELD = (130, 220, 255)
_BURNING = (phases.Blast, phases.Chain, phases.Beam, phases.Dying)
_EATING = (phases.Chain, phases.Beam)


def phase_tick(view: View, blend: float) -> float:
    """How long the phase has run, at the moment being drawn."""
    return max(0.0, float(getattr(view.phase, "tick", 0)) + blend - 1)


def _altitude(view: View, tank: Tank, tick: float) -> float:
    """How far above its place a tank is, as it drops in."""
    if not isinstance(view.phase, phases.Opening):
        return 0.0
    share = max(0.0, min(1.0, (tick - HILLS_TICKS - 10 * tank.x / WIDTH) / 16))
    return (HEIGHT + 4 - tank.y) * (1 - share * share)


class FieldPicture:
    def __init__(self) -> None:
        self.sky_pace = 1.0
        """0 stills the background."""
        self.shakes = True
        self._seconds = self._sky_seconds = 0.0
        self._frame = Surface(SIZE, depth=32)
        """Without alpha, even if the window has it (macOS): a palette's colours would land there as see-through."""
        self.forget()

    def forget(self) -> None:
        """Drop all that came of earlier views."""
        self._debris, self._embers = Debris(), earth.Embers()
        self._followed: tuple[bytes, Grid, phases.Phase] | None = None
        self._ground: tuple[object, Surface] | None = None

    @property
    def busy(self) -> bool:
        return self._debris.busy or self._embers.glowing

    def on_event(self, event: Event, view: View) -> None:
        self._debris.on_event(event, view)

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._sky_seconds += seconds * self.sky_pace
        self._debris.update(seconds)
        self._embers.cool(seconds)

    def follow(self, view: View) -> Grid:
        """The view's earth. Whatever has been burnt away since the last view starts to glow."""
        cells, before, phase = self._followed or (None, None, view.phase)
        now = before
        if now is None or cells != view.terrain.cells:
            now = earth.earth_of(view.terrain.cells)
            if before is not None and isinstance(phase, _BURNING):
                self._embers.kindle(before, now, eaten=isinstance(phase, _EATING))
        if isinstance(view.phase, phases.Crumble) and not isinstance(phase, phases.Crumble | phases.Chain):
            self._embers = earth.Embers()  # a hot rim must not hang where the earth has fallen from
        self._followed = view.terrain.cells, now, view.phase
        return now

    def draw(
        self,
        canvas: Canvas,
        projection: Projection,
        view: View,
        previous: View | None = None,
        blend: float = 1.0,
        *,
        angle: int | None = None,
        trail_of: int | None = None,
    ) -> None:
        """`angle` is that of the gun being aimed. The last trail of `trail_of`, or else of `view.turn`, is bright."""
        if trail_of is None and not isinstance(view.phase, phases.Flying | phases.Beam):
            trail_of = view.turn
        frame, tick = self._frame, phase_tick(view, blend)
        shell = shots.shell_place(view, previous or view, blend)
        self._compose(frame, view, tick, shell, trail_of)
        across, down = self._debris.shake if self.shakes else (0, 0)
        frame.scroll(across, down)
        _enlarge(frame, canvas, projection)
        shaken = projection._replace(x=projection.x + across * projection.cell, y=projection.y + down * projection.cell)
        with canvas.clipped(projection.area):
            if trail_of is not None and (last := view.tanks[trail_of].last_shot):
                colour = shots.trail_colour(trail_of)
                shots.draw_path(canvas, shaken, trail_points(last.trail), colour, projection.cell / 3)
            for tank in view.tanks:
                shown = angle if tank.seat == view.turn and angle is not None else tank.angle
                _draw_fittings(canvas, shaken, view, tank, tick, shown)
            shots.draw_shot(canvas, shaken, view, shell, tick)

    def _compose(self, frame: Surface, view: View, tick: float, shell: Point | None, trail_of: int | None) -> None:
        phase = view.phase
        sky.draw_sky(frame, view.background, self._sky_seconds)
        if self.sky_pace:
            sky.draw_breeze(frame, view.wind, self._seconds)
        trails = [(tank.seat, tank.last_shot.trail) for tank in view.tanks if tank.last_shot and tank.alive]
        if trails := [(seat, trail) for seat, trail in trails if trail and seat != trail_of]:
            frame.blit(shots.old_trails(tuple(trails)), (0, 0))
        drawn = WIDTH * min(1.0, tick / HILLS_TICKS) if isinstance(phase, phases.Opening) else WIDTH
        frame.blit(self._painted_ground(view), (0, 0), (0, 0, drawn, HEIGHT))
        self._embers.draw(frame)
        for tank in view.tanks:
            _draw_hull(frame, view, tank, tick)
        if isinstance(phase, phases.Blast):
            explosions.draw_blast(frame, phase, tick)
        elif isinstance(phase, phases.Chain):
            for x, y in set(phase.walkers):
                explosions.shine(frame, x, y, 6, (150, 200, 110))
                frame.set_at(spot(x, y), tanks.WHITE)
        elif isinstance(phase, phases.Dying):
            _draw_particles(frame, phase)
        elif isinstance(phase, phases.Beam) and phase.ray:
            explosions.shine(frame, phase.ray.x, phase.ray.y, 12, shots.LASER)
        elif shell and -10 < shell[0] < WIDTH + 10 and shell[1] < HEIGHT + 10:
            explosions.shine(frame, *shell, 6, (200, 170, 110))
        self._debris.draw(frame)

    def _painted_ground(self, view: View) -> Surface:
        cells = self.follow(view)
        drop = view.phase.drop if isinstance(view.phase, phases.Crumble) else 0
        key = (view.terrain.cells, drop, view.background)
        if self._ground is None or self._ground[0] != key:
            self._ground = key, earth.painted(earth.poured(cells, drop) if drop else cells, view.background)
        return self._ground[1]


def _enlarge(frame: Surface, canvas: Canvas, projection: Projection) -> None:
    window = PyRect(projection.column, HEIGHT - projection.row - projection.rows, projection.columns, projection.rows)
    source, target = frame.subsurface(window), canvas.pixels(projection.area)
    if frame.get_masks() != canvas.surface.get_masks():
        source = source.convert(canvas.surface)  # while it is small
    if canvas.surface.get_clip().contains(target):
        pygame.transform.scale(source, target.size, canvas.surface.subsurface(target))
    else:
        canvas.surface.blit(pygame.transform.scale(source, target.size), target)


def _draw_hull(frame: Surface, view: View, tank: Tank, tick: float) -> None:
    phase, colour = view.phase, tanks.seat_colour(tank.seat)
    dying = isinstance(phase, phases.Dying) and phase.seat == tank.seat
    if tank.on_field and dying:
        heat = round(4 * tick / SHUDDER_TICKS) / 4
        tanks.draw_hull(frame, spot(tank.x + int(tick) % 2, tank.y), theme.mix(tanks.CHARRED, SPARK, heat))
    elif tank.on_field:
        colour = colour if tank.alive else theme.mix(colour, tanks.CHARRED, 0.75)
        tanks.draw_hull(frame, spot(tank.x, tank.y + _altitude(view, tank, tick)), colour)
    elif dying and isinstance(phase, phases.Dying) and phase.manner == phases.Death.FADE:
        gone = max(0.0, min(1.0, (tick - SHUDDER_TICKS) / (FADE_TICKS - SHUDDER_TICKS)))
        tanks.draw_hull(frame, spot(tank.x, tank.y + 9 * gone), SPARK, round(255 * (1 - gone)))


def _draw_particles(frame: Surface, dying: phases.Dying) -> None:
    sparks = dying.manner in SPARKLING
    colour = theme.mix(tanks.seat_colour(dying.seat), tanks.WHITE, 0.4)
    for number, particle in enumerate(dying.particles):
        x, y, vx, vy = (part / phases.PARTICLE_STEPS for part in (particle.x, particle.y, particle.vx, particle.vy))
        pygame.draw.line(frame, FLAME if sparks else CINDER, spot(x - 1.5 * vx, y - 1.5 * vy), spot(x, y))
        if sparks:
            explosions.shine(frame, x, y, 4, (170, 110, 50))
            frame.set_at(spot(x, y), SPARK if number % 2 else colour)
        else:
            explosions.shine(frame, x, y, 5, (220, 130, 60))
            pygame.draw.rect(frame, colour, (*spot(x, y), 2, 2))


def _draw_fittings(canvas: Canvas, projection: Projection, view: View, tank: Tank, tick: float, angle: int) -> None:
    """The barrel and the shield, unless a fireball hides them."""
    phase, y = view.phase, tank.y + PIVOT_HEIGHT + round(_altitude(view, tank, tick))
    if not tank.alive:
        return
    pivot = projection.point(tank.x, y)
    if not (isinstance(phase, phases.Blast) and explosions.hides(phase, tick, tank.x, y)):
        tanks.draw_barrel(canvas, pivot, angle, tanks.seat_colour(tank.seat), projection.cell)
    if strength := tank.count(Item.SHIELD):
        canvas.circle(SHIELD, pivot, 8.5 * projection.cell, projection.cell * (0.5 if strength >= 300 else 0.25))
