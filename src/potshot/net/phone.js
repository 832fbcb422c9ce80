// A phone as a controller. phones.py puts this script into phone.html, and declares the messages.

/**
 * @typedef {{name: string, symbol: string, label: string, guarded: boolean}} Button
 * @typedef {{name: string, buttons: Button[], landscape: string[], portrait: string[], start: string,
 *   needs_choice: boolean}} Layout
 * @typedef {{label: string, options: Record<string, [string, string]>}} Choice
 * @typedef {{layout: Layout, colour: string, title: string, state: string, status: string,
 *   choice: Choice | null}} Display
 */

const REPEAT_MS = 330;
/** After this long with nothing from the game, the page says that it is cut off. */
const SILENCE_MS = 2000;
const RECONNECT_MS = 4000;

/** @param {string} selector */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const nameField = /** @type {HTMLInputElement} */ (element("#name"));
const codeField = /** @type {HTMLInputElement} */ (element("#code"));
const main = element("main");
const options = element("#options");

/**
 * Private browsing may refuse storage. The seat is then found again by its owner's name.
 * @param {string} key
 * @param {string} [value]
 */
function stored(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key) ?? "";
  } catch {
    return value ?? "";
  }
}

function newToken() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(16).padStart(8, "0")).join("");
}

const id = stored("id") || stored("id", newToken());
/** @type {Map<number, string | undefined>} The button that each finger is on. */
const fingers = new Map();
/** @type {WebSocket | null} */
let socket = null;
/** @type {Display | null} */
let display = null;
/** @type {"form" | "buttons" | "options"} */
let page = "form";
let joined = false;
let cutOff = false;
let name = stored("name");
let chosen = stored("choice");
let sent = "";
let heardAt = 0;

/** @param {object} message */
function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function sendHello() {
  send({ type: "hello", code: codeField.value, id, name, choice: chosen });
}

/** @param {boolean} always Even if nothing has changed. */
function sendButtons(always) {
  const down = [...new Set(fingers.values())].filter(Boolean).sort();
  for (const key of document.querySelectorAll(".key")) {
    key.classList.toggle("down", down.includes(key.getAttribute("data-button") ?? ""));
  }
  if (always || String(down) !== sent) send({ type: "buttons", down });
  sent = String(down);
}

function releaseAll() {
  fingers.clear();
  sendButtons(true);
}

/**
 * @param {string} tag
 * @param {string} textContent
 * @param {string} [className]
 */
function create(tag, textContent, className = "") {
  return Object.assign(document.createElement(tag), { textContent, className });
}

/** @param {Layout} layout */
function makeButtons(layout) {
  for (const shape of /** @type {const} */ (["landscape", "portrait"])) {
    main.style.setProperty(`--${shape}`, layout[shape].map((row) => `"${row}"`).join(" "));
  }
  main.className = layout.name;
  main.replaceChildren(
    ...layout.buttons.map((button) => {
      const key = create("div", "", button.guarded ? "key guarded" : "key");
      key.dataset.button = key.style.gridArea = button.name;
      key.setAttribute("role", "button");
      key.append(create("b", button.symbol, button.symbol.length > 1 ? "word" : ""), button.label);
      return key;
    }),
  );
  releaseAll();
}

/** @param {Choice} choice */
function makeOptions(choice) {
  options.replaceChildren(
    ...Object.entries(choice.options).map(([value, [title, meaning]]) => {
      const button = create("button", title);
      button.append(create("small", meaning));
      button.dataset.value = value;
      button.onclick = () => {
        chosen = stored("choice", value);
        send({ type: "choice", value });
        show("buttons");
      };
      return button;
    }),
  );
}

/** @param {typeof page} [wanted] */
function show(wanted = page) {
  const choice = display?.choice;
  page = wanted === "options" && !choice ? "buttons" : wanted;
  element("#join").hidden = page !== "form";
  element("header").hidden = element("#status").hidden = page === "form";
  main.hidden = page !== "buttons";
  options.hidden = page !== "options";
  document.body.className = cutOff ? "cut" : (display?.state ?? "");
  element("#status").textContent = cutOff ? "Disconnected. Trying again…" : (display?.status ?? "Connecting…");
  element("#title").textContent = display?.title ?? name;
  element("#start").textContent = display?.layout.start ?? "Pause";
  element("#choice").hidden = !choice;
  element("#choice").textContent = choice ? (choice.options[chosen]?.[0] ?? choice.label) : "";
  for (const each of options.children) each.classList.toggle("chosen", each.getAttribute("data-value") === chosen);
}

