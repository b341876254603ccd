// Python as spans with Pygments' classes, so that typed code has the colours of a listing.

const highlighted = (() => {
  /** @param {string} words */
  const setOf = (words) => new Set(words.split(/\s+/));
  const KEYWORDS =
    setOf(`as assert async await break class continue def del elif else except finally
    for from global if import lambda nonlocal pass raise return try while with yield`);
  const OPERATORS = setOf("and in is not or");
  const BUILTINS =
    setOf(`abs all any bin bool bytes callable chr cls complex dict dir divmod enumerate
    eval filter float format frozenset getattr globals hasattr hash hex id input int isinstance
    issubclass iter len list locals map max min next object oct open ord pow print property range repr
    reversed round self set setattr slice sorted staticmethod str sum super tuple type vars zip`);
  // A string that is still being typed runs to the end of its line.
  const TOKEN = new RegExp(
    [
      /(?<comment>#.*)/,
      /(?<prefix>[rbfu]{0,2})(?<string>(?<three>"""|''')(?:\\[\s\S]|[\s\S])*?(?:\k<three>|$))/,
      /(?<shortPrefix>[rbfu]{0,2})(?<short>(?<one>["'])(?:\\[\s\S]|(?!\k<one>).)*\k<one>?)/,
      /(?<number>0[xob][\da-f_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[-+]?\d+)?j?)/,
      /(?<name>[\p{L}_][\p{L}\p{N}_]*)/u,
      /(?<space>\s+)|[\s\S]/,
    ]
      .map(({ source }) => source)
      .join("|"),
    "giu",
  );
  // An escape, a doubled brace, or a field: its expression, then its format.
  const INSIDE_STRING = /(\\.)|\{\{|\{((?:[^{}:![(]|!=|\[[^\]]*\]|\([^{}]*\))*)(?=[:!}])/g;

  /** @type {(kind: string, text: string) => Node | string} */
  const span = (kind, text) => (kind ? element("span", { className: kind }, text) : text);

  /**
   * @param {string} name
   * @param {string} before the line up to the name
   */
  function kindOfName(name, before) {
    if (KEYWORDS.has(name)) return "k";
    if (OPERATORS.has(name)) return "o";
    if (/^\s*(import\s.*|from\s+[\w.]*)$|\b(def|class)\s+$/.test(before)) return "nf";
    if (before.endsWith(".")) return "";
    if (BUILTINS.has(name)) return "nb";
    return /^([A-Z]\w*(Error|Warning)|Exception)$/.test(name) ? "nf" : "";
  }

  /**
   * @param {string} prefix
   * @param {string} text
   */
  function* stringParts(prefix, text) {
    yield prefix;
    let done = 0;
    for (const { 0: whole, 1: escaped, 2: expression, index } of text.matchAll(INSIDE_STRING)) {
      const isField = expression !== undefined && /f/i.test(prefix);
      if (!isField && !(escaped && !/r/i.test(prefix))) continue;
      yield span("s", text.slice(done, isField ? index + 1 : index));
      yield* isField ? highlighted(expression) : [span("se", whole)];
      done = index + whole.length;
    }
    yield span("s", text.slice(done));
  }

  /**
   * @param {string} code
   * @returns {(Node | string)[]} whose text is exactly the code
   */
  function highlighted(code) {
    return [...code.matchAll(TOKEN)].flatMap(({ 0: text, index, groups = {} }) => {
      const { comment, number, name, space } = groups;
      const string = groups.string ?? groups.short;
      if (string) return [...stringParts(groups.prefix ?? groups.shortPrefix, string)];
      if (comment || number) return span(comment ? "c" : "m", text);
      const before = code.slice(code.lastIndexOf("\n", index) + 1, index);
      if (name) return span(kindOfName(name, before), text);
      const inModuleName = text === "." && kindOfName("", before) === "nf";
      return space ? text : span(inModuleName ? "nf" : "o", text);
    });
  }

  return highlighted;
})();
