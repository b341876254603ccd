// Read a number as people type it.

/** @typedef {{ value: number, percent?: boolean } | { message: string }} Entry */

const readEntry = (() => {
  const HELP = { message: "Type one number, such as 1.25, 5/4 or 57%." };

  /**
   * @param {string} text
   * @returns {Entry}
   */
  function decimal(text, large = false) {
    /** @param {string} mark */
    const grouped = (mark) => new RegExp(`^[1-9]\\d{0,2}(${mark}\\d{3})+`);
    // The course writes 1,250 for over a thousand and 1.250 for a little over one. Either is
    // doubtful only where the answer is of the other size.
    if (/^[1-9]\d{0,2}[,.]\d{3}$/.test(text)) {
      if (large === text.includes(",")) return { value: Number(text.replace(",", "")) };
      const [whole, part] = [text.replace(/[,.]/, ""), text.replace(",", ".")];
      return {
        message: `${text} could mean ${whole} or ${part}. Type ${whole}, or ${part}0 for the decimal.`,
      };
    }
    if (/^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/.test(text)) return { value: Number(text) };
    if (/^\d*,\d+$/.test(text)) return { value: Number(text.replace(",", ".")) };
    // Two groups or a decimal part settle which mark is which. 1,00,000 is a lakh.
    if (/^[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d+)?$/.test(text))
      return { value: Number(text.replaceAll(",", "")) };
    for (const mark of ["\\.", " "]) {
      const whole = text.match(grouped(mark))?.[0];
      if (whole && /^([.,]\d+)?$/.test(text.slice(whole.length))) {
        return {
          value: Number(whole.replace(/\D/g, "") + text.slice(whole.length).replace(",", ".")),
        };
      }
    }
    return HELP;
  }

  /** Other names for the words of a unit, in the singular. */
  const SAME = new Map(
    Object.entries({
      kilometre: "km",
      kilometer: "km",
      centimetre: "cm",
      centimeter: "cm",
      millimetre: "mm",
      millimeter: "mm",
      metre: "m",
      meter: "m",
      kilogram: "kg",
      gram: "g",
      hour: "h",
      hr: "h",
      minute: "min",
      kph: "km per h",
      kmh: "km per h",
      kmph: "km per h",
      usd: "dollar",
      tk: "taka",
      bdt: "taka",
    }),
  );
  const MULTIPLIER =
    /\b(k|m|hundred|thousand|lakh|crore|million|billion|half|third|quarter|squared)\b/;

  /**
   * One way of writing a unit, so that "Kilometres an hour" equals "km/h".
   * @param {string} unit
   */
  function plainUnit(unit) {
    const words = unit.replace(/\/|\b(an?|each)\b/g, " per ").match(/[^\s.]+/g) ?? [];
    const singular = words.map((word) => word.replace(/(..)s$/, "$1"));
    return singular.map((word) => `${SAME.get(word) ?? word} `).join("");
  }

  /**
   * Either half will do for "taka per km".
   * @param {string} words
   * @param {string} unit
   */
  function namesUnit(words, unit) {
    const [given, wanted] = [plainUnit(words), plainUnit(unit)];
    return wanted.startsWith(given) || (given.startsWith("per ") && wanted.endsWith(given));
  }

  /** @param {string} text */
  function tidy(text) {
    return text
      .replace(/(\d)([¼-¾⅐-⅞])/g, "$1 $2")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[০-৯]/g, (digit) => String(digit.charCodeAt(0) - "০".charCodeAt(0)))
      .replace(/[−–—]/g, "-")
      .replace(/\p{Sc}/gu, "")
      .replace(/per ?cent\b/, "%")
      .replace(/^minus /, "-")
      .replace(/\s+/g, " ")
      .replace(/ ?([-+/⁄%.,]) ?/g, "$1")
      .trim();
  }

  /**
   * @param {string} typed
   * @param {string} unit
   * @param {boolean} large whether the answer is in the thousands
   * @returns {Entry}
   */
  return (typed, unit, large) => {
    const text = tidy(typed)
      .replace(/^(about|\w+ ?=|[=≈~]) ?/, "")
      .replace(/\.$/, "");
    // A sign, a number or a fraction, a per cent sign, and a unit that has no digit before its end.
    const parts = text.match(
      /^([-+]?)([\d.,][\d., ]*?(?:e[-+]?\d+)?)(?:[/⁄]([\d.,]+))?(%?) ?([\p{L}°/]\D*[23]?)?$/u,
    );
    if (!parts) return HELP;
    const [, sign, above, below = "1", percent, words = ""] = parts;
    const [top, bottom] = [decimal(above, large), decimal(below)];
    if ("message" in top) return top;
    if ("message" in bottom) return bottom;
    if (unit && !namesUnit(words, tidy(unit))) {
      return { message: `Give one number, in ${unit}.` };
    }
    // With no unit, "8 leaves" will do, but not "8 thousand".
    if (!unit && (MULTIPLIER.test(words) || /\d/.test(words))) return HELP;
    const value = ((sign === "-" ? -1 : 1) * top.value) / bottom.value;
    return Number.isFinite(value) ? { value, percent: percent === "%" } : HELP;
  };
})();

/**
 * 57% and 0.57 are the same share, whichever way the answer is stated.
 * @param {{ value: number, percent?: boolean }} entry
 * @param {boolean} inPercent
 * @returns {number[]} what the learner may have meant, the likeliest first
 */
function readingsOf({ value, percent }, inPercent) {
  if (!inPercent) return [percent ? value / 100 : value];
  return percent ? [value] : [value, value * 100];
}
