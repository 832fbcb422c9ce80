// Runs before the page's own scripts in `potshot bench web`: it times each frame, and counts the canvases and sounds.

(() => {
  const page = /** @type {any} */ (window);
  /** Each frame's start and length, in milliseconds. @type {[number, number][]} */
  const frames = [];
  /** @type {WeakRef<HTMLCanvasElement>[]} */
  const canvases = [];
  /** Runs before each frame, and is not timed. */
  let prepare = () => {};

  const request = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      prepare();
      const start = performance.now();
      callback(now);
      frames.push([start, performance.now() - start]);
    });

  const { getContext } = HTMLCanvasElement.prototype;
  Object.assign(HTMLCanvasElement.prototype, {
    /** @this {HTMLCanvasElement} @param {[string, unknown]} given */
    getContext(...given) {
      canvases.push(new WeakRef(this));
      return getContext.apply(this, given);
    },
  });

  let sounds = 0;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...given) {
    sounds++;
    start.apply(this, given);
  };

  /** The frames that pass while `goesOn` is true. @param {() => boolean} goesOn */
  const framesWhile = (goesOn) =>
    new Promise((resolve, reject) => {
      const first = frames.length;
      prepare = () => {
        try {
          page.potshot.runner.busy = true;
          if (goesOn()) return;
          resolve(frames.slice(first));
        } catch (error) {
          reject(error);
        }
        prepare = () => {};
      };
    });

  page.bench = {
    /** When the page took input, and each frame until the home screen's games were all playing. */
    async startUp() {
      const { app } = page.potshot.runner.loop;
      await framesWhile(() => !app.top.complete);
      return [performance.getEntriesByName("ready")[0].startTime, frames];
    },
    /** @param {Record<string, string>} sources The files of the package potshot.bench, which the site leaves out. */
    install(sources) {
      const { python } = page.potshot;
      python.FS.mkdirTree("/bench/bench");
      for (const [name, source] of Object.entries(sources)) python.FS.writeFile(`/bench/bench/${name}`, source);
      python.runPython("import potshot; potshot.__path__.append('/bench')");
    },
    /** @param {string} name A function of in_page.py. @param {unknown[]} given */
    play(name, given) {
      const { python, runner } = page.potshot;
      return framesWhile(python.pyimport("potshot.bench.in_page")[name](runner.loop.app, ...given));
    },
    /** Of the files asked for before `moment`. @param {number} moment */
    bytesDownloaded: (moment) =>
      [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
        .filter((entry) => entry.startTime < moment)
        .reduce((sum, entry) => sum + /** @type {PerformanceResourceTiming} */ (entry).transferSize, 0),
    soundsPlayed: () => sounds,
    pythonBytes: () => page.potshot.python._module.HEAP8.length,
    canvasBytes: () => canvases.reduce((sum, each) => sum + 4 * (each.deref()?.width ?? 0) * (each.deref()?.height ?? 0), 0),
  };
})();
