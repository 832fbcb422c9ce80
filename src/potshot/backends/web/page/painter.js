// Plays back a frame's drawing calls on Canvas 2D. graphics.py writes them.

/**
 * @typedef {object} Bitmap
 * @property {HTMLCanvasElement} canvas
 * @property {CanvasRenderingContext2D} context
 * @property {boolean} opaque
 */

/** @type {GlobalCompositeOperation[]} */
const BLENDS = ["source-over", "lighter", "multiply"];
const MULTIPLY = 2;
const MOST_SPARE_BITMAPS = 24;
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

/** One pass of a box blur along rows (`step` 4) or columns. Three passes each way come close to a Gaussian.
 * @param {Float32Array} values @param {number} lines @param {number} lineStep @param {number} length
 * @param {number} step @param {number} reach */
function boxBlur(values, lines, lineStep, length, step, reach) {
  const line = new Float32Array(length);
  for (let each = 0; each < lines * 4; each++) {
    const start = (each >> 2) * lineStep + (each & 3);
    for (let at = 0; at < length; at++) line[at] = values[start + at * step];
    const value = (/** @type {number} */ at) => line[Math.max(0, Math.min(length - 1, at))];
    let sum = 0;
    for (let at = -reach; at <= reach; at++) sum += value(at);
    for (let at = 0; at < length; at++) {
      values[start + at * step] = sum / (2 * reach + 1);
      sum += value(at + reach + 1) - value(at - reach);
    }
  }
}

