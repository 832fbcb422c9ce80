"""The field as a view shows it: built on a layer of one pixel a cell, enlarged, and finished with smooth lines."""

from functools import cache

from potshot.games.tankwars.rules import phases
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.deaths import FADE_TICKS, SHUDDER_TICKS, SPARKLING
from potshot.games.tankwars.rules.events import Event
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.tank import PIVOT_HEIGHT, Tank, trail_points
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.ui.drawing import earth, explosions, shots, sky, tanks
from potshot.games.tankwars.ui.drawing.effects import EffectPainter
from potshot.games.tankwars.ui.drawing.embers import Embers
from potshot.games.tankwars.ui.drawing.nukes import Nukes
from potshot.games.tankwars.ui.drawing.particles import CINDER, SPARK, Particles
from potshot.games.tankwars.ui.drawing.pixels import SIZE, line_pixels, pixel_of
from potshot.games.tankwars.ui.drawing.projection import Projection
from potshot.games.tankwars.ui.drawing.refreshing import RefreshSchedule
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.image import Image
from potshot.shell.recording import RepeatLimit, recorded
from potshot.shell.theme import Colour

HILLS_TICKS = 16
"""The opening draws the hills in this many ticks, and drops the tanks in the rest."""
REFRESH_SECONDS = {"sky": sky.CYCLE_SECONDS / sky.CYCLE_STEPS, "embers": 1 / 40, "glow": 1 / 16}
FLAME = (255, 160, 50)
SHIELD = (130, 220, 255)
SHELL_GLOW = (200, 170, 110)


def phase_tick(view: View, blend: float) -> float:
    """How long the phase has run, at the moment being drawn."""
    return max(0.0, float(getattr(view.phase, "tick", 0)) + blend - 1)


def _altitude(view: View, tank: Tank, tick: float) -> float:
    """How far above its place a tank is, as it drops in."""
    if not isinstance(view.phase, phases.Opening):
        return 0.0
    share = max(0.0, min(1.0, (tick - HILLS_TICKS - 10 * tank.x / WIDTH) / 16))
    return (HEIGHT + 4 - tank.y) * (1 - share * share)


def _shot_is_travelling(view: View) -> bool:
    """A shell, or a beam or the like, whether or not it can be seen."""
    landed = view.flight_ticks is None and any(effect.visible for effect in view.effects)
    return isinstance(view.phase, phases.Firing) and not landed


def _shown_cells(view: View) -> bytes:
    drop = view.phase.drop if isinstance(view.phase, phases.Crumble) else 0
    return earth.crumbled(view.terrain.cells, drop) if drop else view.terrain.cells


def _burning(view: View) -> set[str]:
    """The `burns` of whatever may remove earth in the next tick."""
    if isinstance(view.phase, phases.Dying):
        return {"rim"}
    if isinstance(view.phase, phases.Firing) and not view.effects and view.flight_ticks is None:
        return {"all"}  # an unseen beam
    return {effect.burns for effect in view.effects if effect.burns}


