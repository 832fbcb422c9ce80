// Downloads Python and the program, with a progress bar, and starts them.

/**
 * @typedef {object} Site What the build wrote into the page.
 * @property {string} runtime The folder of Pyodide's files.
 * @property {string} stdlib
 * @property {string} program
 * @property {Record<string, number>} sizes Each large download's size in bytes.
 * @property {Record<string, string>} fonts Each face's file.
 * @property {import("./speaker.js").SoundBank} sounds
 */

/** A failure that has a message for the player. */
export class CannotStart extends Error {}

// The page holds these two, since early.js needs them even if this file never comes.
const { downloadFailed: DOWNLOAD_FAILED, tooOld: TOO_OLD } = document.getElementById("reason")?.dataset ?? {};
/** The page's own is replaced while Python starts. */
const realFetch = window.fetch;

/** @param {string} file */
const addressOf = (file) => new URL(file, document.baseURI).href;

/** A .bin is gzip that we unpack ourselves, as it comes, so that it is small whatever the host does.
 * @param {string} file @param {number} size @param {(bytes: number) => void} onProgress @param {RequestCache} cache */
async function fetchWhole(file, size, onProgress, cache) {
  const response = await realFetch(addressOf(file), { cache });
  if (!response.ok || !response.body) throw new Error(`${file}: status ${response.status}`);
  let bytes = 0;
  const counter = new TransformStream({
    transform(piece, output) {
      onProgress((bytes += piece.length));
      output.enqueue(piece);
    },
  });
  const counted = response.body.pipeThrough(counter);
  const unpacked = file.endsWith(".bin") ? counted.pipeThrough(new DecompressionStream("gzip")) : counted;
  const whole = await new Response(unpacked).arrayBuffer();
  if (bytes !== size) throw new Error(`${file}: ${bytes} bytes of ${size}`);
  return whole;
}

/** The second try passes by the browser's cache, where a damaged copy would otherwise stay for good.
 * @param {string} file @param {number} size @param {(bytes: number) => void} onProgress */
function download(file, size, onProgress) {
  return fetchWhole(file, size, onProgress, "default")
    .catch(() => fetchWhole(file, size, onProgress, "reload"))
    .catch((cause) => {
      throw new CannotStart(DOWNLOAD_FAILED, { cause });
    });
}

/** Pyodide fetches its own files, and waits for ever if it cannot have or compile one. So while it starts, it is
 * handed our downloads, and its compiling is watched.
 * @param {Site} site @param {Map<string, Promise<ArrayBuffer>>} downloads
 * @returns {Promise<import("pyodide").PyodideAPI>} */
async function startPython(site, downloads) {
  const [loader, core] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(addressOf(site.runtime + name))),
  ).catch((cause) => {
    throw new CannotStart(cause instanceof SyntaxError ? TOO_OLD : DOWNLOAD_FAILED, { cause });
  });
  const realInstantiate = WebAssembly.instantiateStreaming;
  try {
    return await new Promise((resolve, reject) => {
      window.fetch = (address, options) => {
        const ours = downloads.get(String(address)) ?? downloads.get(`${address}.bin`);
        const headers = { "Content-Type": "application/wasm" }; // only the WebAssembly's type is read
        return ours?.then((bytes) => new Response(bytes, { headers })) ?? realFetch(address, options);
      };
      WebAssembly.instantiateStreaming = async (source, imports) => {
        const made = realInstantiate(await source, imports);
        made.catch((cause) => reject(new CannotStart(TOO_OLD, { cause })));
        return made;
      };
      Promise.all(downloads.values()).catch(reject);
      const settings = {
        indexURL: addressOf(site.runtime),
        stdLibURL: addressOf(site.stdlib),
        lockFileURL: addressOf(`${site.runtime}pyodide-lock.json`),
        createPyodideModule: core.default,
      };
      loader.loadPyodide(settings).then(resolve, reject);
    });
  } finally {
    [window.fetch, WebAssembly.instantiateStreaming] = [realFetch, realInstantiate];
  }
}

/** @param {Site} site */
async function loadFonts(site) {
  const faces = Object.entries(site.fonts).map(([face, file]) => new FontFace(face, `url("${addressOf(file)}")`));
  for (const face of faces) document.fonts.add(face);
  await Promise.all(faces.map((face) => face.load())).catch((cause) => {
    throw new CannotStart(DOWNLOAD_FAILED, { cause });
  });
}

/** Python, ready to import Potshot. @param {Site} site @param {HTMLProgressElement} bar */
export async function loadPython(site, bar) {
  const needed = [
    window.WebAssembly?.instantiateStreaming,
    window.DecompressionStream,
    CanvasRenderingContext2D.prototype.roundRect,
  ];
  if (!needed.every(Boolean)) throw new CannotStart(TOO_OLD);
  const files = Object.entries(site.sizes);
  const arrived = files.map(() => 0);
  bar.max = 1.1 * files.reduce((sum, [, size]) => sum + size, 0); // the last tenth is Python starting
  bar.value = 0;
  /** @param {number} place */
  const showProgress = (place) => (/** @type {number} */ bytes) => {
    bar.value += bytes - arrived[place];
    arrived[place] = bytes;
  };
  const downloads = new Map(
    files.map(([file, size], place) => [addressOf(file), download(file, size, showProgress(place))]),
  );
  const all = [startPython(site, downloads), loadFonts(site), Promise.all(downloads.values())];
  const python = /** @type {import("pyodide").PyodideAPI} */ ((await Promise.all(all))[0]);
  const program = await /** @type {Promise<ArrayBuffer>} */ (downloads.get(addressOf(site.program)));
  python.FS.writeFile("/program.zip", new Uint8Array(program));
  // Python has its own copies. Left as garbage, these would bring on a long collection just as the first match starts.
  for (const bytes of await Promise.all(downloads.values())) bytes.transfer?.(0);
  return python;
}
