// Real elements over the canvas, one for each thing on the screen, for screen readers and for typing.

import { isBeingTypedIn, onTouchScreen } from "./input.js";

/**
 * @typedef {object} Item One of outline.py's Elements.
 * @property {"text" | "heading" | "status" | "button" | "spinbutton" | "textbox"} role
 * @property {string} name
 * @property {[number, number, number, number]} area In the canvas's pixels.
 * @property {string} value
 * @property {string} description
 * @property {boolean} focused
 * @property {boolean} disabled
 * @property {boolean} editing
 * @property {number} limit
 *
 * @typedef {object} Screen
 * @property {string} title
 * @property {boolean} deep Whether anything is open over the home screen.
 * @property {boolean} loading Whether it shows only placeholders so far.
 * @property {[number, number]} size The canvas's.
 * @property {Item[]} items
 * @property {[number, number, number, number] | null} caret Where text goes that no textbox takes.
 */

const TAGS = { text: "p", heading: "h1", status: "p", button: "button", spinbutton: "div", textbox: "input" };
/** How long after a pointer comes up its click may follow. */
const CLICK_MILLISECONDS = 500;

/** @param {Element} element @param {string} name @param {string | false} value */
function setAttribute(element, name, value) {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** A board has hundreds of elements, and few of them change. @param {Item | undefined} old @param {Item} item */
function looksTheSame(old, item) {
  return (
    old?.name === item.name &&
    old.value === item.value &&
    old.description === item.description &&
    old.disabled === item.disabled &&
    old.area.every((length, axis) => length === item.area[axis])
  );
}

export class Mirror {
  /** @param {HTMLElement} root @param {HTMLInputElement} typing @param {HTMLElement} announcer
   * @param {import("./runner.js").Send} send */
  constructor(root, typing, announcer, send) {
    this.root = root;
    this.typing = typing;
    this.announcer = announcer;
    this.send = send;
    /** @type {Map<string, HTMLElement>} */
    this.elements = new Map();
    /** @type {WeakMap<EventTarget, Item>} */
    this.items = new WeakMap();
    /** @type {Set<string>} */
    this.announced = new Set();
    this.size = "";
    this.movingFocus = false;
    /** Whether an input method is in the middle of a word. */
    this.composing = false;
    root.addEventListener("compositionstart", () => (this.composing = true));
    for (const type of ["compositionend", "focusout"]) root.addEventListener(type, () => (this.composing = false));
    // A pointer's press has been passed on already, by its place. Other clicks come from screen readers and scripts.
    let pressed = false;
    let liftedAt = -Infinity;
    root.addEventListener("pointerdown", (event) => (pressed = event.buttons > 0));
    addEventListener("pointerup", (event) => ([pressed, liftedAt] = [false, pressed ? event.timeStamp : -Infinity]));
    root.addEventListener("click", (event) => {
      const passedOn = event.isTrusted && event.timeStamp - liftedAt < CLICK_MILLISECONDS;
      if (!passedOn && !isBeingTypedIn(event.target)) this.point(event, true);
    });
    root.addEventListener("focusin", (event) => this.movingFocus || this.point(event, false));
    root.addEventListener("input", (event) => {
      const { value } = /** @type {HTMLInputElement} */ (event.target);
      if (!isBeingTypedIn(event.target)) this.point(event, true);
      send("edited", value);
    });
    for (const type of ["input", "compositionend"]) {
      typing.addEventListener(type, (event) => {
        if (!typing.value || (event instanceof InputEvent && event.isComposing)) return;
        send("text", typing.value);
        typing.value = "";
      });
    }
  }

  /** Puts the game's pointer on an element. @param {Event} event @param {boolean} click */
  point(event, click) {
    const item = event.target && this.items.get(event.target);
    if (!item) return;
    const [x, y] = [item.area[0] + item.area[2] / 2, item.area[1] + item.area[3] / 2];
    this.send("pointer_moved", x, y);
    if (click) for (const down of [true, false]) this.send("pointer_button", x, y, 1, down);
  }

  /** @param {Screen} screen */
  show(screen) {
    const title = screen.title && screen.title !== "Potshot" ? `${screen.title} · Potshot` : "Potshot";
    if (document.title !== title) document.title = title;
    const resized = String(screen.size) !== this.size;
    this.size = String(screen.size);
    /** @type {Map<string, HTMLElement>} */
    const elements = new Map();
    /** @type {HTMLElement[]} */
    const changed = [];
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const item of screen.items) {
      // A control is the same one while it has the same name, so that it keeps the focus. Text is reused in order.
      const kind = ["text", "status"].includes(item.role) ? item.role : `${item.role} ${item.name}`;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      const key = `${counts.get(kind)} ${kind}`;
      const element = this.elements.get(key) ?? document.createElement(TAGS[item.role]);
      const stale = resized || element instanceof HTMLInputElement || !looksTheSame(this.items.get(element), item);
      if (stale && item.focused) this.update(element, item, screen.size);
      else if (stale) changed.push(element);
      this.items.set(element, item);
      elements.set(key, element);
    }
    // Moving the focus lays the page out at once, so it is done before the rest changes.
    const focused = [...elements.values()].find((each) => this.items.get(each)?.focused);
    if (focused && !focused.isConnected) this.root.append(focused);
    this.typing.hidden = !screen.caret;
    if (screen.caret) this.place(this.typing, screen.caret, screen.size);
    this.focus(screen.caret ? this.typing : focused);
    for (const element of changed) this.update(element, /** @type {Item} */ (this.items.get(element)), screen.size);
    for (const [key, element] of this.elements) if (!elements.has(key)) element.remove();
    this.elements = elements;
    this.order([...elements.values()]);
    const messages = screen.items.filter((item) => ["heading", "status"].includes(item.role));
    this.announce(messages.map((item) => item.name));
  }

  /** The focused element is never moved, since that would take the focus from it. @param {HTMLElement[]} elements */
  order(elements) {
    let next = this.root.firstChild;
    for (const element of elements) {
      if (element === next || element === document.activeElement) next = element.nextSibling;
      else this.root.insertBefore(element, next);
    }
  }

  /** @param {HTMLElement} element @param {Item} item @param {number[]} size */
  update(element, item, size) {
    this.fill(element, item);
    this.place(element, item.area, size);
  }

  /** @param {HTMLElement} element @param {number[]} area @param {number[]} size */
  place(element, area, size) {
    const [left, top, width, height] = area.map((length, axis) => `${((100 * length) / size[axis % 2]).toFixed(2)}%`);
    element.style.cssText = `left:${left};top:${top};width:${width};height:${height}`;
  }

  /** @param {HTMLElement} element @param {Item} item */
  fill(element, item) {
    setAttribute(element, "aria-description", item.description);
    setAttribute(element, "aria-disabled", item.disabled && "true");
    if (element instanceof HTMLInputElement) {
      const begins = item.editing && !isBeingTypedIn(element);
      setAttribute(element, "aria-label", item.name);
      Object.assign(element, { maxLength: item.limit, autocomplete: "off", spellcheck: false, enterKeyHint: "done" });
      element.classList.toggle("editing", item.editing);
      element.placeholder = item.editing ? item.name : ""; // only then does it cover the canvas's label
      if (element.value !== item.value && !(item.editing && this.composing)) element.value = item.value;
      if (begins) element.setSelectionRange(0, element.value.length);
    } else if (item.role === "spinbutton") {
      Object.assign(element, { role: "spinbutton", tabIndex: 0 });
      setAttribute(element, "aria-label", item.name);
      setAttribute(element, "aria-valuetext", item.value);
    } else if (element.textContent !== item.name) {
      element.textContent = item.name;
    }
  }

  /** @param {HTMLElement | undefined} element */
  focus(element) {
    const idleField = element instanceof HTMLInputElement && element !== this.typing && !isBeingTypedIn(element);
    const target = !element || (idleField && onTouchScreen()) ? this.root : element; // or its keyboard would open
    if (document.activeElement === target) return;
    this.movingFocus = true;
    target.focus({ preventScroll: true });
    this.movingFocus = false;
  }

  /** Has a screen reader say each message that is new. @param {string[]} messages */
  announce(messages) {
    const fresh = [...new Set(messages)].filter((message) => !this.announced.has(message));
    this.announced = new Set(messages);
    if (fresh.length) this.announcer.textContent = fresh.join(" ");
  }
}
