"""A Tank Wars session on the screen: which part has the input, and which is drawn."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from potshot.core import codec
from potshot.core.errors import IllegalCommand
from potshot.core.phone_layout import PhoneLayout
from potshot.core.rules import Seat
from potshot.games.tankwars.rules import phases
from potshot.games.tankwars.rules.commands import Command, MassKill
from potshot.games.tankwars.rules.events import Event
from potshot.games.tankwars.rules.scores import ranked
from potshot.games.tankwars.rules.tank import Tank
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.ui import sounds
from potshot.games.tankwars.ui.areas import areas_for, needs_buttons
from potshot.games.tankwars.ui.drawing.badges import PAUSE_SIGN
from potshot.games.tankwars.ui.help import PARTY_PAGE, SHOP_PAGE
from potshot.games.tankwars.ui.phone import BETWEEN_ROUNDS, TANK, TANK_WITH_FUEL
from potshot.games.tankwars.ui.play import cards, compact_cards, speed
from potshot.games.tankwars.ui.play.aim_input import AimInput, key_hints, tank_at
from potshot.games.tankwars.ui.play.aiming_players import AimingPlayers
from potshot.games.tankwars.ui.play.battlefield import Battlefield
from potshot.games.tankwars.ui.play.saved_state import SavedBasket, SavedState
from potshot.games.tankwars.ui.play.touch_input import TouchInput
from potshot.games.tankwars.ui.shop.screen import ShopScreen
from potshot.shell import hints, theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.hints import Hint
from potshot.shell.inputs import (
    LEFT_BUTTON,
    Action,
    Click,
    Input,
    InputCooldown,
    Lift,
    Move,
    Press,
    Touch,
    Unfocused,
    Wheel,
    action_of,
)
from potshot.shell.layout import CONTROL, Layout, columns, rows
from potshot.shell.menu import Dialog, MenuItem
from potshot.shell.stage import Context, Stage

HURRY_TAP_SECONDS = 0.4
REST_SECONDS = 30
DIMMING = 150
TAG_HEIGHT = 32
_BETWEEN_ROUNDS = (phases.Status, phases.Shop, phases.Finished)
_CONTROL_KEYS = ("lctrl", "rctrl")
_CONTINUE = Hint("Continue", "return", "a")
_CLOSE = Hint("Close", "return", "a")


class TankWarsStage(Stage[View]):
    def __init__(self, context: Context[View]) -> None:
        super().__init__(context)
        self._saved = SavedState.read(context.saved_state)
        self._field = Battlefield(context, self._saved.ground)
        self._touch = TouchInput(context, self._show_card)
        self.aiming = AimingPlayers(context, self._saved.aims, self._send)
        self.shop: ShopScreen | None = None
        self._card: int | None = None
        """The seat whose status card is up."""
        self._rankings = False
        """Whether the status screen has been called up in mid-round."""
        self._skipping = False
        self._hurry_seconds = 0.0
        self._pressed_on: Tank | None = None
        self._cooldown = InputCooldown(0.0)
        self._choose_input()
        self.app.audio.prepare(*sounds.LONG)

    @property
    def view(self) -> View:
        view: View = self.session.view
        return view

    @property
    def aim_input(self) -> AimInput | None:
        return self.aiming.first

    @property
    def sound(self) -> bool | None:
        """As Ctrl-S left it, or else as the option says. A challenge does not take the player's options."""
        if self._saved.sound is not None or self.context.purpose == "challenge":
            return self._saved.sound
        return bool(self.session.options["sound"])

    @property
    def holding(self) -> bool:
        return self._card is not None or self._rankings

    @property
    def sides(self) -> Sequence[Sequence[int]]:
        tanks = ranked(self.view.tanks)
        return [[tank.seat for tank in team] for _, team in groupby(tanks, lambda tank: tank.side)]

    @property
    def _result_is_next(self) -> bool:
        """The result screen takes the place of the last round's status screen."""
        return self.context.purpose == "play" and cards.set_is_over(self.view)

    @property
    def speed(self) -> float:
        if self.holding:
            return 0.0
        if self._result_is_next:
            return speed.SKIP_SPEED
        hurried = self._skipping or self._hurry_seconds > 0
        wanted = 1.0 if self.context.purpose == "replay" else speed.speed_of(self.session, hurried=hurried)
        if self._field.kill_feed.someone_just_out and not hurried:
            wanted = min(wanted, 1.0)
        return min(wanted, float(100 / self.app.preferences["game_speed"])) if speed.is_bright(self.view) else wanted

    @property
    def animating(self) -> bool:
        if self.shop or self.holding:
            return bool(self.shop and self.shop.animating)
        still = self.app.idle_seconds > REST_SECONDS or self.app.preferences["reduced_motion"]
        waiting = isinstance(self.view.phase, phases.Aiming | phases.Shop | phases.Finished)
        pressing = any(each.repeating for each in self.aiming.inputs.values())
        return self._field.busy or pressing or self._touch.guarded or not (still and waiting)

    @property
    def notice_area(self) -> Rect:
        areas = self._field.areas
        if self.shop:
            return self.shop.notice_area
        if not areas.gauges:
            return Rect(260, 126 if self._field.keys_on_top else 92, 760, 200)
        field = areas.field.area
        rest = areas.spare if self.context.purpose == "challenge" else areas.roster_and_rest(len(self.view.tanks))[1]
        return rest or field.inflate(min(-8, 900 - field.width), -8)

    @property
    def tag_area(self) -> Rect:
        on_sheet = self.holding or (isinstance(self.view.phase, _BETWEEN_ROUNDS) and not self.shop)
        return (
            self.layout.inside.move_to(height=TAG_HEIGHT)
            if on_sheet and needs_buttons(self.layout)
            else super().tag_area
        )

    def lay_out(self, layout: Layout) -> None:
        super().lay_out(layout)
        self._field.areas = areas_for(layout, playing=self.context.purpose != "replay")
        self._touch.release_all()
        if self.shop:
            self.shop.lay_out(layout)

    @property
    def phone_layout(self) -> PhoneLayout:
        if isinstance(self.view.phase, _BETWEEN_ROUNDS):
            return BETWEEN_ROUNDS
        return TANK_WITH_FUEL if self.view.arsenal == "extended" else TANK

    @property
    def acting_seats(self) -> Sequence[Seat]:
        """Everyone is due in the shop, but it shows one player's at a time."""
        return (self.shop.seat,) if self.shop else super().acting_seats

    @property
    def help_topic(self) -> str:
        return SHOP_PAGE.title if self.shop else PARTY_PAGE.title if self.view.together else ""

    def saved_state(self) -> bytes:
        shop = self.shop
        basket = SavedBasket((self.view.round, shop.seat), tuple(shop.basket.bundles.elements())) if shop else None
        return codec.encode(replace(self._saved, basket=basket, ground=self._field.saved_ground()))

    def jumped(self) -> None:
        self._field.jumped()

    def on_event(self, event: Event) -> None:
        self._field.on_event(event)
        sounds.play_event(self.app.audio, event, self.view)

    def update(self, seconds: float) -> None:
        self._choose_input()
        self._send_orders()
        self._hurry_seconds = max(0.0, self._hurry_seconds - seconds)
        self._touch.update(seconds)
        if (
            self.controls.anyone_holds("hurry")
            or ("hurry" in self._touch.pressed and not self.aim_input)
            or (LEFT_BUTTON in self.app.devices.mouse_buttons and self._hurry_seconds)
        ):
            self._hurry_seconds = max(self._hurry_seconds, 2 * seconds, 0.1)
        if self.shop:
            self.shop.update(seconds)
            self._cooldown.update(seconds)
        if self.holding and not self.session.networked:
            return
        self._field.update(seconds)
        self.aiming.update(seconds)
        sounds.play_hums(self.app.audio, self.view, fly_sound=self.session.options["fly_sound"])

    def _choose_input(self) -> None:
        """Give the aiming controls or the shop to whoever at this screen the match is waiting for."""
        view, phase, seats = self.view, self.view.phase, self.session.seats
        self._skipping &= isinstance(phase, phases.Status)
        self.aiming.follow(view)
        shopper = (
            next((seat for seat in phase.seats if seat in seats), None) if isinstance(phase, phases.Shop) else None
        )
        if shopper is None:
            self.shop = None
        elif not self.shop or self.shop.seat != shopper:
            # A double press of Done must not skip the next player.
            self._cooldown = InputCooldown(0.4 if self.shop else 0.0)
            self.shop = ShopScreen(self.app, view, shopper, self._field.names[shopper])
            self.shop.briefed = self.context.purpose == "challenge"
            self.shop.lay_out(self.layout)
            if self._saved.basket and self._saved.basket.owner == (view.round, shopper):
                for item in self._saved.basket.items:
                    self.shop.basket.change(item, 1)
            self._saved.basket = None

    def _send_orders(self) -> None:
        """Send the shopper's orders, each as soon as the session can take one."""
        while self.shop and self.session.seat_to_move == self.shop.seat:
            if not self.shop.orders:
                self.shop.sync_with(self.view)
                return
            self._send(self.shop.seat, self.shop.orders.popleft())

    def _send(self, seat: int, command: Command) -> None:
        if self.session.seat_to_move is None:  # a guest's last command has yet to be answered
            return
        try:
            self.session.submit(seat, command)
        except IllegalCommand as refusal:
            self.app.toast(str(refusal))
        self._choose_input()

    def handle(self, given: Input) -> bool:
        pointing = isinstance(given, Click | Lift | Move | Wheel)
        if pointing and "no_mouse" in self.context.flags and not self.layout.touch:
            return True
        if isinstance(given, Unfocused):
            self._touch.release_all()
        covered = self.holding or self.app.top.overlay
        if self._touch.follow(given, self._field.areas, None if covered else self.aim_input):
            return True
        if isinstance(given, Press) and not given.repeat and self._control_key(given):
            return True
        if self.holding:
            return self._close_overlay(given)
        if isinstance(given, Press) and not given.repeat and self._shortcut(given):
            return True
        if self.shop:
            used = self._cooldown.blocks(given) or self.shop.handle(given)
            self._send_orders()
            return used
        if isinstance(self.view.phase, phases.Status) and (
            isinstance(given, Click) or action_of(given) is Action.CONFIRM
        ):
            self._skipping = True
            return True
        aim_input = self.aiming.of(given)
        if isinstance(given, Touch) or (isinstance(given, Click | Lift | Move) and needs_buttons(self.layout)):
            playing = self.context.purpose != "replay" and not isinstance(self.view.phase, _BETWEEN_ROUNDS)
            return playing and self._touch.land(given, self._field.areas, aim_input)
        if aim_input and aim_input.handle(given):
            self._pressed_on = None
            return True
        self._point(given, aim_input)
        return False

    def _point(self, given: Input, aim_input: AimInput | None) -> None:
        """A click on a tank shows its card. Elsewhere, while nobody aims, the held button hurries."""
        if isinstance(given, Click) and given.button == LEFT_BUTTON:
            self._pressed_on = tank_at(self.view, given.at)
            self._hurry_seconds = 0.0 if aim_input or self._pressed_on else HURRY_TAP_SECONDS
        elif isinstance(given, Lift) and self._pressed_on:
            self._card = None if aim_input and aim_input.dragged else self._pressed_on.seat
            self._pressed_on = None

    def _bindings(self) -> dict[str, dict[str, str]]:
        """A phone's buttons are never rebound."""
        return self.controls.bound if self.app.phone_symbols is None else self.controls.scheme.defaults()

    def _controls_of(self, press: Press) -> set[str | None]:
        if self.session.seats:
            return {self.controls.control_of(press, seat) for seat in self.session.seats}
        bound = self._bindings()["keys1" if press.key else "pad"]
        return {control for control, name in bound.items() if name == press.name and not press.ctrl}

    def _numbered(self, press: Press) -> int | None:
        return next((seat for seat in range(len(self.view.tanks)) if press.means(str((seat + 1) % 10))), None)

    def _control_key(self, press: Press) -> bool:
        items = {"s": self._toggle_sound, "p": self._toggle_rankings, "m": self._mass_kill, "q": self.context.to_setup}
        for letter, act in items.items():
            if press.means(letter, ctrl=True):
                act()
                return True
        return self.holding and press.key in _CONTROL_KEYS  # the first half of one must not close a card

    def _shortcut(self, press: Press) -> bool:
        controls = self._controls_of(press) - {None}
        if "hurry" in controls and not (self.aim_input or self.shop):
            self._hurry_seconds = HURRY_TAP_SECONDS
        elif "cards" in controls:
            self._show_card()
        elif not controls and not self.shop and (seat := self._numbered(press)) is not None:
            self._card = seat
        else:
            return False
        return True

    def _close_overlay(self, given: Input) -> bool:
        """Any key or button does, but for those that turn to another card."""
        if isinstance(given, Press) and not given.repeat and self._card is not None:
            following = self._card + 1 if "cards" in self._controls_of(given) else self._numbered(given)
            self._card = following if following != self._card and following != len(self.view.tanks) else None
        elif isinstance(given, Click) or (isinstance(given, Press) and not given.repeat):
            self._card, self._rankings = None, False
        if self.layout.touch:
            self._touch.guard()
        return isinstance(given, Press | Click)

    def _toggle_sound(self) -> None:
        self._saved.sound = not self.app.audio.wanted()
        self.app.toast("Sound effects on" if self.sound else "Sound effects off")

    def _show_rankings(self) -> None:
        self._card, self._rankings = None, True

    def _toggle_rankings(self) -> None:
        self._card, self._rankings = None, not self._rankings

    def _show_card(self, seat: int = 0) -> None:
        self._card, self._rankings = seat, False

    def _ask_to_kill(self) -> None:
        items = [MenuItem("Keep playing", "", lambda: None), MenuItem("Kill them all", "", self._mass_kill)]
        self.app.push(Dialog(self.app, "End this round in a draw?", "", items))

    def _mass_kill(self) -> None:
        try:
            self.session.order(MassKill())
        except IllegalCommand as refusal:
            self.app.toast(str(refusal))

    def pause_items(self) -> Sequence[MenuItem]:
        switch = "off" if self.app.audio.wanted() else "on"
        items = [
            MenuItem("Status", "Who is winning. Ctrl P shows it too.", self._show_rankings),
            MenuItem(f"Turn sound effects {switch}", "Ctrl S does the same.", self._toggle_sound),
        ]
        if self.layout.touch:
            items = [MenuItem(item.label, "", item.choose) for item in items]
            items.insert(1, MenuItem("Tank cards", "", self._show_card))
        if self.session.in_charge and not isinstance(self.view.phase, (phases.Victory, *_BETWEEN_ROUNDS)):
            key = "" if self.layout.touch else " Ctrl M."
            items.append(MenuItem("Mass Kill", f"Every tank dies once this turn is over.{key}", self._ask_to_kill))
        if (
            self.app.in_browser and self.context.purpose == "play" and not self.session.networked
        ):  # which keeps Ctrl Q for itself
            items.append(MenuItem("Leave the set", "Save it, and go back to the set-up.", self.context.to_setup))
        return items

    def draw(self, canvas: Canvas) -> None:
        view, names = self.view, cards.with_teams(self.view, self._field.names)
        if self.shop and not self.holding:
            self.shop.draw(canvas)
            return
        aiming = list(self.aiming.inputs.values())
        if self.holding or (isinstance(view.phase, _BETWEEN_ROUNDS) and not self._result_is_next):
            if needs_buttons(self.layout):
                self._draw_compact_sheet(canvas)
                return
            with canvas.describing_all(()):
                self._field.draw(canvas, aiming)
            canvas.fill(theme.BACKGROUND, alpha=DIMMING)
            canvas.covered = len(canvas.written)
            if self._card is None:
                self._draw_footer(canvas, cards.draw_status(canvas, view, names))
            else:
                self._draw_footer(canvas, cards.draw_card(canvas, view, view.tanks[self._card], names[self._card]))
            return
        self._field.draw(canvas, aiming, self._touch.pressed)
        if self.context.purpose == "replay":
            return
        areas, keys = self._field.areas, key_hints(self._bindings(), self.aim_input, may_hurry=self.session.in_charge)
        if not areas.buttons:
            self._field.draw_keys(canvas, keys)
            return
        self.app.show_button(canvas, areas.buttons["pause"], hints.PAUSE, PAUSE_SIGN)
        if areas.keys:
            self.app.show_hints(canvas, [key for key in keys if key != hints.PAUSE], areas.keys.center, "center")

    def _draw_compact_sheet(self, canvas: Canvas) -> None:
        view, names, phase = self.view, cards.with_teams(self.view, self._field.names), self.view.phase
        playing = self.context.purpose != "replay"
        canvas.fill(theme.BACKGROUND)
        sheet, footer = rows(self.layout.inside, None, CONTROL * playing, gap=4)
        sheet = rows(sheet, TAG_HEIGHT * self.session.networked, None)[1]
        if self._card is None:
            compact_cards.draw_status(canvas, sheet, view, names)
        else:
            compact_cards.draw_card(canvas, sheet, view, view.tanks[self._card], names[self._card])
        row = [hints.PAUSE]
        if self.holding:
            bound = self._bindings()
            more = self._card is not None and self._card + 1 < len(view.tanks)
            row = [*[Hint("Next tank", bound["keys1"]["cards"], bound["pad"]["cards"])] * more, _CLOSE]
        elif isinstance(phase, phases.Status) and self.session.in_charge and not self.session.networked:
            row = [_CONTINUE, hints.PAUSE]
        elif isinstance(phase, phases.Shop) and playing:
            waiting = f"In the shop: {names[phase.seats[0]]}" + f" and {len(phase.seats) - 1} more" * (
                len(phase.seats) > 1
            )
            words, footer = columns(footer, None, 110)
            canvas.label(waiting, words, theme.SMALL, theme.MUTED)
        if playing:
            self.app.show_hints(canvas, row, footer.center, "center")

    def _draw_footer(self, canvas: Canvas, sheet: Rect) -> None:
        phase, at = self.view.phase, (sheet.centerx, sheet.bottom + 26)
        if self.holding:
            self._field.draw_keys(canvas, [_CLOSE], at[1])
        elif isinstance(phase, phases.Status):
            left = (sheet.width - 52) * (1 - min(1.0, phase.tick / phases.STATUS_TICKS))
            canvas.fill(theme.EDGE, (sheet.x + 26, sheet.bottom - 18, left + 1, 3))
            if self.session.in_charge and not self.session.networked:
                self._field.draw_keys(canvas, [_CONTINUE, hints.PAUSE, hints.HELP], at[1])
        elif isinstance(phase, phases.Shop):
            shoppers = ", ".join(self._field.names[seat] for seat in phase.seats)
            words = (sheet.centerx, sheet.bottom - 18)
            canvas.text(f"In the shop: {shoppers}", words, theme.SMALL, theme.MUTED, "center", room=sheet.width - 60)
