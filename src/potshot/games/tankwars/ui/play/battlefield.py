"""The play screen: the field, the panel over it, and all the labels between."""

import sys
from collections.abc import Sequence

from potshot.games.tankwars.rules import phases
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.events import Event, Hurt
from potshot.games.tankwars.rules.scores import SURVIVAL_POINTS
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.ui.drawing.badges import plate
from potshot.games.tankwars.ui.drawing.field import FieldPicture
from potshot.games.tankwars.ui.drawing.projection import FIELD
from potshot.games.tankwars.ui.drawing.shots import shell_places
from potshot.games.tankwars.ui.drawing.tanks import seat_colour
from potshot.games.tankwars.ui.play import cards, labels, outline, panel
from potshot.games.tankwars.ui.play.aim import Aim
from potshot.games.tankwars.ui.play.aim_input import AimInput
from potshot.shell import hints, theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.hints import Hint
from potshot.shell.panel_cache import PanelCache
from potshot.shell.stage import Context

LOW_TANK = 12
"""A tank below this height would be hidden by the row of keys, which then moves to the top."""
HALF_SPEED_PALETTE = 25
"""The Palette Speed at which the background moves half as fast."""
_SETTLED = (phases.Opening, phases.Victory, phases.Status, phases.Shop, phases.Finished)


