"""Images. One is only a recipe until it is first drawn, so any module can make and cache them with no window open."""

from collections.abc import Callable, Sequence

from potshot.shell.geometry import Size
from potshot.shell.graphics import Bitmap, Graphics
from potshot.shell.theme import Colour


class Image:
    """Sizes are in pixels. Bytes go row by row from the top. `canvas.drawn_image` makes one from shapes."""

    __slots__ = ("_bitmap", "_make", "height", "size", "width")

    def __init__(self, size: Size, make: Callable[[Graphics], Bitmap]) -> None:
        self.size = self.width, self.height = size
        self._make = make
        self._bitmap: Bitmap | None = None

    def bitmap(self, graphics: Graphics) -> Bitmap:
        """For `Canvas`."""
        if self._bitmap is None or self._bitmap.graphics is not graphics:
            self._bitmap = self._make(graphics)
        return self._bitmap

    @staticmethod
    def blank(size: Size) -> "Image":
        """Black, to be drawn on again and again through `Canvas.on`."""
        return Image(size, lambda graphics: graphics.blank(size, (0, 0, 0, 255)))

    @staticmethod
    def from_rgba(size: Size, pixels: bytes) -> "Image":
        """Four bytes a pixel: red, green, blue and opacity."""
        return Image(size, lambda graphics: graphics.from_rgba(size, pixels))

    @staticmethod
    def from_palette(size: Size, indices: bytes, palette: Sequence[Colour], *, clear: int | None = None) -> "Image":
        """One byte a pixel. Those of index `clear` let what is beneath show. Quick enough to make every frame."""
        return Image(size, lambda graphics: graphics.from_palette(size, indices, palette, clear))

    def resized(self, size: Size) -> "Image":
        """Smoothly."""
        return Image(size, lambda graphics: graphics.resized(self.bitmap(graphics), size))

    def blurred(self, radius: int) -> "Image":
        return Image(self.size, lambda graphics: graphics.blurred(self.bitmap(graphics), radius))

    def greyed(self) -> "Image":
        return Image(self.size, lambda graphics: graphics.greyed(self.bitmap(graphics)))
