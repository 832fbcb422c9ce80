"""Adding a phone: the screen with the QR code."""

from potshot.core.errors import PotshotError
from potshot.core.plan import Plan
from potshot.screens.online.phone_seats import PhoneSeats
from potshot.screens.online.qr_code import draw_qr_code
from potshot.screens.program import Program
from potshot.shell import hints, theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.inputs import Input, Press
from potshot.shell.menu import CONTENT, Menu
from potshot.shell.widgets import Button, Widget

_CODE = Rect(CONTENT.x, CONTENT.y, 496, 496)
_SIDE = Rect(_CODE.right + 48, CONTENT.y, CONTENT.right - _CODE.right - 48, CONTENT.height)


class PhonesScene(Menu):
    app: Program
    title = "Add a phone"
    keys = (hints.CHOOSE, hints.BACK, hints.HELP)
    about = (
        "Any phone on the same network can be a button box. Nothing is installed, and nothing leaves your network.\n\n"
        "If the page does not load, check that the phone is on the same Wi-Fi, and that this machine's firewall lets "
        "Potshot in. If this machine has several addresses, try the others."
    )

    def __init__(self, app: Program, seats: PhoneSeats) -> None:
        super().__init__(app)
        self.seats = seats
        self._show_address(0)
        buttons: list[Widget] = [
            Button((_SIDE.right - 240, _SIDE.bottom - 48, 240, 48), "Done", lambda: app.pop(self), primary=True)
        ]
        if len(seats.server.urls) > 1:
            area = (_SIDE.x, _SIDE.bottom - 48, 240, 48)
            buttons.append(
                Button(
                    area,
                    "Another address",
                    lambda: self._show_address(self._address_index + 1),
                    "If the page does not load.",
                )
            )
        self.show(buttons)

    def _show_address(self, index: int) -> None:
        self._address_index = index % len(self.seats.server.urls)
        self.url = self.seats.server.urls[self._address_index]

    def handle(self, given: Input) -> bool:
        if isinstance(given, Press) and given.device.startswith("phone") and given.name != "start":
            return True  # a new player tries the buttons first, and that must not close the code on the others
        return super().handle(given)

    def draw_content(self, canvas: Canvas) -> None:
        draw_qr_code(canvas, self.url, _CODE)
        canvas.text("Point the phone's camera at this", (_SIDE.x, _SIDE.y + 16), theme.HEADING)
        canvas.text("It must be on the same network. Or type:", (_SIDE.x, _SIDE.y + 52), colour=theme.MUTED)
        canvas.text(self.url, (_SIDE.x, _SIDE.y + 86), theme.HEADING, theme.ACCENT, room=_SIDE.width)
        phones = self.seats.server.phones
        if not phones:
            canvas.text("No phone has joined yet.", (_SIDE.x, _SIDE.y + 160), colour=theme.MUTED)
        for index, phone in enumerate(phones):
            seat, name = self.seats.seat_of(phone)
            row_area = Rect(_SIDE.x + index // 5 * 318, _SIDE.y + 140 + index % 5 * 54, 306, 46)
            canvas.box(row_area, theme.RAISED if phone.down else theme.PANEL, theme.ACCENT if phone.down else None)
            canvas.circle(
                theme.EDGE if seat is None else theme.SEAT_COLOURS[seat], (row_area.x + 24, row_area.centery), 8
            )
            canvas.text(name, (row_area.x + 44, row_area.centery), room=176)
            state = "gone" if not phone.connection else "no seat" if seat is None else f"seat {seat + 1}"
            canvas.text(state, (row_area.right - 14, row_area.centery), theme.SMALL, theme.MUTED, "midright")


def show_phone_code(app: Program, plan: Plan | None) -> None:
    try:
        seats = app.phones = app.phones if isinstance(app.phones, PhoneSeats) else PhoneSeats(app)
    except PotshotError as error:
        app.explain("Phones cannot join", error)
        return
    if plan:
        seats.follow(plan)
    app.push(PhonesScene(app, seats))