class FieldPicture:
    def __init__(self) -> None:
        self.sky_speed = 1.0
        """0 stops the background."""
        self.shakes = True
        self.heavy_frame = False
        """Whether the frame that it last drew had also to run the rules for a great many shells or blasts."""
        self._seconds = self._sky_seconds = self._shown_sky_seconds = 0.0
        self._layer, self._shaken_layer = Image.blank(SIZE), Image.blank(SIZE)
        self.forget()

    def forget(self) -> None:
        """Drop the effects of earlier views."""
        self._particles, self._embers = Particles(), Embers()
        self._nukes, self._schedule = Nukes(), RefreshSchedule(REFRESH_SECONDS)
        self._last_seen: View | None = None
        self.first_ground = 0, b""
        """A round, and its cells as they were first seen. Grass grows only where it did then."""
        self._offered: View | None = None
        self._previous: View | None = None
        self._cached_earth: earth.Ground | None = None
        self._shown_layer, self._layer_limit = (self._layer, (0, 0)), RepeatLimit()

    @property
    def busy(self) -> bool:
        return self._particles.busy or self._nukes.busy or self._embers.glowing

    def on_event(self, event: Event, view: View) -> None:
        self._particles.on_event(event, view)
        self._nukes.on_event(event)

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._sky_seconds += seconds * self.sky_speed
        self._particles.update(seconds)
        self._nukes.update(seconds)
        self._embers.cool(seconds)
        self._schedule.update(seconds)
        self._layer_limit.next_frame(seconds)

    def follow(self, view: View) -> None:
        """Earth that has been burnt away since the last view starts to glow."""
        if self.first_ground[0] != view.round or isinstance(view.phase, phases.Opening):
            self.first_ground = view.round, view.terrain.cells
        before = self._last_seen or view
        burning = _burning(before)
        if burning and before.terrain.cells != view.terrain.cells:
            self._embers.heat(before.terrain.cells, view.terrain.cells, rim_only=burning == {"rim"})
        starts_crumbling = isinstance(view.phase, phases.Crumble) and not isinstance(before.phase, phases.Crumble)
        if starts_crumbling and "lasting" not in burning:
            self._embers = Embers()  # a hot rim must not hang where the earth has fallen from
        self._last_seen = view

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
        if trail_of is None and not _shot_is_travelling(view):
            trail_of = view.turn
        tick = phase_tick(view, blend)
        shells, effects = shots.shell_places(view, previous or view, blend), EffectPainter(view.effects, blend)
        for item, spec in CATALOGUE.defences.items():
            for tank in view.tanks:
                if spec.draw and tank.alive and tank.count(item):
                    spec.draw(effects, tank)
        for _, (x, y) in shells if len(shells) <= shots.MANY_SHELLS else ():
            if -10 < x < WIDTH + 10 and y < HEIGHT + 10:
                effects.glow(SHELL_GLOW, x, y, 6)
        _shown_cells(view)  # made now, while the ground that is shown is still the previous view's
        ticked, self._previous = previous is not self._previous, previous
        self.heavy_frame = ticked and (effects.crowded or len(shells) > shots.MANY_SHELLS)
        # A frame that has just run the rules has enough to do. A heavy one shows the last frame's layer, and any
        # other the ground of the tick before.
        lags = ticked and blend < 0.75 and not effects.crowded
        earlier = previous if lags and previous and previous.round == view.round else None
        ground, changed = self._ground(earlier or view, crowded=effects.crowded)
        with canvas.clipped(projection.area):
            if not self._layer_limit.repeats(canvas, busy=self.heavy_frame):
                self._shown_layer = self._draw_layer(canvas, view, ground, tick, effects, trail_of, busy=changed)
            image, (across, down) = self._shown_layer
            canvas.image(image, projection.area, part=projection.pixels)
            cell = projection.cell
            shaken = projection._replace(x=projection.x + across * cell, y=projection.y + down * cell)
            if trail_of is not None and (last := view.tanks[trail_of].last_shot):
                _draw_bright_trail(canvas, projection, trail_of, last.trail)
            _draw_barrels_and_shields(canvas, shaken, view, tick, angle, effects)
            shots.draw_shells(canvas, projection, shells, crowded=effects.crowded)
            effects.draw_lines(canvas, projection)
            if self.shakes:
                self._nukes.draw_waves(canvas, projection)

    def _draw_layer(
        self,
        canvas: Canvas,
        view: View,
        ground: earth.Ground,
        tick: float,
        effects: EffectPainter,
        trail_of: int | None,
        *,
        busy: bool,
    ) -> tuple[Image, tuple[int, int]]:
        """Returns its image, and how far that is shaken."""
        shown = () if effects.crowded else REFRESH_SECONDS if self._embers.glowing else ("sky",)
        fresh = self._schedule.take(shown, busy=busy or self.heavy_frame)
        if "sky" in fresh:
            self._shown_sky_seconds = self._sky_seconds
        image, shake = self._layer, self._particles.shake(self._nukes.rumble) if self.shakes else (0, 0)
        self._draw_scenery(layer := canvas.on(image), view, ground, tick, trail_of)
        if any(shake):
            image, layer = self._shaken_layer, canvas.on(self._shaken_layer)
            layer.image(self._layer, layer.bounds)  # so that the edges are not left bare
            layer.image(self._layer, layer.bounds.move(*shake))
        if not effects.crowded:
            self._embers.draw(layer, new_embers="embers" in fresh, new_glow="glow" in fresh)
        self._draw_action(layer, view, tick, effects, shake)
        return image, shake

    def _draw_scenery(self, layer: Canvas, view: View, ground: earth.Ground, tick: float, trail_of: int | None) -> None:
        phase = view.phase
        sky.draw_sky(layer, view.background, self._shown_sky_seconds)
        if self.sky_speed:
            sky.draw_wind(layer, view.wind, self._seconds)
        trails = [(tank.seat, tank.last_shot.trail) for tank in view.tanks if tank.last_shot and tank.alive]
        if view.together and isinstance(phase, phases.Firing):
            trails = []  # each shell that lands would make their picture anew
        if trails := [(seat, trail) for seat, trail in trails if trail and seat != trail_of]:
            layer.image(shots.old_trails(tuple(trails)), layer.bounds)
        drawn = int(WIDTH * min(1.0, tick / HILLS_TICKS)) if isinstance(phase, phases.Opening) else WIDTH
        self._nukes.draw_clouds(layer, moving=self.shakes)
        ground.draw(layer, drawn)

    def _draw_action(
        self, layer: Canvas, view: View, tick: float, effects: EffectPainter, shake: tuple[int, int]
    ) -> None:
        """Only the tanks shake with the scenery. Embers and a fireball's bright rings would flicker if they did."""
        _draw_hulls(layer, view, tick, shake)
        effects.draw_pixels(layer)
        if isinstance(view.phase, phases.Dying):
            _draw_wreckage(layer, view.phase)
        self._particles.draw(layer)

    def _ground(self, view: View, *, crowded: bool) -> tuple[earth.Ground, bool]:
        """The ground to show, and whether it changed. While many fireballs hide it, one strip changes a tick."""
        is_new, self._offered, ground = view is not self._offered, view, self._cached_earth
        if crowded:
            self._last_seen = view
        self.follow(view)
        cells, first_cells = _shown_cells(view), self.first_ground[1]
        if ground is None or (ground.background, ground.first_cells) != (view.background, first_cells):
            self._cached_earth = earth.Ground(cells, view.background, first_cells)
            return self._cached_earth, True
        if crowded:
            return ground, is_new and ground.follow(cells, most=1)
        return ground, ground.follow(cells)


