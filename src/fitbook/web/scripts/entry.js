// Read a number as people type it. Gives { value, percent }, or { message } if that is not possible.
Fitbook.readEntry = (() => {
  const HELP = { message: "Type one number, such as 1.25, 5/4 or 57%." };

  function decimal(text, large = false) {
    const grouped = (mark) => new RegExp(`^[1-9]\\d{0,2}(${mark}\\d{3})+`);
    // The course writes 1.250 for a little over one, so only a large answer makes that form doubtful.
    if (/^[1-9]\d{0,2}[,.]\d{3}$/.test(text) && (large || text.includes(","))) {
      const [whole, part] = [text.replace(/[,.]/, ""), text.replace(",", ".")];
      return { message: `${text} could mean ${whole} or ${part}. Type ${whole}, or ${part}0 for the decimal.` };
    }
    if (/^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/.test(text)) return { value: Number(text) };
    if (/^\d*,\d+$/.test(text)) return { value: Number(text.replace(",", ".")) };
    // Two groups or a decimal part settle which mark is which. 1,00,000 is a lakh.
    if (/^[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d+)?$/.test(text)) return { value: Number(text.replaceAll(",", "")) };
    for (const mark of ["\\.", " "]) {
      if (grouped(mark).test(text) && /^([.,]\d+)?$/.test(text.replace(grouped(mark), ""))) {
        const [whole] = text.match(grouped(mark));
        return { value: Number(whole.replace(/\D/g, "") + text.slice(whole.length).replace(",", ".")) };
      }
    }
    return HELP;
  }

  return (typed, unit = "", large = false) => {
    let text = typed.replace(/(\d)([¼-¾⅐-⅞])/g, "$1 $2").normalize("NFKC").toLowerCase().trim();
    const suffix = unit.normalize("NFKC").toLowerCase();
    if (suffix && text.endsWith(suffix)) text = text.slice(0, -suffix.length);
    text = text
      .replace(/[০-৯]/g, (digit) => digit.charCodeAt(0) - "০".charCodeAt(0))
      .replace(/[−–—]/g, "-")
      .replace(/[$₦€£৳₹¥]/g, "")
      .replace(/\s+/g, " ")
      .replace(/ ?([-+/⁄%.,]) ?/g, "$1")
      .trim();
    const parts = text.match(/^([-+]?)([^/⁄%]+)(?:[/⁄]([^/⁄%]+))?(%?)$/);
    if (!parts) return HELP;
    const [top, bottom] = [decimal(parts[2], large), parts[3] ? decimal(parts[3]) : { value: 1 }];
    if (top.message || bottom.message) return top.message ? top : bottom;
    const value = ((parts[1] === "-" ? -1 : 1) * top.value) / bottom.value;
    return Number.isFinite(value) ? { value, percent: parts[4] === "%" } : HELP;
  };
})();
