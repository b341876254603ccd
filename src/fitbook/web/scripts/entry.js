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
    // The course writes 1.250 for a little over one, so only a large answer makes that form doubtful.
    if (/^[1-9]\d{0,2}[,.]\d{3}$/.test(text) && (large || text.includes(","))) {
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

  /**
   * @param {string} typed
   * @param {string} unit
   * @param {boolean} large whether the answer is in the thousands
   * @returns {Entry}
   */
  return (typed, unit, large) => {
    let text = typed
      .replace(/(\d)([¼-¾⅐-⅞])/g, "$1 $2")
      .normalize("NFKC")
      .toLowerCase()
      .trim();
    const suffix = unit.normalize("NFKC").toLowerCase();
    if (suffix && text.endsWith(suffix)) text = text.slice(0, -suffix.length);
    text = text
      .replace(/[০-৯]/g, (digit) => String(digit.charCodeAt(0) - "০".charCodeAt(0)))
      .replace(/[−–—]/g, "-")
      .replace(/[$₦€£৳₹¥]/g, "")
      .replace(/\s+/g, " ")
      .replace(/ ?([-+/⁄%.,]) ?/g, "$1")
      .trim();
    const parts = text.match(/^([-+]?)([^/⁄%]+)(?:[/⁄]([^/⁄%]+))?(%?)$/);
    if (!parts) return HELP;
    const [top, bottom] = [decimal(parts[2], large), parts[3] ? decimal(parts[3]) : { value: 1 }];
    if ("message" in top) return top;
    if ("message" in bottom) return bottom;
    const value = ((parts[1] === "-" ? -1 : 1) * top.value) / bottom.value;
    return Number.isFinite(value) ? { value, percent: parts[4] === "%" } : HELP;
  };
})();
