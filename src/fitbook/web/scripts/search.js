// Respell a query in the course's own words, and put the section that teaches a term first.

/**
 * @typedef {object} SearchEntry A page or a section in the index.
 * @property {string} location
 * @property {string} title
 * @property {string} text as HTML
 * @property {string[]} [teaches] the glossary's terms, from site/search.py
 *
 * @typedef {SearchEntry & { score: number }} SearchHit
 *
 * @typedef {object} SearchAid
 * @property {(query: string) => string} respell
 * @property {(pages: SearchHit[][], query: string) => SearchHit[][]} rank each page's hits, best first
 */

fitbookTheme.onSearchIndex((entries) => {
  const WORD = /[\p{L}\p{M}\p{N}_]+/gu;
  // Every word also matches the longer words that it begins, so these would match nearly all.
  const FILLER = /^(a|an|and|are|do|does|how|i|in|is|of|the|to|what|why)$/;
  /** @param {string} text */
  const wordsOf = (text) => text.toLowerCase().match(WORD) ?? [];

  /**
   * The same for spellings that differ only by country, by an accent, or as R2 does from R².
   * @param {string} word
   */
  function skeleton(word) {
    const plain = word.normalize("NFKD").replace(/\p{M}/gu, "");
    return plain
      .replace(/([iy])z/g, "$1s")
      .replace(/(\w{3})our/, "$1or")
      .replace(/(\w{2}t)re(?=s?$)/, "$1er")
      .replace(/ell(?=ed|ing)/, "el");
  }

  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const { title, text } of entries) {
    for (const word of wordsOf(`${title} ${text}`)) uses.set(word, (uses.get(word) ?? 0) + 1);
  }
  const commonestFirst = [...uses].sort(([, a], [, b]) => b - a);
  const vocabulary = commonestFirst.map(([word]) => ({ word, key: skeleton(word) }));

  /**
   * Whether `slips` letters added, dropped, changed or swapped can turn one word into the other.
   * @param {string} a
   * @param {string} b
   * @param {number} slips
   * @returns {boolean}
   */
  function within(a, b, slips) {
    if (a === b) return true;
    if (!slips || Math.abs(a.length - b.length) > slips) return false;
    let at = 0;
    while (a[at] === b[at]) at += 1;
    const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
    const skips = [[1, 1], [1, 0], [0, 1], ...(swapped ? [[2, 2]] : [])];
    return skips.some(([i, j]) => within(a.slice(at + i), b.slice(at + j), slips - 1));
  }

  /**
   * @param {string} typed perhaps only the start of a word
   * @returns {string[]} what to look for
   */
  function spellings(typed) {
    const key = skeleton(typed);
    const usual = vocabulary.find((known) => known.key === key)?.word;
    // Code keeps some American spellings, and whoever types one may want either.
    if (usual) return usual !== typed && uses.has(typed) ? [usual, typed] : [usual];
    if (vocabulary.some(({ word }) => word.startsWith(typed))) return [typed];
    const stem = key.slice(0, -5); // "standardisation" is not in the course, but "standardised" is
    const nearest =
      vocabulary.find((known) => known.key.startsWith(key)) ??
      vocabulary.find((known) => key.length >= 4 && within(known.key, key, 1)) ??
      vocabulary.find((known) => key.length >= 7 && within(known.key, key, 2));
    if (nearest) return [nearest.word];
    const relative = vocabulary.find((known) => stem.length >= 6 && known.key.startsWith(stem));
    return [relative?.word.slice(0, stem.length) ?? typed];
  }

  /**
   * A boost is the search's way to ask for a whole word: the k of "k-NN" does not begin "kilogram".
   * @param {string} word
   */
  const wholeIfShort = (word) => (word.length <= 2 && uses.has(word) ? `${word}^1` : word);

  /**
   * The same for "Decision trees" and "decision tree", however they are spelled.
   * @param {string} term
   */
  function termKey(term) {
    const words = wordsOf(term).filter((word) => !FILLER.test(word));
    return [...new Set(words.map((word) => skeleton(word).replace(/s$/, "")))].join("");
  }

  return {
    respell(query) {
      const squared = query.replace(/\b(r)\s*(\^\s*2|-?\s*squared?)\b/gi, "$1²");
      if (/["*~:^]|(^|\s)[-+]/.test(squared)) return query; // the search's own operators
      const words = wordsOf(squared);
      const telling = words.filter((word) => !FILLER.test(word));
      return (telling.length ? telling : words).flatMap(spellings).map(wholeIfShort).join(" ");
    },

    rank(pages, query) {
      const key = termKey(query.replaceAll("^1", ""));
      // The term may be half typed. The shortest that fits is the one meant.
      const fits = (/** @type {string} */ term) =>
        term === key || (key.length >= 5 && term.startsWith(key));
      const lessons = pages
        .flat()
        .flatMap((hit) => (hit.teaches ?? []).map((term) => ({ hit, term: termKey(term) })));
      const lesson = lessons
        .filter(({ term }) => fits(term))
        .sort((a, b) => a.term.length - b.term.length)[0]?.hit;
      const page = pages.find((hits) => hits.includes(lesson));
      if (!page) return pages;
      const first = { ...lesson, score: pages[0][0].score + 1 }; // Enter opens the highest score
      const hits = [first, ...page.filter((hit) => hit !== lesson)];
      return [hits, ...pages.filter((other) => other !== page)];
    },
  };
});