export class Painter {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    /** @type {Bitmap} */
    this.window = { canvas, context: contextOf(canvas, { alpha: false }), opaque: true };
    this.bitmaps = new Map([[0, this.window]]);
    /** Freed bitmaps. Some images are made anew each frame, and making a canvas is slow. @type {Bitmap[]} */
    this.spare = [];
    this.target = this.window;
    /** Added to a shape's coordinates. */
    this.shift = 0.5;
    this.ruler = contextOf(document.createElement("canvas"), { willReadFrequently: true });
    /** @type {Map<number, string>} */
    this.styles = new Map();
    /** @type {Float32Array} */
    this.numbers = new Float32Array();
    /** @type {Uint8Array} */
    this.pixels = new Uint8Array();
    /** @type {string[]} */
    this.texts = [];
    this.at = this.pixelsAt = this.textAt = 0;
    /** In the order of graphics.py's Call. */
    this.calls = [
      this.setTarget,
      this.clip,
      this.fill,
      this.box,
      this.lines,
      this.segments,
      this.polygon,
      this.circle,
      this.plot,
      this.text,
      this.draw,
      this.stamp,
      this.stampTurned,
      this.blank,
      this.fromRgba,
      this.fromPalette,
      this.copy,
      this.resized,
      this.blurred,
      this.greyed,
      this.free,
    ];
  }

  /** @param {string} text @param {string} face @param {number} size */
  measure(text, face, size) {
    this.ruler.font = fontOf(face, size);
    return this.ruler.measureText(text);
  }

  /** This clears the canvas, so it is done only as a frame is drawn. @param {number} width @param {number} height */
  resize(width, height) {
    const { canvas } = this.window;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  /** @param {Float32Array} numbers @param {string} texts @param {Uint8Array} pixels */
  play(numbers, texts, pixels) {
    Object.assign(this, { numbers, pixels, texts: texts.split("\n"), at: 0, pixelsAt: 0, textAt: 0 });
    while (this.at < numbers.length) this.calls[this.next()].call(this);
  }

  // Reading the buffer

  next() {
    return this.numbers[this.at++];
  }

  /** @returns {[number, number, number, number]} */
  four() {
    return [this.next(), this.next(), this.next(), this.next()];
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

  path() {
    const { context } = this.target;
    context.beginPath();
    for (let count = this.next(); count > 0; count--) context.lineTo(this.next() + this.shift, this.next() + this.shift);
  }

  /** @param {number} blend @param {number} alpha Out of 255. @param {() => void} paint */
  blended(blend, alpha, paint) {
    const { context, canvas, opaque } = this.target;
    const shape = blend === MULTIPLY && !opaque ? this.obtain(canvas.width, canvas.height) : null;
    shape?.context.drawImage(canvas, 0, 0);
    context.globalCompositeOperation = BLENDS[blend];
    context.globalAlpha = Math.max(0, alpha) / 255;
    paint();
    context.globalAlpha = 1;
    if (shape) {
      context.globalCompositeOperation = "destination-in"; // multiplying has also painted what was clear
      context.drawImage(shape.canvas, 0, 0);
      this.release(shape);
    }
    context.globalCompositeOperation = BLENDS[0];
  }

  // Drawing

  setTarget() {
    this.target = this.bitmap();
    this.shift = this.next();
  }

  clip() {
    const { context } = this.target;
    context.restore();
    context.save();
    context.beginPath();
    context.rect(...this.four());
    context.clip();
  }

  fill() {
    const { context } = this.target;
    const [x, y, width, height] = this.four();
    context.fillStyle = this.colour();
    const alpha = this.next();
    const blend = this.next();
    if (width <= 0 || height <= 0) return;
    if (alpha === 255 && !blend) context.fillRect(x, y, width, height);
    else this.blended(blend, alpha, () => context.fillRect(x, y, width, height));
  }

  box() {
    const { context } = this.target;
    const [x, y, width, height] = this.four();
    const [fill, fillAlpha, edge] = [this.colour(), this.next(), this.colour()];
    const [, line, corner] = [this.next(), this.next(), this.next()];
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
      outline(line / 2);
      context.stroke();
    }
  }

  pen() {
    const { context } = this.target;
    context.strokeStyle = this.colour();
    context.lineWidth = this.next();
    context.lineJoin = "round";
    context.lineCap = this.shift ? "butt" : "round";
    return context;
  }

  lines() {
    const context = this.pen();
    const closed = this.next();
    this.path();
    if (closed) context.closePath();
    context.stroke();
  }

  segments() {
    const context = this.pen();
    const { shift } = this;
    for (let count = this.next(); count > 0; count--) {
      context.beginPath(); // one long path of scattered lines is far slower to paint than many short ones
      context.moveTo(this.next() + shift, this.next() + shift);
      context.lineTo(this.next() + shift, this.next() + shift);
      context.stroke();
    }
  }

  polygon() {
    const { context } = this.target;
    context.fillStyle = context.strokeStyle = this.colour();
    this.path();
    context.closePath();
    context.fill();
    context.lineWidth = 1;
    context.stroke();
  }

  circle() {
    const { context } = this.target;
    context.fillStyle = context.strokeStyle = this.colour();
    const [x, y, radius, width] = this.four();
    const ring = width > 0 && width < radius;
    context.beginPath();
    context.arc(x + this.shift, y + this.shift, radius - (ring ? width / 2 : 0), 0, 2 * Math.PI);
    context.lineWidth = width || 1;
    if (ring) context.stroke();
    else context.fill();
  }

  plot() {
    const { context } = this.target;
    for (let count = this.next(); count > 0; count--) {
      const [x, y] = [this.next(), this.next()];
      context.fillStyle = this.colour();
      context.fillRect(x, y, 1, 1);
    }
  }

  text() {
    const { context } = this.target;
    const [face, text] = this.texts[this.textAt++].split("\t");
    context.fillStyle = this.colour();
    const [alpha, size, x, y] = this.four();
    context.globalAlpha = alpha / 255;
    context.font = fontOf(face, size);
    context.fillText(text, x, y);
    context.globalAlpha = 1;
  }

  draw() {
    const { context } = this.target;
    const { canvas } = this.bitmap();
    const [part, area, alpha, blend] = [this.four(), this.four(), this.next(), this.next()];
    if (Math.min(canvas.width, canvas.height, part[2], part[3], area[2], area[3]) <= 0) return;
    context.imageSmoothingEnabled = false;
    this.blended(blend, alpha, () => context.drawImage(canvas, ...part, ...area));
  }

  stamp() {
    const { context } = this.target;
    this.blended(this.next(), 255, () => {
      for (let count = this.next(); count > 0; count--) {
        const { canvas } = this.bitmap();
        const left = Math.floor(this.next() + 1 - canvas.width / 2);
        context.drawImage(canvas, left, Math.floor(this.next() + 1 - canvas.height / 2));
      }
    });
  }

  stampTurned() {
    const { context } = this.target;
    const { canvas } = this.bitmap();
    const [x, y, degrees, blend] = this.four();
    context.translate(x + 0.5, y + 0.5);
    context.rotate((degrees * Math.PI) / 180);
    this.blended(blend, 255, () => context.drawImage(canvas, -canvas.width / 2, -canvas.height / 2));
    context.resetTransform();
  }

  // Making and freeing bitmaps

  /** A clear one. @param {number} width @param {number} height @returns {Bitmap} */
  obtain(width, height) {
    [width, height] = [Math.max(1, width), Math.max(1, height)];
    const place = this.spare.findIndex(({ canvas }) => canvas.width === width && canvas.height === height);
    if (place < 0) {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      return { canvas, context: contextOf(canvas), opaque: false };
    }
    const [bitmap] = this.spare.splice(place, 1);
    bitmap.context.restore();
    bitmap.context.clearRect(0, 0, width, height);
    bitmap.opaque = false;
    return bitmap;
  }

  /** @param {Bitmap} bitmap */
  release(bitmap) {
    const small = bitmap.canvas.width * bitmap.canvas.height <= MOST_SPARE_PIXELS;
    if (small) this.spare.push(bitmap);
    const dropped = !small ? bitmap : this.spare.length > MOST_SPARE_BITMAPS ? this.spare.shift() : null;
    if (dropped) dropped.canvas.width = dropped.canvas.height = 0; // Safari frees a canvas's memory no sooner
  }

  made() {
    const number = this.next();
    const bitmap = this.obtain(this.next(), this.next());
    this.bitmaps.set(number, bitmap);
    return bitmap;
  }

  free() {
    const number = this.next();
    this.release(/** @type {Bitmap} */ (this.bitmaps.get(number)));
    this.bitmaps.delete(number);
  }

  blank() {
    const bitmap = this.made();
    bitmap.context.fillStyle = this.colour();
    bitmap.opaque = this.next() === 255;
    if (bitmap.opaque) bitmap.context.fillRect(0, 0, bitmap.canvas.width, bitmap.canvas.height);
  }

  fromRgba() {
    const { canvas, context } = this.made();
    const image = new ImageData(canvas.width, canvas.height);
    image.data.set(this.bytes(image.data.length));
    context.putImageData(image, 0, 0);
  }

  fromPalette() {
    const { canvas, context } = this.made();
    const [colours, clear] = [this.next(), this.next()];
    const rgb = this.bytes(3 * colours);
    const rgba = new Uint8Array(4 * 256);
    for (let index = 0; index < colours; index++) {
      for (let part = 0; part < 3; part++) rgba[4 * index + part] = rgb[3 * index + part];
      rgba[4 * index + 3] = index === clear ? 0 : 255;
    }
    const image = new ImageData(canvas.width, canvas.height);
    const [palette, pixels] = [new Uint32Array(rgba.buffer), new Uint32Array(image.data.buffer)];
    const indices = this.bytes(pixels.length);
    for (let at = 0; at < pixels.length; at++) pixels[at] = palette[indices[at]];
    context.putImageData(image, 0, 0);
  }

  copy() {
    const bitmap = this.made();
    bitmap.context.drawImage(this.bitmap().canvas, -this.next(), -this.next());
    bitmap.opaque = true;
  }

  resized() {
    const bitmap = this.made();
    const source = this.bitmap();
    const { width, height } = bitmap.canvas;
    let step = source;
    for (let last = false; !last; ) {
      // Browsers blend only four pixels for each new one, so shrink by at most a half at a time.
      const half = [Math.ceil(step.canvas.width / 2), Math.ceil(step.canvas.height / 2)];
      last = half[0] <= width && half[1] <= height;
      const smaller = last ? bitmap : this.obtain(Math.max(width, half[0]), Math.max(height, half[1]));
      smaller.context.imageSmoothingEnabled = true;
      smaller.context.drawImage(step.canvas, 0, 0, smaller.canvas.width, smaller.canvas.height);
      if (step !== source) this.release(step);
      step = smaller;
    }
    bitmap.opaque = source.opaque;
  }

  /** Makes a bitmap from another's pixels. Safari's canvas has no filters. @param {(image: ImageData) => void} change */
  filtered(change) {
    const bitmap = this.made();
    const source = this.bitmap();
    const { width, height } = bitmap.canvas;
    Object.assign(this.ruler.canvas, { width, height });
    this.ruler.drawImage(source.canvas, 0, 0);
    const image = this.ruler.getImageData(0, 0, width, height);
    change(image);
    bitmap.context.putImageData(image, 0, 0);
    bitmap.opaque = source.opaque;
  }

  blurred() {
    this.filtered(({ data, width, height }) => {
      const deviation = this.next();
      const reach = Math.max(1, Math.round((Math.sqrt(4 * deviation * deviation + 1) - 1) / 2));
      const values = Float32Array.from(data);
      for (let pass = 0; pass < 3; pass++) {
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
