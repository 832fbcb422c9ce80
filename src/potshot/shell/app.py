"""The loop and the stack of scenes."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial

import pygame
from pygame import FRect

from potshot.core.options import Value, Values
from potshot.core.pacing import MAX_CATCH_UP_SECONDS
from potshot.shell import hints, keys, theme
from potshot.shell.audio import Audio
from potshot.shell.canvas import LINE_SPACING, Canvas, Point
from potshot.shell.devices import Devices
from potshot.shell.help import HelpScene
from potshot.shell.inputs import KEYBOARD, LEFT_BUTTON, Action, Click, Input, Press, action_of
from potshot.shell.profile import Profile
from potshot.shell.scene import Scene
from potshot.shell.windows import SecondWindow, design_point, new_window, start_display, window_point

FRAME_SECONDS = 1 / 60
IDLE_SECONDS = 1 / 40
"""The sleep between looks at the input when nothing moves. Blocking in SDL's own wait costs more."""
DIMMING = 205
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


class App:
    def __init__(self, profile: Profile, *, hidden: bool = False) -> None:
        start_display()
        self.profile = profile
        self.window = new_window("Potshot", (theme.WIDTH, theme.HEIGHT), hidden=hidden)
        self.devices = Devices()
        self.audio = Audio()
        self.scenes: list[Scene] = []
        self.running = True
        self.focused = True
        self.idle_seconds = 0.0
        """Since the last input."""
        self._second_windows: list[SecondWindow] = []
        self._toasts: list[tuple[str, float]] = []
        self._hint_buttons: list[tuple[FRect, str]] = []
        self._stale = True
        self._typing = False
        self._fullscreen = False
        pygame.key.stop_text_input()  # or a held key opens macOS's accent pop-up
        self._apply_preferences()

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    @property
    def preferences(self) -> Values:
        return self.profile.preferences

    @property
    def on_pad(self) -> bool:
        """Whether a pad or phone was the last thing touched."""
        return self.devices.last_used != KEYBOARD

    def prefer(self, name: str, value: Value) -> None:
        self.profile.prefer(name, value)
        self._apply_preferences()

    def _apply_preferences(self) -> None:
        self.audio.volume, self.audio.muted = self.preferences["volume"] / 100, self.preferences["mute"]
        if self._fullscreen != self.preferences["fullscreen"]:
            self._fullscreen = not self._fullscreen
            self._set_fullscreen(self.window, self._fullscreen)

    def _set_fullscreen(self, window: pygame.Window, wanted: bool) -> None:
        try:
            window.set_fullscreen(desktop=True) if wanted else window.set_windowed()
        except pygame.error as error:
            self.toast(f"This display cannot change to or from full screen: {error}")

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self.redraw()

    def pop(self, scene: Scene | None = None) -> None:
        """Close `scene` (the top one by default) and all above it. The first scene stays."""
        if scene is None or scene in self.scenes:
            self.pop_to(self.scenes[max(0, self.scenes.index(scene or self.top) - 1)])

    def pop_to(self, scene: Scene) -> None:
        if scene is not self.top:
            while self.top is not scene:
                self.scenes.pop().close()
            scene.uncovered()
            self.redraw()

    def redraw(self) -> None:
        """For a change that no input caused, in a scene that is not animating."""
        self._stale = True

    def toast(self, text: str) -> None:
        """Say something briefly, over whatever is showing."""
        others = [toast for toast in self._toasts if toast[0] != text]
        self._toasts = [*others[-2:], (text, 2.0 + len(text) / 20)]
        self.redraw()

    def show_hints(
        self, canvas: Canvas, row: Sequence[hints.Hint], at: Point = hints.FOOTER, anchor: str = "midleft"
    ) -> None:
        """Draw the keys, or the pad's buttons if a pad is in use."""
        plate = bool(self.scenes) and self.top.overlay  # whatever is beneath must not show between the words
        self._hint_buttons += hints.draw_hints(canvas, row, at, anchor, on_pad=self.on_pad, plate=plate)

    def open_window(self, title: str, draw: Callable[[Canvas], None]) -> SecondWindow:
        self._second_windows.append(SecondWindow(title, draw))
        return self._second_windows[-1]

    def move_pointer(self, to: Point) -> None:
        pygame.mouse.set_pos(window_point(self.window, to))

    def quit(self) -> None:
        self.running = False

    def dropped(self, path: str) -> None:
        """A file was dropped on the window."""

    def run(self) -> None:
        """Until the player quits. Every scene is closed, and so saved, however that comes about."""
        before = next_frame = time.perf_counter()
        try:
            while self.running:
                now = time.perf_counter()
                drew = self.frame(now - before)
                before = now
                next_frame = max(next_frame + (FRAME_SECONDS if drew else IDLE_SECONDS), time.perf_counter())
                time.sleep(max(0.0, next_frame - time.perf_counter()))
        finally:
            self.close()

    def close(self) -> None:
        with ExitStack() as closing:  # top first, and each even if another fails
            closing.callback(self.window.destroy)
            for close in [*(window.close for window in self._second_windows), *(scene.close for scene in self.scenes)]:
                closing.callback(close)
        self.scenes.clear()

    def frame(self, seconds: float) -> bool:
        """Read the input, let `seconds` pass, and draw if anything changed. True if it drew."""
        seconds = min(seconds, MAX_CATCH_UP_SECONDS)
        self.idle_seconds += seconds
        for given in self.devices.read(self._window_events(), partial(design_point, self.window), seconds):
            self._dispatch(given)
        was_animating = self.top.animating
        for scene in list(self.scenes):
            if scene in self.scenes:
                scene.update(seconds) if scene is self.top else scene.update_beneath(seconds)
        self.audio.update(seconds)
        self._age_toasts(seconds)
        if self._typing != self.top.wants_text:
            self._typing, self.devices.composition = not self._typing, ""
            pygame.key.start_text_input() if self._typing else pygame.key.stop_text_input()
        wanted = self._stale or was_animating or self.top.animating
        if wanted:
            self.draw()
        return wanted

    def _window_events(self) -> Iterator[pygame.Event]:
        """Deal with the events that concern windows, and yield them all but a second window's mouse."""
        self._second_windows = [second for second in self._second_windows if not second.closed]
        for event in pygame.event.get():
            self.redraw()
            source = getattr(event, "window", None)
            second = next((each for each in self._second_windows if each.window is source), None)
            if event.type == pygame.WINDOWCLOSE and second:
                second.close()
            elif event.type == pygame.QUIT or (event.type == pygame.WINDOWCLOSE and source is self.window):
                self.quit()
            elif event.type == pygame.DROPFILE:
                self.dropped(event.file)
            elif event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
                self.focused = event.type == pygame.WINDOWFOCUSGAINED
            elif event.type == pygame.KEYDOWN and second and keys.toggles_full_screen(keys.press_of(event)):
                self._toggle_fullscreen(second)
                continue
            if not (second and event.type in _MOUSE_EVENTS):
                yield event

    def _toggle_fullscreen(self, second: SecondWindow | None) -> None:
        if second:
            second.fullscreen = not second.fullscreen
            self._set_fullscreen(second.window, second.fullscreen)
        else:
            self.prefer("fullscreen", not self.preferences["fullscreen"])

    def _dispatch(self, given: Input) -> None:
        self.idle_seconds = 0.0
        self.redraw()
        if isinstance(given, Click) and given.button == LEFT_BUTTON:
            chord = next((key for area, key in self._hint_buttons if area.collidepoint(given.at)), None)
            given = keys.shortcut(chord) if chord else given
        scene = self.top
        if isinstance(given, Press) and keys.toggles_full_screen(given):
            if not given.repeat:
                self._toggle_fullscreen(None)
            return
        if scene.handle(given) or not isinstance(given, Press):
            return
        if action_of(given) is Action.BACK:
            self.pop(scene)
        elif action_of(given) is Action.HELP:
            self.show_help()

    def show_help(self) -> None:
        """The top scene's help, or failing that the help of the nearest scene beneath."""
        pages = next((pages for scene in reversed(self.scenes) if (pages := scene.help())), None)
        if pages:
            self.push(HelpScene(self, pages))

    def _age_toasts(self, seconds: float) -> None:
        for messages in (self.profile.warnings, self.devices.pads.notices):
            while messages and len(self._toasts) < 3:
                self.toast(messages.pop(0))
        left = [(text, life - seconds) for text, life in self._toasts if life > seconds]
        self._stale |= len(left) != len(self._toasts)
        self._toasts = left

    def draw(self) -> None:
        self._stale = False
        for second in self._second_windows:
            if not second.closed:
                second.draw(Canvas(second.window.get_surface()))
                second.window.flip()
        canvas = Canvas(self.window.get_surface())
        backdrop = next(scene for scene in reversed(self.scenes) if not scene.overlay)
        if backdrop is not self.top:
            backdrop.draw(canvas)
            canvas.fill(theme.BACKGROUND, alpha=DIMMING)
        self._hint_buttons = []
        self.top.draw(canvas)
        if self._typing and canvas.caret_at:
            self._draw_composition(canvas, canvas.caret_at)
        self._draw_toasts(canvas)
        self.window.flip()

    def _draw_composition(self, canvas: Canvas, at: Point) -> None:
        """An input method's unfinished text, underlined. Its list of candidates opens below."""
        left, top = window_point(self.window, (at[0], at[1] - 14))
        pygame.key.set_text_input_rect((left, top, 1, window_point(self.window, (at[0], at[1] + 14))[1] - top))
        if text := self.devices.composition:
            area = FRect(at[0], at[1] - 14, min(canvas.text_width(text) + 6, theme.WIDTH), 28).clamp(canvas.bounds)
            canvas.fill(theme.EDGE, area)
            canvas.text(text, (area.x + 3, area.centery), room=area.width)
            canvas.fill(theme.ACCENT, (area.x, area.bottom - 2, area.width, 2))

    def _draw_toasts(self, canvas: Canvas) -> None:
        at_top = self.top.toasts_at_top
        edge, room = (28.0, 620) if at_top else (660.0, 860)
        for text, _ in reversed(self._toasts):
            lines = canvas.wrap(text, room)[:4]
            width = min(room, max(map(canvas.text_width, lines))) + 48
            area = FRect(0, 0, width, len(lines) * theme.BODY.size * LINE_SPACING + 20)
            if at_top:
                area.topright = (theme.WIDTH - theme.MARGIN, edge)
            else:
                area.midbottom = (theme.WIDTH / 2, edge)
            canvas.box(area, theme.RAISED, theme.ACCENT)
            canvas.paragraph(text, (area.centerx - room / 2, area.y + 12, room, area.height - 16), anchor="midtop")
            edge = area.bottom + 8 if at_top else area.y - 8
