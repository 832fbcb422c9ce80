"""Adding a phone: the screen with the QR code."""

from functools import partial

from msgspec.structs import replace

from potshot.core.errors import PotshotError
from potshot.core.phone_layout import MENU, PhoneLayout
from potshot.core.plan import Plan
from potshot.net.phones import MAX_PHONES, Phone
from potshot.screens.online.phone_seats import PhoneSeats
from potshot.screens.online.qr_code import draw_qr_code
from potshot.screens.program import Program
from potshot.shell import hints, theme
from potshot.shell.canvas import Canvas
from potshot.shell.column import Row
from potshot.shell.controls import is_phone
from potshot.shell.geometry import Rect
from potshot.shell.inputs import Action, Input, Press, action_of
from potshot.shell.menu import CONTENT, Menu
from potshot.shell.widgets import Button, Paragraph, Picture, Widget

_CODE = Rect(CONTENT.x, CONTENT.y, 496, 496)
_SIDE = Rect(_CODE.right + 48, CONTENT.y, CONTENT.right - _CODE.right - 48, CONTENT.height)
_DONE = hints.Hint("Close this screen", button="start")
_TRIAL_BUTTONS = tuple(replace(button, label="") for button in MENU.buttons)


def _row_area(place: int) -> Rect:
    return Rect(_SIDE.x + 32 + place // 5 * 318, _SIDE.y + 140 + place % 5 * 54, 274, 46)


class PhonesScene(Menu):
    app: Program
    title = "Add a phone"
    about = (
        "Any phone on the same network can be a controller. Nothing is installed, and nothing leaves your network.\n\n"
        "If the page does not load, check that the phone is on the same Wi-Fi, and that this machine's firewall lets "
        "Potshot in. If this machine has several addresses, try the others."
    )
    phone_start = "Done"

    def __init__(self, app: Program, seats: PhoneSeats) -> None:
        super().__init__(app)
        self.seats = seats
        self._show_address(0)
        self._listed: list[tuple[Phone, str]] = []
        self._list_phones()

    def _rows(self) -> list[tuple[Phone, str]]:
        """The phones that are connected, and then those that have gone but keep a seat."""
        rows = []
        for phone in sorted(self.seats.server.phones, key=lambda phone: not phone.connection):
            seat = self.seats.seat_of(phone)
            state = "no seat" if seat is None else f"seat {seat + 1}" + ", gone" * (not phone.connection)
            if phone.connection or seat is not None:
                rows.append((phone, f"{self.seats.name_of(phone)}: {state}"))
        return rows[:MAX_PHONES]

    def _list_phones(self) -> None:
        self._listed = self._rows()
        foot = Rect(_SIDE.x, _SIDE.bottom - 48, 240, 48)
        buttons: list[Widget] = [
            Button(foot.move_to(right=_SIDE.right), "Done", lambda: self.app.pop(self), primary=True)
        ]
        if len(self.seats.server.urls) > 1:
            help = "If the page does not load."
            buttons.append(Button(foot, "Another address", lambda: self._show_address(self._address_index + 1), help))
        for place, (phone, label) in enumerate(self._listed):
            help = "Choose it to let this phone play for someone else."
            buttons.append(Button(_row_area(place), label, partial(self.seats.ask, phone), help))
        self.show(buttons)

    def update(self, seconds: float) -> None:
        if self._rows() != self._listed:
            self._list_phones()

    def _show_address(self, index: int) -> None:
        self._address_index = index % len(self.seats.server.urls)
        self.url = self.seats.server.urls[self._address_index]

    def handle(self, given: Input) -> bool:
        if action_of(given) is Action.PAUSE:
            self.app.pop(self)
            return True
        if isinstance(given, Press) and is_phone(given.device):
            return True  # a new player tries the buttons first, and that must not close the code on the others
        return super().handle(given)

    @property
    def phone_layout(self) -> PhoneLayout:
        return replace(super().phone_layout, name="trying", buttons=_TRIAL_BUTTONS)

    def draw(self, canvas: Canvas) -> None:
        self.keys = (hints.CHOOSE, hints.BACK, hints.HELP) if self.app.phone_symbols is None else (_DONE,)
        super().draw(canvas)

    def compact_rows(self, rows: list[Row]) -> list[Row]:
        height = min(420.0, self.layout.area.height * 0.4)
        code = Picture(lambda canvas, area: draw_qr_code(canvas, self.url, area.inflate(0, -12)), height)
        advice = "Point the phone's camera at this. It must be on the same network. Or type:"
        address = Paragraph(lambda: self.url, theme.SMALL_BOLD, theme.ACCENT, centred=True)
        return [code, Paragraph(advice, theme.SMALL, theme.MUTED, centred=True), address, *rows]

    def draw_content(self, canvas: Canvas) -> None:
        draw_qr_code(canvas, self.url, _CODE)
        canvas.text("Point the phone's camera at this", (_SIDE.x, _SIDE.y + 16), theme.HEADING)
        canvas.text("It must be on the same network. Or type:", (_SIDE.x, _SIDE.y + 52), colour=theme.MUTED)
        canvas.text(self.url, (_SIDE.x, _SIDE.y + 86), theme.HEADING, theme.ACCENT, room=_SIDE.width)
        if not self._listed:
            canvas.text("No phone has joined yet.", (_SIDE.x, _SIDE.y + 160), colour=theme.MUTED)
        for place, (phone, _) in enumerate(self._listed):
            seat, row = self.seats.seat_of(phone), _row_area(place)
            colour = theme.EDGE if seat is None else theme.SEAT_COLOURS[seat]
            canvas.circle(colour, (row.x - 16, row.centery), 13 if phone.down else 7)


def show_phone_code(app: Program, plan: Plan | None) -> None:
    try:
        seats = app.phones = app.phones if isinstance(app.phones, PhoneSeats) else PhoneSeats(app)
    except PotshotError as error:
        app.explain("Phones cannot join", error)
        return
    if plan:
        seats.follow(plan)
    app.push(PhonesScene(app, seats))