class Battlefield:
    def __init__(self, context: Context[View]) -> None:
        self._context = context
        self._picture = FieldPicture()
        self._damage_numbers = labels.DamageNumbers()
        self._panel_cache = PanelCache(most=1)
        self._seconds = 0.0

    @property
    def names(self) -> list[str]:
        return [player.name for player in self._context.session.players]

    @property
    def busy(self) -> bool:
        return self._picture.busy or self._damage_numbers.busy

    @property
    def keys_on_top(self) -> bool:
        return any(tank.on_field and tank.y < LOW_TANK for tank in self._context.session.view.tanks)

    def on_event(self, event: Event) -> None:
        self._picture.on_event(event, self._context.session.view)
        if isinstance(event, Hurt):
            self._damage_numbers.add(event)

    def forget(self) -> None:
        self._picture.forget()
        self._damage_numbers = labels.DamageNumbers()

    def update(self, seconds: float) -> None:
        options, reduced_motion = self._context.session.options, self._context.app.preferences["reduced_motion"]
        moves = options["palette_rotation"] and not reduced_motion
        self._picture.sky_speed = 1 / (1 + options["palette_speed"] / HALF_SPEED_PALETTE) if moves else 0.0
        self._picture.shakes = not reduced_motion
        self._picture.update(seconds)
        self._damage_numbers.update(seconds)
        self._seconds += 0 if reduced_motion else seconds

    def draw(self, canvas: Canvas, aim_input: AimInput | None) -> None:
        session = self._context.session
        view: View = session.view
        _fill_margins(canvas)
        aim = aim_input.aim if aim_input else self._others_aim(view)
        self._picture.draw(canvas, FIELD, view, session.previous, session.blend, angle=aim.angle)
        with canvas.clipped(FIELD.area):
            self._draw_labels(canvas, view, aim_input)
        pointer = self._context.app.devices.pointer if aim_input else None
        panel.draw_panel(canvas, self._panel_cache, view, self.names[view.turn], aim, pointer)
        if aim_input and not aim_input.repeating:
            canvas.announce(outline.aim_in_words(aim), panel.AREA)
        if "show_memory" in self._context.flags:
            area = Rect(FIELD.area.right - 206, FIELD.y + 44, 200, 24)
            plate(canvas, area)
            canvas.text(memory_use(), area.center, theme.SMALL, anchor="center")

    def _others_aim(self, view: View) -> Aim:
        aim = Aim.last(view, view.tanks[view.turn])
        if isinstance(view.phase, phases.Aiming) and (shot := self._context.session.preview(view.turn)):
            aim.point(shot.angle)
            aim.power, aim.weapon = shot.power, shot.weapon if shot.weapon in CATALOGUE.weapons else aim.weapon
        return aim

    def _draw_labels(self, canvas: Canvas, view: View, aim_input: AimInput | None) -> None:
        session, phase = self._context.session, view.phase
        if aim_input:
            labels.draw_aim(canvas, aim_input.tank, aim_input.aim.angle, aim_input.aim.power)
        elif isinstance(phase, phases.Aiming) and (shot := session.preview(view.turn)):
            labels.draw_aim(canvas, view.tanks[view.turn], shot.angle, shot.power)
        clickable = self._context.purpose != "replay"
        tanks = outline.tank_elements(view, self.names, targeting=bool(aim_input and aim_input.target))
        with canvas.describing_all(each for each in tanks if clickable or each.role != "button"):
            if self._context.app.preferences["name_tags"] and not isinstance(phase, phases.Opening):
                marked = view.turn if isinstance(phase, phases.Aiming) else None
                labels.draw_tags(canvas, view, self.names, marked, self._seconds)
            for shell, place in shell_places(view, session.previous, session.blend):
                labels.draw_shell_pointer(canvas, place, seat_colour(shell.owner))
        self._damage_numbers.draw(canvas, view, self.names)
        if aim_input and aim_input.target:
            labels.draw_crosshair(canvas, aim_input.target)
        if notice := self._notice(view, aim_input):
            labels.draw_notice(canvas, notice, FIELD.y + (140 if self._context.purpose == "challenge" else 62))
        if self._context.purpose != "challenge":
            self._draw_banner(canvas, view)

    def _notice(self, view: View, aim_input: AimInput | None) -> str:
        if aim_input and aim_input.target:
            return f"Choose a target: {self.names[aim_input.target.seat]}"
        if isinstance(view.phase, _SETTLED):
            return ""
        if view.mass_kill:
            return "Mass Kill: everyone dies when this turn is over"
        if view.stalled and self._context.session.in_charge and self._context.purpose == "play":
            return "Going nowhere? Mass Kill ends the round: Ctrl M, or from the pause menu"
        return ""

    def _draw_banner(self, canvas: Canvas, view: View) -> None:
        match view.phase:
            case phases.Opening():
                labels.draw_banner(canvas, f"Round {view.round} of {view.rounds}", outline.conditions(view))
            case phases.Victory(winner=None):
                labels.draw_banner(canvas, cards.outcome(view, self.names), "Nobody gets the survivor's prize")
            case phases.Victory(winner=int(winner)):
                prize = f"+{SURVIVAL_POINTS * len(view.tanks):,} for surviving"
                labels.draw_banner(canvas, cards.outcome(view, self.names), prize, seat_colour(winner))

    def draw_keys(self, canvas: Canvas, row: Sequence[Hint], y: float | None = None) -> None:
        app, low = self._context.app, self.keys_on_top
        width = hints.row_width(canvas, row, on_pad=app.on_pad)
        area = Rect(0, 0, width + 24, 32).move_to(center=(theme.WIDTH / 2, y or (FIELD.y + 21 if low else 699)))
        plate(canvas, area, radius=10)
        app.show_hints(canvas, row, area.center, "center")


def _fill_margins(canvas: Canvas) -> None:
    """All but the field, which is painted whole and is most of the window."""
    whole, field = canvas.bounds, FIELD.area
    canvas.fill(theme.BACKGROUND, (whole.x, whole.y, whole.width, field.y - whole.y))
    canvas.fill(theme.BACKGROUND, (whole.x, field.y, field.x - whole.x, field.height))
    canvas.fill(theme.BACKGROUND, (field.right, field.y, whole.right - field.right, field.height))
    canvas.fill(theme.BACKGROUND, (whole.x, field.bottom, whole.width, whole.bottom - field.bottom))


def memory_use() -> str:
    """The line that the MEM switch shows."""
    if sys.platform == "win32" or sys.platform == "emscripten":
        return f"Memory: {sys.getallocatedblocks():,} blocks"
    import resource

    bytes_a_unit = 1 if sys.platform == "darwin" else 1024
    return f"Memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_a_unit // 2**20} MB at most"
