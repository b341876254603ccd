// All that knows Material for MkDocs. It loads in the head, before any of Material's scripts run.
// docs/contributing/browser.md lists the patches, each with its test.
const fitbookTheme = (() => {
  /**
   * @typedef {object} MaterialGlobals
   * @property {{ subscribe(listener: () => void): void, next(page: Document): void }} document$
   * @property {{ next(url: URL): void }} location$
   * @property {(...given: unknown[]) => unknown} __md_get
   * @property {(...given: unknown[]) => unknown} __md_set
   */
  const material = /** @type {Window & typeof globalThis & MaterialGlobals} */ (window);

  /**
   * @param {string} name
   * @param {ParentNode} page
   */
  const component = (name, page = document) => page.querySelector(`[data-md-component=${name}]`);

  // Material's storage helpers throw when storage is blocked or damaged, which stops its scripts.
  for (const name of /** @type {const} */ (["__md_get", "__md_set"])) {
    const helper = material[name];
    material[name] = (...given) => {
      try {
        return helper(...given);
      } catch {
        return null;
      }
    };
  }

  // Material takes ".", "n" and other keys as short cuts, so typing that misses its box would turn
  // the page. It listens on the window, and gets only "/", outside a task, which opens the search.
  document.addEventListener("keydown", (event) => {
    const near = (/** @type {string} */ selector) => document.activeElement?.closest(selector);
    const wanted = near(".md-search") || (event.key === "/" && !near(".fb-task, .fb-cell"));
    const typed = event.key?.length === 1 && !event.ctrlKey && !event.metaKey;
    if (typed && !wanted) event.stopPropagation();
  });

  /** @returns {HTMLAnchorElement[]} the navigation's link to each page */
  function pageLinks() {
    const links = document.querySelector(".md-nav--primary")?.querySelectorAll("a") ?? [];
    return [...links].filter((link) => link.matches(".md-nav__link") && !link.hash);
  }

  /**
   * @param {HTMLAnchorElement} link one of `pageLinks()`
   * @returns {Element[]} its titles: the drawer shows the current page as a label beside its link
   */
  function titlesOf(link) {
    const label = link.parentElement?.querySelector(":scope > label[for=__toc]");
    return [link, label].flatMap((entry) => entry?.querySelector(".md-ellipsis") ?? []);
  }

  /** Each search result is an article too, so the first in the document will not do. */
  const article = () => /** @type {HTMLElement} */ (component("content")?.querySelector("article"));

  /**
   * Pages are swapped without a reload, so a widget sets itself up once for each page.
   * @param {(article: HTMLElement, left: AbortSignal) => void} setUp `left` fires when the page has
   *   gone, before the widget is set up for the next one
   */
  function onPage(setUp) {
    let visit = new AbortController();
    material.document$.subscribe(() => {
      visit.abort();
      visit = new AbortController();
      if (article()) setUp(article(), visit.signal);
    });
  }

  /**
   * Put another page in the place of this one, and set its widgets up. The header stays.
   * @param {Document} next
   */
  function showPage(next) {
    for (const name of ["announce", "container", "header-topic", "logo", "skip", "tabs"]) {
      const part = component(name, next);
      if (part) component(name)?.replaceWith(part);
    }
    // A script that was parsed in another document runs only if it is made anew.
    for (const parsed of component("container")?.querySelectorAll("script") ?? []) {
      const script = document.createElement("script");
      for (const { name, value } of parsed.attributes) script.setAttribute(name, value);
      parsed.replaceWith(Object.assign(script, { async: false, text: parsed.text }));
    }
    material.document$.next(document);
  }

  /** Close the drawer and the search, and let Material open what the address points into. */
  function announceAddress() {
    for (const toggle of document.querySelectorAll("[data-md-toggle]:checked")) {
      if (toggle instanceof HTMLElement) toggle.click();
    }
    if (location.hash || location.search) material.location$.next(new URL(location.href));
  }

  // A phone's search pins the page. Material lets go a moment after it closes, and scrolls back to
  // where the search began, by which time a result has opened. So let go at once.
  function unpin() {
    const { body } = document;
    if (!body.hasAttribute("data-md-scrolllock")) return;
    const offset = -Number.parseFloat(body.style.top);
    body.removeAttribute("data-md-scrolllock");
    body.style.top = "";
    scrollTo(0, offset);
  }

  /**
   * The search index is heavier than any page, so it waits until someone searches. Material asks
   * only once, so it is handed a copy that has arrived whole.
   * @param {Element} search
   */
  function deferIndex(search) {
    const { open, send } = XMLHttpRequest.prototype;

    /**
     * @param {XMLHttpRequest} request
     * @param {string | URL} url
     */
    async function sendWhenWanted(request, url) {
      const wanted = () =>
        new Promise((resolve) => {
          for (const type of ["focusin", "input"])
            search.addEventListener(type, resolve, { once: true });
        });
      const download = () => fetch(url).then((reply) => (reply.ok ? reply.blob() : null));
      let index = null;
      while (!index) {
        await wanted();
        index = await download().catch(() => null);
      }
      open.call(request, "GET", URL.createObjectURL(index), true);
      send.call(request);
    }

    /**
     * @param {string} method
     * @param {string | URL} url
     * @param {boolean} async
     * @param {[username?: string | null, password?: string | null]} login
     */
    XMLHttpRequest.prototype.open = function (method, url, async = true, ...login) {
      if (String(url).endsWith("/search_index.json")) this.send = () => sendWhenWanted(this, url);
      open.call(this, method, url, async, ...login);
    };
  }

  /** @type {((entries: SearchEntry[]) => SearchAid) | undefined} */
  let makeSearchAid;

  /**
   * Stand between the search box and Material's worker, to pass what they say through search.js.
   * @param {string} file the name of the worker's script
   */
  function aidSearch(file) {
    const [SETUP, QUERY, RESULT] = /** @type {const} */ ([0, 2, 3]);
    window.Worker = class extends Worker {
      /** @param {ConstructorParameters<typeof Worker>} given */
      constructor(...given) {
        super(...given);
        if (!String(given[0]).endsWith(file)) return;
        /** @type {SearchAid | undefined} */
        let aid;
        let query = "";
        const post = this.postMessage.bind(this);
        /** @param {{ type: 0, data: { docs: SearchEntry[] } } | { type: 2, data: string }} message */
        this.postMessage = ({ type, data }) => {
          if (type === SETUP) aid = makeSearchAid?.(data.docs);
          if (type === QUERY) query = aid?.respell(data) ?? data;
          post({ type, data: type === QUERY ? query : data });
        };
        this.addEventListener("message", ({ data: { type, data } }) => {
          if (type === RESULT && aid) data.items = aid.rank(data.items, query).map(openAtBest);
        });
      }
    };
  }

  /**
   * Material heads a page's hits with a link to its top. Make that lead to the best of them.
   * @param {SearchHit[]} hits
   */
  function openAtBest([best, ...others]) {
    const page = others.find(({ location }) => !location.includes("#"));
    if (!page) return [best, ...others];
    // When every hit has an anchor, the last one heads them.
    return [best, ...others.filter((hit) => hit !== page), { ...page, location: best.location }];
  }

  /** @param {Element} search */
  function adaptSearch(search) {
    search.setAttribute("aria-label", "Search");
    // Before place.js notes the place: a pinned page has no scroll bar, so its text wraps anew.
    addEventListener(
      "click",
      ({ target }) => target instanceof Element && target.closest("a") && unpin(),
      { capture: true },
    );
    addEventListener("popstate", unpin);
    // Material waits for a key, which pasting, dictation and a phone's suggestions do not send.
    search.addEventListener("input", ({ target }) => target?.dispatchEvent(new Event("keyup")));
    deferIndex(search);
  }

  let swapsPages = false;

  /** The template calls this once the page is parsed, just before Material's main script. */
  function adapt() {
    const fromDisk = location.protocol === "file:"; // such a page may not fetch or start a worker
    const script = /** @type {HTMLElement} */ (document.getElementById("__config"));
    /** @type {{ features: string[], search: string }} */
    const config = JSON.parse(script.textContent);
    // navigation.js takes over this feature.
    const features = config.features.filter((name) => name !== "navigation.instant");
    swapsPages = !fromDisk && features.length < config.features.length;
    script.textContent = JSON.stringify({ ...config, features });

    const search = component("search");
    if (fromDisk) {
      search?.remove();
      document.querySelector(".md-header [for=__search]")?.remove();
    } else if (search) {
      adaptSearch(search);
      aidSearch(config.search);
    }
  }

  return {
    adapt,
    article,
    onPage,
    showPage,
    announceAddress,
    pageLinks,
    titlesOf,
    swapsPages: () => swapsPages,
    /** @param {typeof makeSearchAid} make is called once the index has arrived */
    onSearchIndex(make) {
      makeSearchAid = make;
    },
    /** Gives an element outside the article the article's type. */
    proseClass: "md-typeset",
    /** The box that the theme puts around a table, which scrolls sideways. */
    tableScroller: ".md-typeset__scrollwrap",
  };
})();
