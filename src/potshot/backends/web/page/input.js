// Passes on the keyboard, the mouse, files, and what happens to the tab.

/** @typedef {import("./main.js").Send} Send */

/** With Ctrl or Command these stay the browser's: zooming, tabs, the address bar, pasting and the like. */
const BROWSER_SHORTCUTS = new Set([..."+=-0123456789lvtnwq", "tab"]);
const BROWSER_KEYS = new Set(["F5", "F6", "F12", "BrowserBack", "BrowserForward"]);
/** While text is typed into a real input, only these reach the game. */
const LEAVE_THE_FIELD = new Set(["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown"]);
const PIXELS_A_WHEEL_STEP = 50;
/** The game's number for each of the browser's bits for a mouse button. */
const BUTTONS = [
  [1, 1],
  [2, 3],
  [4, 2],
];

/** @param {KeyboardEvent} event */
function isTheBrowsers(event) {
  const shortcut = event.ctrlKey || event.metaKey;
  return (
    BROWSER_KEYS.has(event.key) ||
    (shortcut && (BROWSER_SHORTCUTS.has(event.key.toLowerCase()) || (event.shiftKey && /^[ijcr]$/i.test(event.key))))
  );
}

/** @param {EventTarget | null} target */
export function isBeingTypedIn(target) {
  return target instanceof HTMLInputElement && target.classList.contains("editing");
}

/** @param {Send} send */
export function watchKeyboard(send) {
  /** @type {Set<string>} */
  const held = new Set();
  addEventListener("keydown", (event) => {
    if (document.body.dataset.state !== "playing") return; // after a fault, the keys must work Retry
    if (event.isComposing || event.keyCode === 229) return;
    if (isBeingTypedIn(event.target) && !LEAVE_THE_FIELD.has(event.key)) return;
    // On Windows, AltGr comes as Ctrl with Alt.
    const types = [...event.key].length === 1 && !event.metaKey && (!event.ctrlKey || event.altKey);
    if (!types && isTheBrowsers(event)) return;
    if (!(types && event.target instanceof HTMLElement && event.target.id === "typing")) event.preventDefault();
    if (event.repeat) return;
    const code = event.code || event.key; // an on-screen keyboard gives no code
    const modifiers = [event.shiftKey, event.ctrlKey, event.metaKey, event.altKey, event.getModifierState("NumLock")];
    held.add(code);
    send("key_down", code, [...event.key].length === 1 ? event.key : "", ...modifiers);
  });
  addEventListener("keyup", (event) => {
    // macOS tells of no key coming up while Command is down.
    for (const code of event.key === "Meta" ? [...held] : [event.code || event.key]) {
      if (!held.delete(code)) continue;
      event.preventDefault(); // or Space may click the focused button too, and Alt open the browser's menu
      send("key_up", code);
    }
  });
  const mac = /Mac|iPhone|iPad/.test(navigator.userAgent);
  send("keyboard", mac, {});
  const { keyboard } = /** @type {{ keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */ (navigator);
  keyboard?.getLayoutMap?.().then(
    (layout) => send("keyboard", mac, Object.fromEntries(layout)),
    () => {},
  );
}

/** @param {HTMLElement} screen @param {HTMLCanvasElement} canvas @param {Send} send */
export function watchPointer(screen, canvas, send) {
  let down = 0;
  /** @type {Set<number>} */
  const fingers = new Set();
  if (matchMedia("(pointer: coarse)").matches) send("touch_screen");
  let place = "";
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const touch = event.pointerType === "touch";
    if (touch ? event.type !== "pointerdown" && !fingers.has(event.pointerId) : !event.isPrimary) return;
    if (!down && !fingers.has(event.pointerId) && isBeingTypedIn(event.target)) return;
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) * canvas.width) / box.width;
    const y = ((event.clientY - box.top) * canvas.height) / box.height;
    if (touch) {
      const phase = event.type.slice("pointer".length);
      if (phase === "down") fingers.add(event.pointerId);
      else if (phase !== "move") fingers.delete(event.pointerId);
      send("finger", event.pointerId, x, y, phase);
      return;
    }
    // A second button, pressed while the first is down, comes as a move. A drag that began elsewhere is no press.
    const [before, moving] = [down, event.type === "pointermove"];
    const now = event.type === "pointercancel" ? 0 : moving && !before ? 0 : event.buttons;
    // A button that comes up is no move, or it would take the focus on the screen that its press has opened.
    const resting = event.type !== "pointerdown" && place === `${event.clientX} ${event.clientY}`;
    [down, place] = [now, `${event.clientX} ${event.clientY}`];
    if (!resting) send("pointer_moved", x, y);
    for (const [bit, button] of BUTTONS) {
      if ((before ^ now) & bit) send("pointer_button", x, y, button, Boolean(now & bit));
    }
  };
  screen.addEventListener("pointerdown", (event) => {
    window.focus(); // inside another page, only the mousedown that we prevent would bring the keyboard
    follow(event);
  });
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) addEventListener(type, follow);
  for (const type of ["contextmenu", "mousedown", "dblclick", "dragstart"]) {
    screen.addEventListener(type, (event) => (!down && isBeingTypedIn(event.target)) || event.preventDefault());
  }
  let turned = 0;
  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    if (event.ctrlKey) return; // zooming
    event.preventDefault();
    const pixels = event.deltaMode ? Math.sign(event.deltaY) * PIXELS_A_WHEEL_STEP : event.deltaY;
    turned = Math.sign(pixels) === Math.sign(turned) ? turned + pixels : pixels;
    if (Math.abs(turned) >= PIXELS_A_WHEEL_STEP) send("wheel", -Math.sign(turned));
    if (Math.abs(turned) >= PIXELS_A_WHEEL_STEP) turned = 0;
  };
  screen.addEventListener("wheel", onWheel, { passive: false });
}

/** Keeps the canvas at one pixel for each of the display's, through zooming and turning.
 * @param {HTMLCanvasElement} canvas @param {Send} send */
export function watchSize(canvas, send) {
  /** @param {ResizeObserverSize} [exact] */
  const measure = (exact) => {
    const box = canvas.getBoundingClientRect();
    const size = [box.width, box.height].map((length) => Math.max(1, Math.round(length * devicePixelRatio)));
    const agrees = exact && Math.abs(exact.inlineSize - size[0]) < 2 && Math.abs(exact.blockSize - size[1]) < 2;
    const [width, height] = agrees ? [exact.inlineSize, exact.blockSize] : size;
    send("resized", width, height, devicePixelRatio);
  };
  new ResizeObserver(([entry]) => measure(entry.devicePixelContentBoxSize?.[0])).observe(canvas);
  const watchDensity = () => {
    measure();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchDensity, { once: true });
  };
  watchDensity();
}

/** @param {Send} send */
export function watchTab(send) {
  addEventListener("blur", () => send("focus", false));
  addEventListener("focus", () => send("focus", true));
  document.addEventListener("visibilitychange", () => send("hidden", document.hidden));
  addEventListener("pagehide", () => send("hidden", true));
  addEventListener("pageshow", () => send("hidden", document.hidden));
  document.addEventListener("fullscreenchange", () => send("fullscreen", Boolean(document.fullscreenElement)));
}

/** @param {(file: File) => void} open */
export function watchDrops(open) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) open(file);
  });
}