@recorded
def _draw_bright_trail(canvas: Canvas, projection: Projection, seat: int, trail: bytes) -> None:
    shots.draw_path(canvas, projection, trail_points(trail), shots.trail_colour(seat), projection.cell / 3)


@cache
def _burnt_out(seat: int) -> Colour:
    return theme.mix(tanks.seat_colour(seat), tanks.CHARRED, 0.75)


def _draw_hulls(layer: Canvas, view: View, tick: float, shake: tuple[int, int]) -> None:
    steady = not isinstance(view.phase, phases.Opening)
    dying = view.phase.seat if isinstance(view.phase, phases.Dying) else None
    standing = []
    for tank in view.tanks:
        if steady and tank.on_field and tank.seat != dying:
            standing.append((tank.seat, tank.x, tank.y, tank.alive))
        else:
            _draw_hull(layer, view, tank, tick, shake)
    for tank in () if steady else view.tanks:
        layer.prepare(tanks.hull(_burnt_out(tank.seat)))  # or a volley would make several in one frame
    _draw_standing_hulls(layer, tuple(standing), shake)


@recorded
def _draw_standing_hulls(layer: Canvas, hulls: tuple[tuple[int, int, int, bool], ...], shake: tuple[int, int]) -> None:
    for seat, x, y, alive in hulls:
        colour = tanks.seat_colour(seat) if alive else _burnt_out(seat)
        tanks.draw_hull(layer, pixel_of(x + shake[0], y - shake[1]), colour)


