"""The whole picture of a match: the field, the cards and the kill feed. Both consoles show it."""

from collections.abc import Callable

from msgspec.structs import replace

from potshot.core.rules import Over, Seat
from potshot.games.spacewar.rules.build_view import made_public
from potshot.games.spacewar.rules.events import Arrived, Event, Reincarnated, Restarted, RoundEnd
from potshot.games.spacewar.rules.view import ShipView, View
from potshot.games.spacewar.ui.areas import FULL, Areas
from potshot.games.spacewar.ui.drawing.drift_line import draw_drift_line
from potshot.games.spacewar.ui.drawing.field import Field, between_ticks, lag_of
from potshot.games.spacewar.ui.drawing.light import Palette
from potshot.games.spacewar.ui.drawing.objects import prepare_glows
from potshot.games.spacewar.ui.drawing.viewport import Viewport
from potshot.games.spacewar.ui.play import captions, columns, formula_panel
from potshot.games.spacewar.ui.play.cards import Card, draw_rows
from potshot.games.spacewar.ui.play.endings import Clips, Ending, SlowMotion
from potshot.games.spacewar.ui.play.kill_feed import KillFeed, closing_message, death_message, round_message
from potshot.games.spacewar.ui.play.local_ships import LocalShips, controlling_seats
from potshot.games.spacewar.ui.play.speed import GameSpeed
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.panel_cache import PanelCache
from potshot.shell.recording import Repeatable, recorded
from potshot.shell.stage import Context

_FRAMES_A_TICK = 3
_TAG_TICKS = 50
_TAG_FADE_TICKS = 15
_KEY_LABEL_FRAMES = 12
"""Each card's keys are looked up this often: it is slow, and they seldom change."""
_PANEL_PLACES, _PANELS_A_PLACE = 26, 6
"""Enough for five cards on both consoles, with their keys lit in every way."""


@recorded
def _fill_around(canvas: Canvas, hole: Rect) -> None:
    left, top, width, height = whole = canvas.bounds
    canvas.fill(theme.BACKGROUND, (left, top, hole.left - left, height))
    canvas.fill(theme.BACKGROUND, (hole.right, top, whole.right - hole.right, height))
    canvas.fill(theme.BACKGROUND, (left, top, width, hole.top - top))
    canvas.fill(theme.BACKGROUND, (left, hole.bottom, width, whole.bottom - hole.bottom))


