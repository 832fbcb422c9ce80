"""Adding a phone: the QR code, and what makes each phone one more input device."""

from typing import TYPE_CHECKING

from pygame import FRect

from potshot.core.errors import PotshotError
from potshot.core.plan import Plan
from potshot.core.rules import Seat
from potshot.net.addresses import DEFAULT_PORT, default_bind
from potshot.screens.play import PlayScene
from potshot.screens.program import Program
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.controls import device_label
from potshot.shell.inputs import Input, Press, Release, Unplugged
from potshot.shell.joining import seat_device
from potshot.shell.menu import CONTENT, Menu
from potshot.shell.scene import Door
from potshot.shell.widgets import Button, Widget

if TYPE_CHECKING:
    from potshot.net.phones import Phone

_CODE = FRect(CONTENT.x, CONTENT.y, 496, 496)
_SIDE = FRect(_CODE.right + 48, CONTENT.y, CONTENT.right - _CODE.right - 48, CONTENT.height)


class PhoneDesk:
    def __init__(self, app: Program) -> None:
        from potshot.net.phones import PhoneServer
        from potshot.net.server import PortInUse

        self._app = app
        self.plan: Plan | None = None
        """The plan whose seats phones take, when no match is on."""
        try:
            self.server = PhoneServer(default_bind(), DEFAULT_PORT + 1)
        except PortInUse:
            self.server = PhoneServer(default_bind(), 0)

    def _match(self) -> PlayScene | None:
        return next((scene for scene in reversed(self._app.scenes) if isinstance(scene, PlayScene)), None)

    def update(self) -> None:
        from potshot.net.phones import Face

        devices = self._app.devices
        for change in self.server.changes():
            device = change.phone.device
            if change.kind == "joined":
                is_new = device not in devices.phones
                devices.phones[device] = change.phone.name
                if is_new:
                    self._seat(change.phone)
            elif change.kind == "gone":
                devices.post(Unplugged(device))
            else:
                devices.post((Press if change.kind == "pressed" else Release)(device, change.button))
            self._app.redraw()
        match = self._match()
        layout = match.stage.phone_layout if match and match is self._app.top else "pad"
        for phone in self.server.phones:
            seat, name = self.place_of(phone)
            red, green, blue = theme.ACCENT if seat is None else theme.SEAT_COLOURS[seat]
            title = f"{name} has no seat" if seat is None else f"{seat + 1} · {name}"
            phone.show(Face(layout, f"#{red:02x}{green:02x}{blue:02x}", title))

    def place_of(self, phone: "Phone") -> tuple[Seat | None, str]:
        """The phone's seat, if it has one, and the name that goes with it."""
        if match := self._match():
            seats = {device: (seat, match.session.players[seat].name) for seat, device in match.controls.chosen.items()}
        else:
            places = enumerate(self.plan.places if self.plan else ())
            seats = {place.device: (seat, place.name or f"Player {seat + 1}") for seat, place in places}
        return seats.get(phone.device, (None, phone.name or device_label(phone.device)))

    def _seat(self, phone: "Phone") -> None:
        if match := self._match():
            chosen = match.controls.chosen
            free = [seat for seat, device in chosen.items() if not device.startswith(("pad", "phone"))]
            named = [seat for seat in free if match.session.players[seat].name == phone.name]
            for seat in (named + free[::-1])[:1]:
                chosen[seat] = phone.device
        elif self.plan and (place := seat_device(self.plan, phone.device)) is not None and phone.name:
            self.plan.rename(place, phone.name)

    def follow(self, plan: Plan) -> None:
        """Phones that have joined take their seats in whichever game is being set up."""
        if plan is not self.plan:
            self.plan = plan
            for phone in self.server.phones:
                if phone.link:
                    self._seat(phone)

    def close(self) -> None:
        self.server.close()


class PhonesScene(Menu):
    app: Program
    title = "Add a phone"
    about = (
        "Any phone on the same network can be a button box. Nothing is installed, and nothing leaves your network.\n\n"
        "If the page does not load, check that the phone is on the same Wi-Fi, and that this machine's firewall lets "
        "Potshot in. If this machine has several addresses, try the others."
    )

    def __init__(self, app: Program, desk: PhoneDesk) -> None:
        super().__init__(app)
        self.desk = desk
        self._turn(0)
        buttons: list[Widget] = [
            Button((_SIDE.right - 240, _SIDE.bottom - 48, 240, 48), "Done", lambda: app.pop(self), primary=True)
        ]
        if len(desk.server.urls) > 1:
            area = (_SIDE.x, _SIDE.bottom - 48, 240, 48)
            buttons.append(
                Button(area, "Another address", lambda: self._turn(self._place + 1), "If the page does not load.")
            )
        self.show(buttons)

    def _turn(self, place: int) -> None:
        import segno

        self._place = place % len(self.desk.server.urls)
        self.url = self.desk.server.urls[self._place]
        self._modules = [list(row) for row in segno.make_qr(self.url, error="m").matrix]

    def handle(self, given: Input) -> bool:
        if isinstance(given, Press) and given.device.startswith("phone") and given.name != "start":
            return True  # a new player tries the buttons first, and that must not close the code on the others
        return super().handle(given)

    def draw_content(self, canvas: Canvas) -> None:
        canvas.box(_CODE, (255, 255, 255), radius=16)
        step = _CODE.width / (len(self._modules) + 8)
        for row, modules in enumerate(self._modules, start=4):
            for column, dark in enumerate(modules, start=4):
                if dark:
                    canvas.fill((0, 0, 0), (_CODE.x + column * step, _CODE.y + row * step, step, step))
        canvas.text("Point the phone's camera at this", (_SIDE.x, _SIDE.y + 16), theme.HEADING)
        canvas.text("It must be on the same network. Or type:", (_SIDE.x, _SIDE.y + 52), colour=theme.MUTED)
        canvas.text(self.url, (_SIDE.x, _SIDE.y + 86), theme.HEADING, theme.ACCENT, room=_SIDE.width)
        phones = self.desk.server.phones
        if not phones:
            canvas.text("No phone has joined yet.", (_SIDE.x, _SIDE.y + 160), colour=theme.MUTED)
        for place, phone in enumerate(phones):
            seat, name = self.desk.place_of(phone)
            row_area = FRect(_SIDE.x + place // 5 * 318, _SIDE.y + 140 + place % 5 * 54, 306, 46)
            canvas.box(row_area, theme.RAISED if phone.down else theme.PANEL, theme.ACCENT if phone.down else None)
            canvas.circle(
                theme.EDGE if seat is None else theme.SEAT_COLOURS[seat], (row_area.x + 24, row_area.centery), 8
            )
            canvas.text(name, (row_area.x + 44, row_area.centery), room=176)
            state = "gone" if not phone.link else "no seat" if seat is None else f"seat {seat + 1}"
            canvas.text(state, (row_area.right - 14, row_area.centery), theme.SMALL, theme.MUTED, "midright")


def phone_door(app: Program, plan: Plan | None = None) -> Door:
    def show_code() -> None:
        try:
            app.phones = app.phones or PhoneDesk(app)
        except PotshotError as error:
            app.explain("Phones cannot join", error)
            return
        if plan:
            app.phones.follow(plan)
        app.push(PhonesScene(app, app.phones))

    return Door("Add a phone", "Any phone on this network can be a button box.", show_code)