def _draw_hull(layer: Canvas, view: View, tank: Tank, tick: float, shake: tuple[int, int]) -> None:
    phase, colour = view.phase, tanks.seat_colour(tank.seat)
    x, y = tank.x + shake[0], tank.y - shake[1]
    dying = isinstance(phase, phases.Dying) and phase.seat == tank.seat
    if tank.on_field and dying:
        heat = round(4 * tick / SHUDDER_TICKS) / 4
        tanks.draw_hull(layer, pixel_of(x + int(tick) % 2, y), theme.mix(tanks.CHARRED, SPARK, heat))
    elif tank.on_field:
        colour = colour if tank.alive else _burnt_out(tank.seat)
        tanks.draw_hull(layer, pixel_of(x, y + _altitude(view, tank, tick)), colour)
    elif dying and isinstance(phase, phases.Dying) and phase.manner == phases.Death.FADE:
        gone = max(0.0, min(1.0, (tick - SHUDDER_TICKS) / (FADE_TICKS - SHUDDER_TICKS)))
        tanks.draw_hull(layer, pixel_of(x, y + 9 * gone), SPARK, round(255 * (1 - gone)))
    elif not tank.alive:
        ground = (view.terrain.columns()[tank.x] & (1 << tank.y) - 1).bit_length()
        tanks.draw_wreck(layer, pixel_of(x, ground - shake[1]), colour)


def _draw_wreckage(layer: Canvas, dying: phases.Dying) -> None:
    sparks = dying.manner in SPARKLING
    colour = theme.mix(tanks.seat_colour(dying.seat), tanks.WHITE, 0.4)
    places, tails, heads = [], [], []
    for number, particle in enumerate(dying.particles):
        x, y, vx, vy = (part / phases.PARTICLE_STEPS for part in (particle.x, particle.y, particle.vx, particle.vy))
        left, top = pixel_of(x, y)
        places.append((x, y))
        tails += line_pixels(pixel_of(x - 1.5 * vx, y - 1.5 * vy), (left, top), FLAME if sparks else CINDER)
        if sparks:
            heads.append((left, top, SPARK if number % 2 else colour))
        else:
            heads += [(left + across, top + down, colour) for across in (0, 1) for down in (0, 1)]
    layer.plot(tails)
    explosions.draw_glows(layer, places, 4 if sparks else 5, (170, 110, 50) if sparks else (220, 130, 60))
    layer.plot(heads)


def _draw_barrels_and_shields(
    canvas: Canvas, projection: Projection, view: View, tick: float, angle: int | None, effects: EffectPainter
) -> None:
    """A fireball hides a barrel."""
    barrels, dropping = [], isinstance(view.phase, phases.Opening)
    for tank in view.tanks:
        if tank.alive:
            y = tank.y + PIVOT_HEIGHT + (round(_altitude(view, tank, tick)) if dropping else 0)
            if not effects.hides(tank.x, y):
                barrels.append(
                    (tank.seat, tank.x, y, angle if tank.seat == view.turn and angle is not None else tank.angle)
                )
            if strength := tank.count(Item.SHIELD):
                width = projection.cell * (0.5 if strength >= 300 else 0.25)
                canvas.circle(SHIELD, projection.point(tank.x, y), 8.5 * projection.cell, width)
    _draw_barrels(canvas, projection, tuple(barrels))


@recorded
def _draw_barrels(canvas: Canvas, projection: Projection, barrels: tuple[tuple[int, int, int, int], ...]) -> None:
    for seat, x, y, angle in barrels:
        tanks.draw_barrel(canvas, projection.point(x, y), angle, tanks.seat_colour(seat), projection.cell)