/**
 * Buttons are made again only when they change, so that a tap in progress is not lost.
 * @param {Display} next
 */
function receiveDisplay(next) {
  const before = display;
  display = next;
  if (next.layout.name !== before?.layout.name) makeButtons(next.layout);
  if (next.choice && next.choice.label !== before?.choice?.label) makeOptions(next.choice);
  document.documentElement.style.setProperty("--own", next.colour);
  if (next.state === "turn" && before?.state !== "turn" && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(60);
  }
  if (page !== "form" && next.layout.needs_choice !== Boolean(before?.layout.needs_choice)) {
    if (!next.layout.needs_choice) page = "buttons";
    else if (!next.choice?.options[chosen]) page = "options";
  }
  show();
}

/** @param {boolean} now */
function setCutOff(now) {
  if (now === cutOff) return;
  cutOff = now;
  if (now) releaseAll();
  show();
}

/** @param {string} why */
function showForm(why) {
  element("#why").textContent = why;
  element("#join button").textContent = joined ? "Done" : "Join";
  codeField.hidden = joined;
  releaseAll();
  show("form");
}

function connect() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  heardAt = Date.now();
  socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/`);
  socket.onopen = sendHello;
  socket.onclose = () => setCutOff(joined);
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    heardAt = Date.now();
    setCutOff(false);
    if (message.type === "display") receiveDisplay(message);
    if (message.type === "disconnect") {
      joined = false;
      display = null;
      showForm(message.reason);
    }
  };
}

function join() {
  name = stored("name", nameField.value);
  stored("code", codeField.value);
  if (location.hash) history.replaceState(null, "", `#${codeField.value}`);
  nameField.blur();
  codeField.blur();
  if (joined) sendHello();
  else connect();
  joined = true;
  show("buttons");
}

/**
 * A finger holds whichever key it is over, so a thumb can roll from one to the next.
 * @param {PointerEvent} event
 */
function follow(event) {
  if (event.type !== "pointerdown" && !fingers.has(event.pointerId)) return;
  const key = document.elementFromPoint(event.clientX, event.clientY)?.closest(".key");
  const button = key?.getAttribute("data-button") ?? undefined;
  const slidOn = event.type !== "pointerdown" && button !== fingers.get(event.pointerId);
  if (slidOn && key?.matches(".guarded")) return;
  if (key || fingers.has(event.pointerId)) fingers.set(event.pointerId, button);
  sendButtons(false);
}

/** @param {PointerEvent} event */
function lift(event) {
  fingers.delete(event.pointerId);
  sendButtons(false);
}

addEventListener("pointerdown", follow);
addEventListener("pointermove", follow);
addEventListener("pointerup", lift);
addEventListener("pointercancel", lift);
addEventListener("blur", releaseAll);
addEventListener("pagehide", releaseAll);
addEventListener("hashchange", () => location.reload());
document.addEventListener("visibilitychange", releaseAll);
for (const type of ["contextmenu", "dblclick", "gesturestart", "touchmove"]) {
  addEventListener(type, (event) => page !== "form" && event.preventDefault(), { passive: false });
}
// iOS ignores user-scalable, and zooms on a quick second tap unless the first is claimed.
main.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());

setInterval(() => {
  if (!joined || !socket) return;
  const silence = Date.now() - heardAt;
  if (silence > SILENCE_MS) setCutOff(true);
  sendButtons(true);
  if (!document.hidden && (socket.readyState === WebSocket.CLOSED || silence > RECONNECT_MS)) connect();
}, REPEAT_MS);

element("#choice").onclick = () => show(page === "options" ? "buttons" : "options");
element("#title").onclick = () => showForm("Change your name. A match that has begun keeps the old one.");
element("#join").onsubmit = (event) => {
  event.preventDefault();
  join();
};
nameField.value = name;
codeField.value = location.hash.slice(1) || stored("code");
codeField.hidden = Boolean(location.hash);
if (codeField.value && codeField.value === stored("code")) join();
