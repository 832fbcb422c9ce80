"""The base class of anything that a weapon starts and that lasts for some ticks, such as a blast or a beam."""

from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from potshot.core.codec import AnySubclass
from potshot.games.tankwars.rules.appearance import Hum, Painter
from potshot.games.tankwars.rules.phases import Ticks
from potshot.games.tankwars.rules.tank import SeatNumber


class _AnyEffect(AnySubclass):
    __slots__ = ()


class Effect(_AnyEffect, Struct, frozen=True, kw_only=True):
    """Subclass it with `frozen=True` and a `tag` of its own, which saved matches hold.

    Its fields are saved, and may come back from a stranger's file, so give each a type with bounds.
    """

    visible: ClassVar[bool] = False
    """Whether it is shown even with Visible Shot off. Only for what happens after a shot has landed."""
    burns: ClassVar[Literal["", "rim", "all", "lasting"]] = ""
    """What is drawn glowing when it removes earth: nothing, the hole's rim, all of it, or all even as it crumbles."""

    owner: SeatNumber = 0
    """Who gets the points for its damage. `Battle.add` sets it."""
    tick: Ticks = 0

    def advance(self, battle: Any) -> "Effect | None":
        """Do one tick's work on the `Battle`. Return the effect as it is afterwards, or None once it is over."""
        raise NotImplementedError

    def next_tick(self, **changes: Any) -> Self:
        return replace(self, tick=self.tick + 1, **changes)

    def draw(self, painter: Painter, tick: float) -> None:
        """`tick` is `self.tick` at the moment being drawn, which may be between two ticks."""

    def hum(self) -> Hum | None:
        return None

    def is_valid(self, players: int) -> bool:
        """Whatever the fields' own bounds cannot check."""
        return True


if TYPE_CHECKING:
    AnyEffect: TypeAlias = Effect
else:
    AnyEffect = _AnyEffect  # the type for a stored field: it decodes as the subclass that has the stored tag
