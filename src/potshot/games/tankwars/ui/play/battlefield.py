"""The play screen: the field, the panel over it, and all the labels between."""

import sys
from collections.abc import Collection, Sequence

from potshot.games.tankwars.rules import phases
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.events import Event, Hurt
from potshot.games.tankwars.rules.scores import SURVIVAL_POINTS
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.ui.drawing.badges import PURPLE, plate
from potshot.games.tankwars.ui.drawing.field import FieldPicture
from potshot.games.tankwars.ui.drawing.shots import shell_places
from potshot.games.tankwars.ui.drawing.tanks import seat_colour
from potshot.games.tankwars.ui.play import button_panel, cards, labels, outline, panel
from potshot.games.tankwars.ui.play.aim import Aim
from potshot.games.tankwars.ui.play.aim_input import AimInput
from potshot.games.tankwars.ui.play.areas import Areas
from potshot.shell import hints, theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.hints import Hint
from potshot.shell.panel_cache import PanelCache
from potshot.shell.recording import recorded
from potshot.shell.stage import Context

LOW_TANK = 12
"""A tank below this height would be hidden by the row of keys, which then moves to the top."""
HALF_SPEED_PALETTE = 25
"""The Palette Speed at which the background moves half as fast."""
_SETTLED = (phases.Opening, phases.Victory, phases.Status, phases.Shop, phases.Finished)


class Battlefield:
    def __init__(self, context: Context[View]) -> None:
        self._context = context
        self.areas = Areas()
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

    def draw(self, canvas: Canvas, aim_input: AimInput | None, pressed: Collection[str] = ()) -> None:
        """`pressed` are the controls whose buttons have a finger on them."""
        session, field = self._context.session, self.areas.field
        view: View = session.view
        _fill_margins(canvas, field.area)
        aim = aim_input.aim if aim_input else self._others_aim(view)
        self._picture.draw(canvas, field, view, session.previous, session.blend, angle=aim.angle)
        with canvas.clipped(field.area):
            self._draw_labels(canvas, view, aim_input)
        if self.areas.gauges:
            self._draw_button_panel(canvas, view, aim, aim_input, pressed)
        else:
            pointer = self._context.app.devices.pointer if aim_input else None
            panel.draw_panel(canvas, self._panel_cache, view, self.names[view.turn], aim, pointer)
        if aim_input and not aim_input.repeating:
            canvas.announce(outline.aim_in_words(aim), self.areas.gauges.get("name", panel.AREA))
        if "show_memory" in self._context.flags:
            area = Rect(field.area.right - 206, field.y + 44, 200, 24)
            plate(canvas, area)
            canvas.text(memory_use(), area.center, theme.SMALL, anchor="center")

    def _others_aim(self, view: View) -> Aim:
        aim = Aim.last(view, view.tanks[view.turn])
        if isinstance(view.phase, phases.Aiming) and (shot := self._context.session.preview(view.turn)):
            aim.point(shot.angle)
            aim.power, aim.weapon = shot.power, shot.weapon if shot.weapon in CATALOGUE.weapons else aim.weapon
        return aim

    def _draw_button_panel(
        self, canvas: Canvas, view: View, aim: Aim, aim_input: AimInput | None, pressed: Collection[str]
    ) -> None:
        areas, context = self.areas, self._context
        button_panel.draw_gauges(canvas, areas, view, self.names[view.turn], aim)
        if view.rebound:
            canvas.box(areas.field.area, None, PURPLE, radius=0, edge_width=3)
        if areas.buttons:
            button_panel.draw_buttons(canvas, areas, aim_input, pressed, may_hurry=context.session.in_charge)
        if context.purpose != "challenge":  # whose brief is there
            roster, rest = areas.roster_and_rest(len(view.tanks))
            if roster:
                button_panel.draw_roster(canvas, roster, view, self.names)
            if aim_input:
                button_panel.draw_drag_pad(canvas, rest, aim_input)

    def _draw_labels(self, canvas: Canvas, view: View, aim_input: AimInput | None) -> None:
        session, phase, field = self._context.session, view.phase, self.areas.field
        if aim_input:
            labels.draw_aim(canvas, field, aim_input.tank, aim_input.aim.angle, aim_input.aim.power)
        elif isinstance(phase, phases.Aiming) and (shot := session.preview(view.turn)):
            labels.draw_aim(canvas, field, view.tanks[view.turn], shot.angle, shot.power)
        clickable = self._context.purpose != "replay" and not self.areas.gauges  # small tanks stand too close
        tanks = outline.tank_elements(
            field, view, self.names, targeting=bool(aim_input and aim_input.target), clickable=clickable
        )
        with canvas.describing_all(tanks):
            if self._context.app.preferences["name_tags"] and not isinstance(phase, phases.Opening):
                marked = view.turn if isinstance(phase, phases.Aiming) else None
                labels.draw_tags(canvas, field, view, self.names, marked, self._seconds)
            for shell, place in shell_places(view, session.previous, session.blend):
                labels.draw_shell_pointer(canvas, field, place, seat_colour(shell.owner))
        self._damage_numbers.draw(canvas, field, view, self.names)
        if aim_input and aim_input.target:
            labels.draw_crosshair(canvas, field, aim_input.target)
        if notice := self._notice(view, aim_input):
            covered = not self.areas.spare  # by what hangs from the stage's notice area
            briefed, tagged = covered and self._context.purpose == "challenge", covered and session.networked
            labels.draw_notice(
                canvas, field, notice, field.y + (140 if briefed else 28 if self.areas.gauges and not tagged else 62)
            )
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
            app = self._context.app
            key = "" if app.layout.touch or app.on_pad else "Ctrl M, or "
            return f"Going nowhere? Mass Kill ends the round: {key}from the pause menu"
        first_shot = aim_input and view.round == 1 and not (aim_input.tank.last_shot or aim_input.dragged)
        if first_shot and self.areas.buttons and not self.areas.spare and self._context.purpose == "play":
            return "Drag anywhere on the field to aim"
        return ""

    def _draw_banner(self, canvas: Canvas, view: View) -> None:
        field = self.areas.field
        match view.phase:
            case phases.Opening():
                labels.draw_banner(canvas, field, f"Round {view.round} of {view.rounds}", outline.conditions(view))
            case phases.Victory(winner=None):
                labels.draw_banner(canvas, field, cards.outcome(view, self.names), "Nobody gets the survivor's prize")
            case phases.Victory(winner=int(winner)):
                prize = f"+{SURVIVAL_POINTS * len(view.tanks):,} for surviving"
                labels.draw_banner(canvas, field, cards.outcome(view, self.names), prize, seat_colour(winner))

    def draw_keys(self, canvas: Canvas, row: Sequence[Hint], y: float | None = None) -> None:
        app, low, field = self._context.app, self.keys_on_top, self.areas.field
        width = hints.row_width(canvas, row, on_pad=app.on_pad)
        area = Rect(0, 0, width + 24, 32).move_to(center=(theme.WIDTH / 2, y or (field.y + 21 if low else 699)))
        plate(canvas, area, radius=10)
        app.show_hints(canvas, row, area.center, "center")


@recorded
def _fill_margins(canvas: Canvas, field: Rect) -> None:
    """All but the field, which is painted whole and is most of the window."""
    whole = canvas.bounds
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
