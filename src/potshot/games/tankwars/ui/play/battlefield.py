"""The play screen: the field, the panel over it, and all the labels between."""

import sys
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from potshot.games.tankwars.rules import phases
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.events import Event, Hurt
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.ui.areas import Areas
from potshot.games.tankwars.ui.drawing import walls
from potshot.games.tankwars.ui.drawing.badges import plate
from potshot.games.tankwars.ui.drawing.field import FieldPicture
from potshot.games.tankwars.ui.drawing.shots import shell_places
from potshot.games.tankwars.ui.drawing.tanks import seat_colour
from potshot.games.tankwars.ui.play import button_panel, cards, labels, notices, outline, panel
from potshot.games.tankwars.ui.play.aim import Aim, elevation
from potshot.games.tankwars.ui.play.aim_input import AimInput
from potshot.games.tankwars.ui.play.damage_numbers import DamageNumbers
from potshot.games.tankwars.ui.play.kill_feed import KillFeed
from potshot.games.tankwars.ui.play.saved_state import SavedGround
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.hints import Hint
from potshot.shell.outline import Element
from potshot.shell.panel_cache import PanelCache
from potshot.shell.recording import Repeatable, recorded
from potshot.shell.stage import Context

LOW_TANK = 12
"""A tank below this height would be hidden by the row of keys, which then moves to the top."""
HALF_SPEED_PALETTE = 25
"""The Palette Speed at which the background moves half as fast."""
KEYS_ROOM = 36
"""What the row of keys takes of the top of the field, when it is there."""
ROOM_FOR_WORDS = 146


