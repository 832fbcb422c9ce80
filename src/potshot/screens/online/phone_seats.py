"""What makes each phone one more input device, with a seat."""

from potshot.core.phone_layout import PAD
from potshot.core.plan import Plan
from potshot.core.rules import Seat
from potshot.net.addresses import default_bind
from potshot.net.phones import Phone, PhoneDisplay, PhoneServer
from potshot.screens.play.scene import PlayScene
from potshot.screens.program import Program
from potshot.shell import theme
from potshot.shell.controls import device_label
from potshot.shell.inputs import Press, Release, Unplugged
from potshot.shell.seating import seat_device


class PhoneSeats:
    def __init__(self, app: Program) -> None:
        self._app = app
        self._plan: Plan | None = None
        """The plan whose seats phones take, when no match is on."""
        self.server = PhoneServer(app.network, default_bind())

    def _match(self) -> PlayScene | None:
        return next((scene for scene in reversed(self._app.scenes) if isinstance(scene, PlayScene)), None)

    def update(self) -> None:
        devices = self._app.devices
        for event in self.server.events():
            device = event.phone.device
            devices.phones = [phone.device for phone in self.server.phones if phone.connection]
            if event.kind == "joined":
                self._seat(event.phone)
            elif event.kind == "gone":
                devices.post(Unplugged(device))
            else:
                devices.post((Press if event.kind == "pressed" else Release)(device, event.button))
            self._app.redraw()
        match = self._match()
        layout = match.stage.phone_layout if match and match is self._app.top else PAD
        for phone in self.server.phones:
            seat, name = self.seat_of(phone)
            red, green, blue = theme.ACCENT if seat is None else theme.SEAT_COLOURS[seat]
            title = f"{name} has no seat" if seat is None else f"{seat + 1} · {name}"
            phone.show(PhoneDisplay(layout, f"#{red:02x}{green:02x}{blue:02x}", title))

    def seat_of(self, phone: Phone) -> tuple[Seat | None, str]:
        """The phone's seat, if it has one, and the name that goes with it."""
        if match := self._match():
            seats = {device: (seat, match.session.players[seat].name) for seat, device in match.controls.chosen.items()}
        else:
            planned_seats = enumerate(self._plan.seats if self._plan else ())
            seats = {planned.device: (seat, planned.name or f"Player {seat + 1}") for seat, planned in planned_seats}
        return seats.get(phone.device, (None, phone.name or device_label(phone.device)))

    def _seat(self, phone: Phone) -> None:
        if match := self._match():
            match.seat_device(phone.device, phone.name)
        elif self._plan and self.seat_of(phone)[0] is None:
            seat = seat_device(self._plan, phone.device, self._app.devices.handhelds)
            if seat is not None and phone.name:
                self._plan.rename(seat, phone.name)

    def follow(self, plan: Plan) -> None:
        """Phones that have joined take their seats in whichever game is being set up."""
        if plan is not self._plan:
            self._plan = plan
            for phone in self.server.phones:
                if phone.connection:
                    self._seat(phone)

    def close(self) -> None:
        self.server.close()
