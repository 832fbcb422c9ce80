// Plays back a frame's drawing calls on Canvas 2D. graphics.py writes them.
// The busiest loops do not unpack arrays, which is slow until the browser has optimised them.

/**
 * @typedef {object} Bitmap
 * @property {HTMLCanvasElement} canvas
 * @property {CanvasRenderingContext2D} context
 * @property {number} width
 * @property {number} height
 * @property {boolean} opaque
 * @property {boolean} alpha Whether its context can be clear anywhere. One that cannot is quicker to draw from.
 * @property {string} [font] The context's, if known: setting it is slow.
 * @property {Area} [clip] Likewise.
 *
 * @typedef {[x: number, y: number, width: number, height: number]} Area
 */

/** @type {GlobalCompositeOperation[]} */
const BLENDS = ["source-over", "lighter", "multiply"];
const MULTIPLY = 2;
/** Its place among a BLANK call's numbers. */
const BLANK_OPACITY = 6;
/** Those that follow a frame's calls. */
const FRAME_NUMBERS = 6;
const MOST_SPARE_BITMAPS = 40;
const MOST_SPARE_PIXELS = 1 << 17;

/** @param {string} face @param {number} size */
function fontOf(face, size) {
  return `${size}px "${face}", sans-serif`;
}

/** @param {HTMLCanvasElement} canvas @param {CanvasRenderingContext2DSettings} [settings] */
function contextOf(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("This browser has no canvas to draw on.");
  return context;
}

/** @param {HTMLCanvasElement} canvas @param {boolean} alpha @returns {Bitmap} */
function bitmapOn(canvas, alpha) {
  const { width, height } = canvas; // asking a canvas is slow
  return { canvas, context: contextOf(canvas, { alpha }), width, height, opaque: false, alpha };
}

/** @param {Area} one @param {Area} other @returns {Area} */
function overlap(one, other) {
  const [x, y] = [Math.max(one[0], other[0]), Math.max(one[1], other[1])];
  const right = Math.min(one[0] + one[2], other[0] + other[2]);
  const bottom = Math.min(one[1] + one[3], other[1] + other[3]);
  return [x, y, Math.max(0, right - x), Math.max(0, bottom - y)];
}

/** The start and the length to draw `from` pixels at, to fill `to`. As on the desktop, an image that grows has the
 * middles of its outer pixels on the new edges. @param {number} from @param {number} to */
function stretched(from, to) {
  if (from >= to || from === 1) return [0, to];
  const growth = to / (from - 1);
  return [0.5 - growth / 2, from * growth];
}

/** One pass of a box blur along rows (`step` 4) or columns. Three passes each way come close to a Gaussian.
 * @param {Float32Array} values @param {number} lines @param {number} lineStep @param {number} length
 * @param {number} step @param {number} reach */
function boxBlur(values, lines, lineStep, length, step, reach) {
  const line = new Float32Array(length + 2 * reach + 1);
  const share = 1 / (2 * reach + 1);
  for (let each = 0; each < lines * 4; each++) {
    const start = (each >> 2) * lineStep + (each & 3);
    for (let at = 0; at < line.length; at++) {
      line[at] = values[start + Math.max(0, Math.min(length - 1, at - reach)) * step];
    }
    let sum = 0;
    for (let at = 0; at <= 2 * reach; at++) sum += line[at];
    for (let at = 0; at < length; at++) {
      values[start + at * step] = sum * share;
      sum += line[at + 2 * reach + 1] - line[at];
    }
  }
}

/** @param {Uint8Array} indices @param {Int32Array} palette @param {Int32Array} pixels */
function lookUp(indices, palette, pixels) {
  for (let at = 0, end = indices.length; at < end; at++) pixels[at] = palette[indices[at]];
}