class Battlefield:
    def __init__(self, context: Context[View], ground: SavedGround | None) -> None:
        self._context = context
        self.areas = Areas()
        self._picture = FieldPicture()
        if ground:
            self._picture.first_ground = ground.round, ground.cells
        self._damage_numbers = DamageNumbers()
        self._panel_cache, self._marks, self._words = PanelCache(), Repeatable(), Repeatable()
        self._was_heavy = False
        self.kill_feed = KillFeed(context.session)
        self._volley_panel: tuple[View, Aim] | None = None
        self._seconds = 0.0

    @property
    def names(self) -> list[str]:
        return [player.name for player in self._context.session.players]

    @property
    def busy(self) -> bool:
        return self._picture.busy or self._damage_numbers.busy or self.kill_feed.busy

    @property
    def keys_on_top(self) -> bool:
        return any(tank.on_field and tank.y < LOW_TANK for tank in self._context.session.view.tanks)

    def on_event(self, event: Event) -> None:
        self._picture.on_event(event, self._context.session.view)
        self.kill_feed.on_event(event)
        if isinstance(event, Hurt):
            self._damage_numbers.add(event)

    def saved_ground(self) -> SavedGround | None:
        """The ground that the round began with, once it has been changed."""
        (number, cells), view = self._picture.first_ground, self._context.session.view
        return SavedGround.of(number, cells) if number == view.round and cells != view.terrain.cells else None

    def jumped(self) -> None:
        """Drop the effects of earlier views, and find the ground that this round began with."""
        session, first_ground = self._context.session, self._picture.first_ground
        number = session.view.round
        if first_ground[0] != number:
            first_ground = number, session.first_view_where(lambda view: view.round >= number).terrain.cells
        self._picture.forget()
        self._picture.first_ground = first_ground
        self._volley_panel, self._marks, self._words = None, Repeatable(), Repeatable()
        self.kill_feed = KillFeed(self._context.session)
        self._damage_numbers = DamageNumbers()

    def update(self, seconds: float) -> None:
        options, reduced_motion = self._context.session.options, self._context.app.preferences["reduced_motion"]
        moves = options["palette_rotation"] and not reduced_motion
        self._picture.sky_speed = 1 / (1 + options["palette_speed"] / HALF_SPEED_PALETTE) if moves else 0.0
        self._picture.shakes = not reduced_motion
        self._picture.update(seconds)
        self._marks.next_frame(seconds)
        self._words.next_frame(seconds)
        self._damage_numbers.update(seconds)
        self.kill_feed.update(seconds)
        self._seconds += 0 if reduced_motion else seconds

    def draw(self, canvas: Canvas, aiming: Sequence[AimInput], pressed: Collection[str] = ()) -> None:
        """The first of `aiming` has the panel. `pressed` are the controls whose buttons have a finger on them."""
        session, field = self._context.session, self.areas.field
        aim_input, view = aiming[0] if aiming else None, self._as_aimed(aiming)
        _fill_margins(canvas, field.area)
        aim = aim_input.aim if aim_input else self._others_aim(view)
        if not self.areas.gauges:
            self._draw_panel(canvas, view, aim, aiming=bool(aim_input))
        self._picture.draw(canvas, field, view, session.previous, session.blend, angle=aim.angle)
        self._draw_walls(canvas, view)
        heavy = self._picture.heavy_frame
        with canvas.clipped(field.area):  # in a volley, these two take turns
            self._marks.draw(canvas, lambda: self._draw_marks(canvas, view, aiming), busy=self._was_heavy and not heavy)
            self._words.draw(canvas, lambda: self._draw_words(canvas, view, aiming), busy=heavy)
        self._was_heavy = heavy
        if self.areas.gauges:
            self._draw_button_panel(canvas, view, aim, aim_input, pressed)
            self._draw_words_below(canvas, view, aim_input)
        if aim_input and not aim_input.repeating:
            canvas.announce(outline.aim_in_words(aim), self.areas.gauges.get("name", panel.AREA))
        if "show_memory" in self._context.flags:
            area = Rect(field.area.right - 206, field.y + 44, 200, 24)
            plate(canvas, area)
            canvas.text(memory_use(), area.center, theme.SMALL, anchor="center")

    def _draw_panel(self, canvas: Canvas, view: View, aim: Aim, *, aiming: bool) -> None:
        if not (view.together and isinstance(view.phase, phases.Firing)):
            self._volley_panel = None
        else:  # it stays as it was at the launch, and is not painted again at every hit
            view, aim = self._volley_panel = self._volley_panel or (view, aim)
        pointer = self._context.app.devices.pointer if aiming else None
        panel.draw_panel(canvas, self._panel_cache, view, cards.with_teams(view, self.names)[view.turn], aim, pointer)

    def _as_aimed(self, aiming: Sequence[AimInput]) -> View:
        """The view with `turn` as the tank that the panel shows, and with this screen's drives and aims made."""
        view: View = self._context.session.view
        if aiming:
            tanks = list(view.tanks)
            for each in aiming:
                tanks[each.tank.seat] = replace(each.tank, angle=each.aim.angle)
            return replace(view, turn=aiming[0].tank.seat, tanks=tuple(tanks))
        if view.together and view.seat is not None:
            return replace(view, turn=view.seat)
        return view

    def _draw_walls(self, canvas: Canvas, view: View) -> None:
        field = self.areas.field
        walls.draw_walls(canvas, field.area, view.walls)
        if view.walls == "rebound" and not self.areas.gauges:  # the original's sign
            with canvas.describing_all(()):
                canvas.text("R", (field.x / 2 - 1, field.y + 20), theme.TITLE, walls.LOOKS["rebound"].colour, "center")

    def _others_aim(self, view: View) -> Aim:
        aim = Aim.last(view, view.tanks[view.turn])
        if isinstance(view.phase, phases.Aiming) and (shot := view.locked or self._context.session.preview(view.turn)):
            aim.point(shot.angle)
            aim.power, aim.weapon = (
                shot.power,
                shot.weapon if shot.weapon and shot.weapon in CATALOGUE.weapons else aim.weapon,
            )
        return aim

    def _draw_button_panel(
        self, canvas: Canvas, view: View, aim: Aim, aim_input: AimInput | None, pressed: Collection[str]
    ) -> None:
        areas, context = self.areas, self._context
        button_panel.draw_gauges(canvas, areas, view, cards.with_teams(view, self.names)[view.turn], aim)
        if areas.buttons:
            button_panel.draw_buttons(canvas, areas, aim_input, pressed, may_hurry=context.session.in_charge)
        if context.purpose != "challenge":  # whose brief is there
            roster, rest = areas.roster_and_rest(len(view.tanks))
            if roster:
                button_panel.draw_roster(canvas, roster, view, cards.with_teams(view, self.names))
            if aim_input:
                button_panel.draw_drag_pad(canvas, rest, aim_input)

    def _draw_marks(self, canvas: Canvas, view: View, aiming: Sequence[AimInput]) -> None:
        session, phase, field = self._context.session, view.phase, self.areas.field
        aim_input = aiming[0] if aiming else None
        for each in aiming:
            labels.draw_aim(canvas, field, each.tank, each.aim.angle, each.aim.power)
        if not aiming and isinstance(phase, phases.Aiming) and (shot := view.locked or session.preview(view.turn)):
            labels.draw_aim(canvas, field, view.tanks[view.turn], shot.angle, shot.power)
        clickable = self._context.purpose != "replay" and not self.areas.gauges  # small tanks stand too close
        tanks = outline.tank_elements(
            field, view, self.names, targeting=bool(aim_input and aim_input.target), clickable=clickable
        )
        with canvas.describing_all(tanks):
            if self._context.app.preferences["name_tags"] and not isinstance(phase, phases.Opening):
                marked = view.turn if view.turn in view.aiming else None
                labels.draw_tags(canvas, field, view, self.names, marked, self._seconds)
            if not isinstance(phase, phases.Opening):
                labels.draw_team_flags(canvas, field, view)
            shells = [(shell.owner, place) for shell, place in shell_places(view, session.previous, session.blend)]
            labels.draw_shell_pointers(canvas, field, shells)

    def _draw_words(self, canvas: Canvas, view: View, aiming: Sequence[AimInput]) -> None:
        field, aim_input = self.areas.field, aiming[0] if aiming else None
        for remark in self.kill_feed.remarks:
            labels.draw_remark(canvas, field, view.tanks[remark.seat], remark.words)
        for each in aiming:
            if each.target:
                labels.draw_crosshair(canvas, field, each.target)
            if each is not aim_input:  # the panel has room for one
                aim, (x, y) = each.aim, field.pivot(each.tank)
                words = "Driving" if aim.driving else f"{aim.power} at {elevation(aim.angle)}°"
                for row, line in enumerate((words, aim.weapon.label)):
                    labels.draw_label(
                        canvas, field, line, seat_colour(each.tank.seat), "midtop", (x, y + 22 + 25 * row)
                    )
        taken = [*self._draw_messages(canvas, view, aim_input), *self._draw_banner(canvas, view)]
        self._damage_numbers.draw(canvas, field, view, self.names, taken)

    def _draw_messages(self, canvas: Canvas, view: View, aim_input: AimInput | None) -> list[Rect]:
        """Draws the words across the top of the field, and returns the areas that they take."""
        context, field, feed = self._context, self.areas.field, self.kill_feed
        taken, top = [], field.y + 8
        if self.keys_on_top and not self.areas.gauges:
            taken, top = [field.area.move_to(height=KEYS_ROOM + 2)], top + KEYS_ROOM
        look, room_below = walls.LOOKS[view.walls], self._room_below(view)
        with canvas.describing_all(()):
            if view.walls != "open" and self.areas.gauges:
                labels.draw_corner_label(canvas, field, view, look.words, look.colour)
            elif view.walls != "open":
                taken.append(labels.draw_label(canvas, field, look.words, look.colour, "topleft", (field.x + 16, top)))
        for row, kill in enumerate(() if self.areas.gauges else feed.kills):
            corner = field.area.right - 16, top + 26 * row
            with canvas.describing(Element("status", kill.words, field.area)):
                taken.append(labels.draw_label(canvas, field, kill.words, seat_colour(kill.seat), "topright", corner))
        if not room_below and (notice := notices.notice(context, self.areas, feed, view, aim_input)):
            taken.append(labels.draw_notice(canvas, field, notice, self._notice_y))
        return taken

    @property
    def _notice_y(self) -> float:
        """Beneath a challenge's brief or a room's tag, where those hang over the field."""
        context, areas = self._context, self.areas
        if not areas.spare and context.purpose == "challenge":
            return areas.field.y + 140
        tagged = not areas.spare and context.session.networked
        return areas.field.y + (28 if areas.gauges and not tagged else 62)

    def _draw_banner(self, canvas: Canvas, view: View) -> list[Rect]:
        if self._context.purpose == "challenge":
            return []
        banner = notices.round_banner(view, self.names)
        if not banner and self.kill_feed.outs and not self._room_below(view):
            banner = notices.out_banner(self._context, self.kill_feed)
        return [labels.draw_banner(canvas, self.areas.field, *banner)] if banner else []

    def _room_below(self, view: View) -> Rect | None:
        """For words that would hide much of a small field. It lies under the tag that a room shows."""
        if not self.areas.spare or self._context.purpose == "challenge":
            return None
        rest = self.areas.roster_and_rest(len(view.tanks))[1]
        return rest if rest.height >= ROOM_FOR_WORDS else None

    def _draw_words_below(self, canvas: Canvas, view: View, aim_input: AimInput | None) -> None:
        if not (room := self._room_below(view)):
            return
        if banner := notices.out_banner(self._context, self.kill_feed):
            labels.draw_banner(canvas, self.areas.field, *banner, y=room.bottom - 56)
        elif notice := notices.notice(self._context, self.areas, self.kill_feed, view, aim_input):
            labels.draw_notice(canvas, self.areas.field, notice, room.bottom - 68)

    def draw_keys(self, canvas: Canvas, row: Sequence[Hint], y: float | None = None) -> None:
        app, low, field = self._context.app, self.keys_on_top, self.areas.field
        width = app.hints_width(canvas, row)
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
