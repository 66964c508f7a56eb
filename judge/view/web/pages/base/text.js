// Formatting numbers, and making untrusted text safe to show.

/**
 * Control characters and direction overrides, made visible.
 * @param {string} text
 */
function plain(text) {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, (letter) =>
    letter === "\r" ? "" : `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/**
 * A program's output. A terminal's colour codes become colours, and its other codes are dropped.
 * @param {string} text
 * @returns {Content[]}
 */
function terminalText(text) {
  let color = "";
  // eslint-disable-next-line no-control-regex
  return text.split(/\x1b\[([0-9;?]*[A-Za-z])/).map((part, index) => {
    if (index % 2 === 0) {
      return color && part ? h("span", { class: color }, part) : part;
    }
    // Colours from a palette of 256 or more have arguments, which are not codes.
    const codes = part.replace(/\b[34]8;(5;\d+|2;\d+;\d+;\d+)/g, "1").slice(0, -1);
    for (const code of part.endsWith("m") ? codes.split(";").map(Number) : []) {
      if (code === 0 || /^[39]\d$/.test(`${code}`)) {
        color = code % 10 >= 1 && code % 10 <= 6 ? `ansi${code % 10}` : "";
      }
    }
    return null;
  });
}

/** `length` whole numbers, counting up. @type {(length: number, first?: number) => number[]} */
const range = (length, first = 0) => Array.from({ length }, (_, index) => first + index);

/** Making a number format is slow, so each is made once. @type {Record<string, Intl.NumberFormat>} */
const numberFormats = {};

/**
 * @param {number | null | undefined} value
 * @param {number} most The most digits after the point.
 * @param {number} least The fewest.
 */
function figure(value, most = 2, least = 0) {
  numberFormats[`${most} ${least}`] ??= new Intl.NumberFormat("en", {
    maximumFractionDigits: most,
    minimumFractionDigits: least,
    signDisplay: "negative",
  });
  return typeof value === "number" ? numberFormats[`${most} ${least}`].format(value) : "–";
}

/** @type {(value: number, most?: number, least?: number) => string} */
function signed(value, most, least) {
  return (value < 0 ? "" : "+") + figure(value, most, least);
}

/**
 * Writes the numbers of a column with the same digits after the point: as few as they need.
 * @param {(number | null | undefined)[]} values
 * @returns {(value: number | null | undefined) => string}
 */
function columnFormat(values) {
  const known = values.filter((value) => typeof value === "number");
  const isExact = (/** @type {number} */ digits) =>
    known.every((value) => Number(value.toFixed(digits)) === value);
  const digits = known.some((value) => Math.abs(value) >= 1000) ? 0 : ([0, 1].find(isExact) ?? 2);
  return (value) => figure(value, digits, digits);
}

/** The plurals that need more than an "s". @type {Record<string, string>} */
const PLURALS = { match: "matches", "rated match": "rated matches", person: "people" };

/** @type {(count: number, one: string) => string} */
function counted(count, one) {
  const many = PLURALS[one] ?? `${one}s`;
  return `${figure(count)} ${count === 1 ? one : many}`;
}

/** @param {string} text */
const firstLine = (text) => text.split("\n")[0];

/** @param {number} ms */
function duration(ms) {
  return ms < 10000 ? `${figure(ms, 1, 1)} ms` : `${figure(ms / 1000, 1, 1)} s`;
}
