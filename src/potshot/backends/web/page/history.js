// The address and the Back button. A link such as #spacewar opens a screen, and Back goes back one.

/** @typedef {import("./main.js").Send} Send */

export class History {
  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    /** Whether the game shows something over its home screen. */
    this.deep = false;
    /** True from our own call of `back` until it has happened. */
    this.leaving = false;
    addEventListener("hashchange", () => this.followLink());
    addEventListener("popstate", () => {
      const [ours, link] = [this.leaving, location.hash];
      this.leaving = false;
      if (!ours && !link && this.deep && !this.guarded) send("back");
      if (!link) setTimeout(() => this.update(this.deep), 100);
    });
  }

  /** Whether this entry is the extra one, which gives Back something to leave other than the page. */
  get guarded() {
    return history.state === "screen";
  }

  /** The link is then taken out of the address, so that a reload offers Continue and does not start it again. */
  followLink() {
    const link = location.hash.slice(1);
    if (!link) return;
    history.replaceState(history.state, "", location.pathname + location.search);
    this.send("link", link);
  }

  /** @param {boolean} deep */
  update(deep) {
    this.deep = deep;
    if (this.leaving || deep === this.guarded) return;
    this.leaving = !deep;
    if (deep) history.pushState("screen", "");
    else history.back();
  }
}