export class Painter {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    /** @type {Bitmap} */
    this.window = { ...bitmapOn(canvas, false), opaque: true };
    this.bitmaps = new Map([[0, this.window]]);
    /** Freed bitmaps. Some images are made anew each frame, and making a canvas is slow. @type {Bitmap[]} */
    this.spare = [];
    this.target = this.window;
    /** The part of the window that this frame paints. @type {Area} */
    this.changed = [0, 0, 0, 0];
    /** Whether the window has lost the last frame. */
    this.cleared = true;
    canvas.addEventListener("contextrestored", () => (this.cleared = true));
    document.addEventListener("visibilitychange", () => (this.cleared = true)); // Safari would not say
    /** Room for a new image's pixels. Fresh memory for each is slow. */
    this.scratch = new ArrayBuffer(0);
    /** Added to a shape's coordinates. */
    this.shift = 0.5;
    this.ruler = contextOf(document.createElement("canvas"), { willReadFrequently: true });
    this.rulerFont = "";
    /** @type {Map<number, string>} */
    this.styles = new Map();
    /** @type {Float32Array} */
    this.numbers = new Float32Array();
    /** @type {Uint8Array} */
    this.pixels = new Uint8Array();
    /** Each one's face and letters. @type {string[][]} */
    this.texts = [];
    this.at = this.pixelsAt = this.textAt = 0;
    /** In the order of graphics.py's Call. */
    this.calls = [
      this.setTarget,
      this.clip,
      this.fill,
      this.box,
      this.lines,
      this.hairlines,
      this.segments,
      this.polygon,
      this.circle,
      this.plot,
      this.text,
      this.draw,
      this.stamp,
      this.blank,
      this.fromRgba,
      this.fromPalette,
      this.resized,
      this.blurred,
      this.greyed,
      this.free,
    ];
  }

  /** @param {string} text @param {string} face @param {number} size */
  measure(text, face, size) {
    const font = fontOf(face, size);
    if (this.rulerFont !== font) this.ruler.font = this.rulerFont = font;
    return this.ruler.measureText(text);
  }

  /** @param {number} width @param {number} height @param {Area} changed */
  startFrame(width, height, changed) {
    const { window } = this;
    if (window.width !== width || window.height !== height) {
      Object.assign(window.canvas, { width, height });
      Object.assign(window, { width, height });
      this.cleared = true;
    }
    if (this.cleared) window.clip = undefined;
    this.changed = this.cleared ? [0, 0, width, height] : changed;
    this.cleared = false;
    this.clipTo(window, ...this.changed);
  }

  /** As browser.py's. @param {number} count @param {string | null | undefined} texts @param {Uint8Array} data */
  play(count, texts, data) {
    if (this.numbers.length < count) this.numbers = new Float32Array(2 * count); // garbage would bring pauses
    new Uint8Array(this.numbers.buffer).set(data.subarray(0, 4 * count));
    if (typeof texts === "string") this.texts = texts.split("\n").map((line) => line.split("\t"));
    const end = (this.at = count - FRAME_NUMBERS);
    this.startFrame(this.next(), this.next(), this.four());
    this.pixels = data;
    this.pixelsAt = 4 * count;
    this.at = this.textAt = 0;
    while (this.at < end) this.calls[this.next()].call(this);
  }

  /** Whether this area of the target stays as the last frame left it.
   * @param {number} x @param {number} y @param {number} width @param {number} height */
  unchanged(x, y, width, height) {
    if (this.target !== this.window) return false;
    const { changed } = this;
    return x >= changed[0] + changed[2] || y >= changed[1] + changed[3] || x + width <= changed[0] || y + height <= changed[1];
  }

  /** @param {Bitmap} bitmap @param {Area} area */
  clipTo(bitmap, ...area) {
    if (bitmap.clip?.every((side, place) => side === area[place])) return;
    const { context } = bitmap;
    bitmap.clip = area;
    context.restore();
    bitmap.font = "";
    context.save();
    context.beginPath();
    context.rect(...area);
    context.clip();
  }

  // Reading the buffer

  next() {
    return this.numbers[this.at++];
  }

  /** @returns {Area} */
  four() {
    return [this.next(), this.next(), this.next(), this.next()];
  }

  /** The place of a transform's numbers, which are skipped. */
  transform() {
    return (this.at += 6) - 6;
  }

  /** Turns the next `count` points into pixels, where they lie. @param {number} transform @param {number} count */
  toPixels(transform, count) {
    const { numbers } = this;
    for (let at = this.at, end = at + 2 * count; at < end; at += 2) {
      const x = numbers[at];
      const y = numbers[at + 1];
      numbers[at] = numbers[transform + 4] + x * numbers[transform] + y * numbers[transform + 2];
      numbers[at + 1] = numbers[transform + 5] + x * numbers[transform + 1] + y * numbers[transform + 3];
    }
  }

  /** @param {number} count */
  bytes(count) {
    this.pixelsAt += count;
    return this.pixels.subarray(this.pixelsAt - count, this.pixelsAt);
  }

  bitmap() {
    return /** @type {Bitmap} */ (this.bitmaps.get(this.next()));
  }

  colour() {
    const rgb = (this.next() << 16) | (this.next() << 8) | this.next();
    let style = this.styles.get(rgb);
    if (!style) {
      if (this.styles.size > 4096) this.styles.clear();
      this.styles.set(rgb, (style = `#${rgb.toString(16).padStart(6, "0")}`));
    }
    return style;
  }

  /** @param {number} blend @param {number} alpha Out of 255. @param {() => void} paint */
  blended(blend, alpha, paint) {
    const { context, canvas, opaque } = this.target;
    const shape = blend === MULTIPLY && !opaque ? this.obtain(canvas.width, canvas.height) : null;
    shape?.context.drawImage(canvas, 0, 0);
    if (blend) context.globalCompositeOperation = BLENDS[blend];
    context.globalAlpha = Math.max(0, alpha) / 255;
    paint();
    context.globalAlpha = 1;
    if (shape) {
      context.globalCompositeOperation = "destination-in"; // multiplying has also painted what was clear
      context.drawImage(shape.canvas, 0, 0);
      this.release(shape);
    }
    if (blend) context.globalCompositeOperation = BLENDS[0];
  }

  // Drawing

  setTarget() {
    this.target = this.bitmap();
    this.shift = this.next();
  }

  clip() {
    const area = this.four();
    this.clipTo(this.target, ...(this.target === this.window ? overlap(area, this.changed) : area));
  }

  fill() {
    const { context } = this.target;
    const [x, y, width, height] = this.four();
    const style = this.colour();
    const alpha = this.next();
    const blend = this.next();
    if (width <= 0 || height <= 0 || this.unchanged(x, y, width, height)) return;
    context.fillStyle = style;
    if (alpha === 255 && !blend) context.fillRect(x, y, width, height);
    else this.blended(blend, alpha, () => context.fillRect(x, y, width, height));
  }

  box() {
    const { context } = this.target;
    const [x, y, width, height] = this.four();
    const [fill, fillAlpha, edge] = [this.colour(), this.next(), this.colour()];
    const [, line, corner] = [this.next(), this.next(), this.next()];
    if (this.unchanged(x, y, width, height)) return;
    /** @param {number} inset */
    const outline = (inset) => {
      context.beginPath();
      context.roundRect(x + inset, y + inset, width - 2 * inset, height - 2 * inset, Math.max(0, corner - inset));
    };
    if (fillAlpha) {
      context.fillStyle = fill;
      context.globalAlpha = fillAlpha / 255;
      outline(line / 2);
      context.fill();
      context.globalAlpha = 1;
    }
    if (line) {
      context.strokeStyle = edge;
      context.lineWidth = line;
      context.lineJoin = "miter";
      outline(line / 2);
      context.stroke();
    }
  }

  /** Strokes a line through the next `count` points. @param {number} count @param {number} width @param {boolean} closed */
  stroke(count, width, closed) {
    const { numbers, at: first } = this;
    const shift = width % 2 ? this.shift : 2 * this.shift; // so that its edges fall between pixels
    const { context } = this.target;
    const last = (this.at += 2 * count) - 2;
    let length = 0;
    let steps = 0;
    context.beginPath();
    for (let at = first; at <= last; at += 2) {
      let x = numbers[at];
      let y = numbers[at + 1];
      if (shift && width > 1 && count > 1) {
        const other = at === first ? at + 2 : at - 2;
        const across = x - numbers[other];
        const down = y - numbers[other + 1];
        const step = Math.max(Math.abs(across), Math.abs(down));
        length += Math.sqrt(across * across + down * down);
        steps += step;
        // As on the desktop, a wide line runs a pixel past its ends, and its width is measured along an axis.
        if (step && width >= 2 && !closed && (at === first || at === last)) {
          x += across / step;
          y += down / step;
        }
      }
      if (at === first) context.moveTo(x + shift, y + shift);
      else context.lineTo(x + shift, y + shift);
    }
    if (closed) context.closePath();
    context.lineWidth = length ? Math.max(1, (width * steps) / length) : width;
    context.stroke();
  }

  /** @param {CanvasLineJoin} join */
  pen(join) {
    const { context } = this.target;
    context.lineJoin = join;
    context.lineCap = this.shift ? "butt" : "round";
    return context;
  }

  lines() {
    this.pen("round").strokeStyle = this.colour();
    const [width, closed, count] = [this.next(), this.next(), this.next()];
    this.stroke(count, width, Boolean(closed));
  }

  hairlines() {
    const [context, transform, width] = [this.pen("round"), this.transform(), this.next()];
    for (let lines = this.next(); lines > 0; lines--) {
      context.strokeStyle = this.colour();
      const count = this.next();
      this.toPixels(transform, count);
      this.stroke(count, width, false);
    }
  }

  /** One long path of scattered lines is far slower to paint than many short ones. */
  segments() {
    const transform = this.transform();
    this.pen("miter").strokeStyle = this.colour(); // a segment has no joins, but round ones still make it slower
    const [width, count] = [this.next(), this.next()];
    this.toPixels(transform, 2 * count);
    for (let left = count; left > 0; left--) this.stroke(2, width, false);
  }

  polygon() {
    const { context } = this.target;
    context.fillStyle = context.strokeStyle = this.colour();
    context.lineJoin = "round";
    this.stroke(this.next(), 1, true);
    context.fill();
  }

  circle() {
    const { context } = this.target;
    context.fillStyle = context.strokeStyle = this.colour();
    const [x, y, whole, width] = this.four().map(Math.floor);
    const radius = whole + this.shift;
    const ring = width > 0 && width < whole;
    context.beginPath();
    context.arc(x + this.shift, y + this.shift, radius - (ring ? width / 2 : 0), 0, 2 * Math.PI);
    context.lineWidth = width || 1;
    if (ring) context.stroke();
    else context.fill();
  }

  plot() {
    const { context } = this.target;
    for (let count = this.next(); count > 0; count--) {
      const x = this.next();
      const y = this.next();
      context.fillStyle = this.colour();
      context.fillRect(x, y, 1, 1);
    }
  }

  text() {
    const { context } = this.target;
    const [face, text] = this.texts[this.textAt++];
    const style = this.colour();
    const [alpha, size, x, y] = this.four();
    const width = this.next();
    const spread = this.next();
    const margin = size / 2 + 2 * spread; // letters may reach past their line
    if (this.unchanged(x - margin, y - size - margin, width + 2 * margin, size + 2 * margin)) return;
    if (alpha < 255) context.globalAlpha = alpha / 255;
    const font = fontOf(face, size);
    if (this.target.font !== font) context.font = this.target.font = font;
    if (spread) {
      this.pen("round").strokeStyle = style;
      context.lineWidth = 2.6 * spread; // as thick as the desktop's, which is shifted to each corner
      context.strokeText(text, x, y);
    } else {
      context.fillStyle = style;
      context.fillText(text, x, y);
    }
    if (alpha < 255) context.globalAlpha = 1;
  }

  draw() {
    const { context } = this.target;
    const { canvas, width, height } = this.bitmap();
    const [part, area, alpha, blend] = [this.four(), this.four(), this.next(), this.next()];
    if (Math.min(width, height, part[2], part[3], area[2], area[3]) <= 0 || this.unchanged(...area)) return;
    context.imageSmoothingEnabled = false;
    if (alpha === 255 && !blend) context.drawImage(canvas, ...part, ...area);
    else this.blended(blend, alpha, () => context.drawImage(canvas, ...part, ...area));
  }

  stamp() {
    const { context } = this.target;
    const transform = this.transform();
    const { canvas, width, height } = this.bitmap();
    const radians = (this.next() * Math.PI) / 180;
    const blend = this.next();
    const count = this.next();
    this.toPixels(transform, count);
    if (radians) context.imageSmoothingEnabled = false;
    this.blended(blend, 255, () => {
      for (let left = count; left > 0; left--) {
        const x = this.next();
        const y = this.next();
        if (radians) {
          const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
          context.setTransform(cos, sin, -sin, cos, x + 0.5, y + 0.5);
          context.drawImage(canvas, -width / 2, -height / 2);
        } else context.drawImage(canvas, Math.floor(x + 1 - width / 2), Math.floor(y + 1 - height / 2));
      }
      if (radians) context.resetTransform();
    });
  }

  // Making and freeing bitmaps

  /** A clear one, or with no `alpha` a black one. @param {number} width @param {number} height @returns {Bitmap} */
  obtain(width, height, alpha = true) {
    [width, height] = [Math.max(1, width), Math.max(1, height)];
    const place = this.spare.findIndex((each) => each.width === width && each.height === height && each.alpha === alpha);
    if (place < 0) return bitmapOn(Object.assign(document.createElement("canvas"), { width, height }), alpha);
    const [bitmap] = this.spare.splice(place, 1);
    bitmap.context.restore();
    bitmap.context.clearRect(0, 0, width, height);
    bitmap.opaque = false;
    bitmap.font = "";
    bitmap.clip = undefined;
    return bitmap;
  }

  /** @param {Bitmap} bitmap */
  release(bitmap) {
    const small = bitmap.width * bitmap.height <= MOST_SPARE_PIXELS;
    if (small) this.spare.push(bitmap);
    const dropped = !small ? bitmap : this.spare.length > MOST_SPARE_BITMAPS ? this.spare.shift() : null;
    if (dropped) dropped.canvas.width = dropped.canvas.height = 0; // Safari frees a canvas's memory no sooner
  }

  made(alpha = true) {
    const number = this.next();
    const bitmap = this.obtain(this.next(), this.next(), alpha);
    this.bitmaps.set(number, bitmap);
    return bitmap;
  }

  free() {
    const number = this.next();
    this.release(/** @type {Bitmap} */ (this.bitmaps.get(number)));
    this.bitmaps.delete(number);
  }

  blank() {
    const bitmap = this.made(this.numbers[this.at + BLANK_OPACITY] !== 255);
    bitmap.context.fillStyle = this.colour();
    bitmap.opaque = this.next() === 255;
    if (bitmap.opaque) bitmap.context.fillRect(0, 0, bitmap.width, bitmap.height);
  }

  /** Good until the next call. @param {number} width @param {number} height */
  scratchImage(width, height) {
    const length = 4 * width * height;
    if (width * height > MOST_SPARE_PIXELS) return new ImageData(width, height);
    if (this.scratch.byteLength < length) this.scratch = new ArrayBuffer(length);
    return new ImageData(new Uint8ClampedArray(this.scratch, 0, length), width);
  }

  fromRgba() {
    const { context, width, height } = this.made();
    const image = this.scratchImage(width, height);
    image.data.set(this.bytes(image.data.length));
    context.putImageData(image, 0, 0);
  }

  fromPalette() {
    const { context, width, height } = this.made();
    const [colours, clear] = [this.next(), this.next()];
    const rgb = this.bytes(3 * colours);
    const rgba = new Uint8Array(4 * 256);
    for (let index = 0; index < colours; index++) {
      for (let part = 0; part < 3; part++) rgba[4 * index + part] = rgb[3 * index + part];
      rgba[4 * index + 3] = index === clear ? 0 : 255;
    }
    const image = this.scratchImage(width, height);
    lookUp(this.bytes(width * height), new Int32Array(rgba.buffer), new Int32Array(image.data.buffer));
    context.putImageData(image, 0, 0);
  }

  resized() {
    const bitmap = this.made();
    const source = this.bitmap();
    const { width, height } = bitmap.canvas;
    // Browsers blend only four pixels for each new one, so shrink to a power of two times the size, then by halves.
    const shrinking = Math.min(source.canvas.width / width, source.canvas.height / height);
    let step = source;
    for (let times = 2 ** Math.max(0, Math.ceil(Math.log2(shrinking)) - 1); times >= 1; times /= 2) {
      const next = times === 1 ? bitmap : this.obtain(width * times, height * times);
      const [left, across] = stretched(step.canvas.width, next.canvas.width);
      const [top, down] = stretched(step.canvas.height, next.canvas.height);
      next.context.imageSmoothingEnabled = true;
      next.context.drawImage(step.canvas, left, top, across, down);
      if (step !== source) this.release(step);
      step = next;
    }
    bitmap.opaque = source.opaque;
  }

  /** Makes a bitmap from another's pixels. Safari's canvas has no filters. @param {(image: ImageData) => void} change */
  filtered(change) {
    const bitmap = this.made();
    const source = this.bitmap();
    const { width, height } = bitmap.canvas;
    Object.assign(this.ruler.canvas, { width, height });
    this.rulerFont = "";
    this.ruler.drawImage(source.canvas, 0, 0);
    const image = this.ruler.getImageData(0, 0, width, height);
    change(image);
    bitmap.context.putImageData(image, 0, 0);
    bitmap.opaque = source.opaque;
  }

  blurred() {
    this.filtered(({ data, width, height }) => {
      let variance = (0.9 * this.next()) ** 2; // the desktop's Gaussian is cut short, which narrows it
      const values = Float32Array.from(data);
      for (let passes = 3; passes > 0; passes--) {
        const reach = Math.round((Math.sqrt((12 * Math.max(0, variance)) / passes + 1) - 1) / 2);
        variance -= (reach * (reach + 1)) / 3;
        if (!reach) continue;
        boxBlur(values, height, 4 * width, width, 4, reach);
        boxBlur(values, width, 4, height, 4 * width, reach);
      }
      data.set(values);
    });
  }

  greyed() {
    this.filtered(({ data }) => {
      for (let at = 0; at < data.length; at += 4) {
        data.fill(0.299 * data[at] + 0.587 * data[at + 1] + 0.114 * data[at + 2], at, at + 3);
      }
    });
  }
}