class MatchScreen:
    def __init__(self, context: Context[View], game_speed: GameSpeed) -> None:
        self._context, self._session, self._game_speed = context, context.session, game_speed
        self.field, self.local_ships = Field(), LocalShips()
        self.panels = PanelCache(_PANEL_PLACES, _PANELS_A_PLACE)
        self._names = [player.name for player in self._session.players]
        self.kill_feed = KillFeed(self._names)
        self._appeared: dict[Seat, tuple[int, int]] = {}
        self._keys = [self._key_labels(seat) for seat in range(len(self._session.players))]
        self._frames, self._prepared = 0, False
        self._columns, self._tick = Repeatable(), 0
        self._since_tick = _FRAMES_A_TICK
        """In frames. The first runs the rules, the second draws the columns anew, and the third the trails."""
        self.areas = FULL
        self.choose_by_tap = False
        self.resuming = False
        """While true, every ship is named."""
        self.ending: Ending | None = None
        self._clips = Clips()

    def update(self, seconds: float) -> None:
        self.field.follow(self._session.view)
        self._clips.follow(self._session.view)
        if self.ending:
            self.ending.update(seconds)
            if self.ending.finished or self._session.view.phase == "play":
                self.ending = None
        self.kill_feed.update(seconds)
        if not self._context.app.preferences["reduced_motion"]:
            self.field.clock += seconds
        steps, self._tick = self._session.view.tick - self._tick, self._session.view.tick
        self._since_tick = 0 if steps == 1 else _FRAMES_A_TICK if steps else self._since_tick + 1
        self._columns.next_frame(seconds)
        self.field.trails.next_frame(seconds)
        self._frames += 1
        seat = self._frames % _KEY_LABEL_FRAMES
        if seat < len(self._keys):
            self._keys[seat] = self._key_labels(seat)

    def lay_out(self, areas: Areas) -> None:
        self.areas = areas
        self._keys = [self._key_labels(seat) for seat in range(len(self._names))]

    def clear(self) -> None:
        self.field.clear()
        self.kill_feed.clear()
        self._appeared.clear()
        self.ending, self._clips = None, Clips()

    def on_event(self, event: Event) -> None:
        view = self._session.view
        if isinstance(event, Restarted):
            self.clear()
        if isinstance(event, RoundEnd) and self._context.purpose != "challenge":
            self._show_ending(event, view)
        self._clips.on_event(event, view)
        self.field.on_event(event, view)
        self.kill_feed.on_event(event, view if self._alone else made_public(view))
        if isinstance(event, Arrived | Reincarnated):
            self._appeared[event.seat] = view.round, view.tick

    def _show_ending(self, end: RoundEnd, view: View) -> None:
        due, playing = self._session.due, self._context.purpose == "play"
        can_wait = playing and not self._session.networked and not view.variant.first_to
        if isinstance(due, Over):
            if playing and (clip := self._clips.deciding(due.winners)):
                self.ending = SlowMotion(clip, death_message(clip.death, self._names))
        elif self._clips.recent and (can_wait or view.phase == "countdown"):  # "OPT!" has no time to spare
            text, winner = round_message(end, self._names), next(iter(end.winners), None)
            self.ending = Ending(self.field, self._clips.recent[-1], text, winner, stops_play=can_wait)
            self.field = Field()

    @property
    def _alone(self) -> bool:
        """A lone player sees their own secrets, until someone joins in by taking over a drone."""
        view = self._session.view
        return all(seat == view.seat or view.ships[seat].drone for seat in self._session.seats)

    @property
    def palette(self) -> Palette:
        return Palette(self._context.app.preferences["ship_colours"] == "tinted")

    def draw(self, canvas: Canvas) -> None:
        self._draw(canvas, self.areas, (lambda view: view) if self._alone else made_public, self._columns)

    def draw_public(self, canvas: Canvas) -> None:
        self._draw(canvas, FULL, made_public, Repeatable())  # never the player's own columns, which may show secrets

    def _draw(self, canvas: Canvas, areas: Areas, censor: Callable[[View], View], sides: Repeatable) -> None:
        palette, field, view = self.palette, areas.field, censor(self._session.view)
        _fill_around(canvas, field)
        busy = self._since_tick in (0, 2)
        sides.draw(canvas, lambda: self._draw_columns(canvas, areas, view, palette), busy=busy)
        viewport = Viewport(canvas, field, palette)
        if not self._prepared:
            self._prepared = True
            prepare_glows(viewport, view.parameters.sun_radius)
        with canvas.clipped(field):
            if self.ending:
                self.ending.draw(viewport, censor)
            else:
                self.field.draw(viewport, view, self._session.blend, self.local_ships.poses, busy=self._since_tick < 2)
                self._draw_drift_lines(viewport, view)
                self._draw_captions(viewport, view)
        canvas.box(field.inflate(2, 2), None, theme.RAISED, radius=2)

    def _draw_columns(self, canvas: Canvas, areas: Areas, view: View, palette: Palette) -> None:
        in_challenge = self._context.purpose == "challenge"
        cards = [self._card(ship, view) for ship in view.ships]
        if in_challenge and not areas.full:
            draw_rows(canvas, areas.heading, cards[:1], view, palette, self.panels)
        else:
            columns.draw_ships(canvas, areas, view, cards, palette, self.panels, in_challenge=in_challenge)
        if not in_challenge:  # a challenge's brief takes this column
            columns.draw_round(
                canvas, areas.heading, self.ending.view if self.ending and view.phase != "over" else view
            )
            if areas.full or not self._session.notice():
                columns.draw_kill_feed(canvas, areas.kill_feed, view, self.kill_feed, palette, self.panels)

    def _draw_drift_lines(self, viewport: Viewport, view: View) -> None:
        if self._context.app.preferences["drift_line"]:
            for ship in view.ships:
                if ship.seat in self._session.seats and ship.status == "flying" and not ship.drone:
                    draw_drift_line(viewport, ship, view.parameters)

    def _draw_captions(self, viewport: Viewport, view: View) -> None:
        speed = self._game_speed.speed
        if view.parameters.galaxy_score:
            captions.draw_galaxy_score(viewport, view)
        if view.phase == "options":
            by_tap = self.choose_by_tap and viewport.canvas.layout.touch
            by_phone = any(map(self._context.controls.has_phone, self._session.seats))
            formula_panel.draw_options(viewport, view, waiting=not speed, by_tap=by_tap, by_phone=by_phone)
            return
        taken = []
        ready = "Press any button" if viewport.canvas.layout.touch else "Press any of your controls"
        ready += "\nwhen you are ready."
        if not speed:
            taken.append(captions.draw_message(viewport, ready))
        elif view.phase == "countdown":
            taken.append(captions.draw_countdown(viewport, view))
            viewport.canvas.announce(f"Round {view.round} is about to start.", taken[-1])
            taken.append(captions.draw_message(viewport, self._advice(view)))
        elif view.phase == "play":
            closing = "" if self._context.purpose == "challenge" else closing_message(view, self._names)
            captions.draw_banner(viewport, closing or self.kill_feed.fin_warning(view))
        if speed > 1:
            captions.draw_speed(viewport, speed)
        if self._context.app.preferences["name_tags"]:
            captions.draw_name_tags(viewport, self._tags(view), taken)

    def _advice(self, view: View) -> str:
        opening = view.round == 1 and self._context.purpose == "play" and self._session.seats
        falling = view.parameters.gravity > 0
        return "You will fall!\nTurn side-on to the sun, and thrust." if opening and falling else ""

    def _tags(self, view: View) -> dict[Seat, tuple[ShipView, str, float]]:
        """Each ship is named as the round starts, and whenever it comes back."""
        tags, lag = {}, lag_of(view, self._session.blend)
        for ship in view.ships:
            in_round, tick = self._appeared.get(ship.seat, (0, 0))
            age = view.tick - lag - (tick if in_round == view.round and tick <= view.tick else 0)
            age *= not self.resuming
            if ship.status == "flying" and age < _TAG_TICKS:
                name = "You" if ship.seat == view.seat else self._names[ship.seat]
                tags[ship.seat] = between_ticks(ship, lag), name, min(1.0, (_TAG_TICKS - age) / _TAG_FADE_TICKS)
        return tags

    def _key_labels(self, seat: Seat) -> dict[str, str]:
        controls = self._context.controls
        flown_here = any(map(controls.sources, controlling_seats(self._context, seat)))
        shown = flown_here and not controls.on_touch_screen
        labels = controls.labels(seat) if shown else {}
        if labels and controls.has_phone(seat):  # a phone labels these two buttons itself
            labels |= {"both": "", "all": ""}
        return labels

    def _card(self, ship: ShipView, view: View) -> Card:
        seat = ship.seat
        pose = self.local_ships.poses.get(seat, ship)
        if self.ending and view.phase != "over":  # the next round's ships are not on the field yet
            pose = replace(self.ending.view.ships[seat], score=ship.score)
        return Card(pose, self._names[seat], self._keys[seat], seat == view.seat)
