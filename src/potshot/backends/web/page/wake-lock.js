// Keeps the display on during play, where a page may: a pad, or watching others' turns, does not count as activity.

/** After this long with no input the player has gone, and the display may sleep. */
const AWAY_MILLISECONDS = 5 * 60_000;

export class WakeLock {
  constructor() {
    /** @type {Promise<WakeLockSentinel | null> | null} */
    this.held = null;
    this.timer = 0;
    // A browser drops the lock of a hidden page.
    document.addEventListener("visibilitychange", () => document.hidden && this.release());
  }

  /** Call at each input. */
  renew() {
    if (!navigator.wakeLock || document.hidden) return;
    this.held ??= navigator.wakeLock.request("screen").catch(() => null);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.release(), AWAY_MILLISECONDS);
  }

  release() {
    this.held?.then((lock) => lock?.release());
    this.held = null;
  }
}
