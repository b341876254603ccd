// All that knows Material for MkDocs. It loads in the head, before any of Material's scripts run.
// docs/contributing/browser.md lists the patches, each with its test.
const fitbookTheme = (() => {
  /**
   * @typedef {object} MaterialGlobals
   * @property {{ subscribe(listener: () => void): void }} document$
   * @property {(...given: unknown[]) => unknown} __md_get
   * @property {(...given: unknown[]) => unknown} __md_set
   */
  const material = /** @type {Window & typeof globalThis & MaterialGlobals} */ (window);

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
      // Each search result is an article too.
      const article = document.querySelector("[data-md-component=content] article");
      if (article instanceof HTMLElement) setUp(article, visit.signal);
    });
  }

  // In-site navigation keeps Python warm, but works only for addresses in the sitemap. The
  // navigation lists the same pages, at whatever address the site really has.
  function sitemap() {
    const home = document.querySelector("a.md-logo");
    const links = [...(home instanceof HTMLAnchorElement ? [home] : []), ...pageLinks()];
    const entries = links.map(
      ({ href }) => `<url><loc>${href.replaceAll("&", "&amp;")}</loc></url>`,
    );
    return URL.createObjectURL(new Blob([`<urlset>${entries.join("")}</urlset>`]));
  }

  /** @param {Element | null} search */
  function patchRequests(search) {
    const searching = new Promise((resolve) => {
      search?.addEventListener("focusin", resolve);
      document.getElementById("__search")?.addEventListener("change", resolve);
      if (/[?&]q=/.test(location.search)) resolve(null);
    });
    const { open, send } = XMLHttpRequest.prototype;
    /**
     * @param {string} method
     * @param {string | URL} url
     * @param {boolean} async
     * @param {[username?: string | null, password?: string | null]} login
     */
    XMLHttpRequest.prototype.open = function (method, url, async = true, ...login) {
      // The whole search index is heavier than any page, so it waits until someone searches.
      if (String(url).endsWith("/search_index.json")) {
        this.send = () => searching.then(() => send.call(this));
      }
      const address = String(url).endsWith("/sitemap.xml") ? sitemap() : url;
      open.call(this, method, address, async, ...login);
    };
  }

  /**
   * From disk, a page may neither start the search worker nor fetch the next page.
   * @param {Element | null} search
   */
  function adaptToDisk(search) {
    const config = document.getElementById("__config");
    config?.replaceChildren(config.textContent.replace('"navigation.instant"', '""'));
    search?.remove();
    document.querySelector(".md-header [for=__search]")?.remove();
  }

  /** The template calls this once the page is parsed, just before Material's main script. */
  function adapt() {
    const search = document.querySelector("[data-md-component=search]");
    search?.setAttribute("aria-label", "Search");
    if (location.protocol === "file:") adaptToDisk(search);
    else patchRequests(search);
  }

  return {
    adapt,
    onPage,
    pageLinks,
    titlesOf,
    /** Gives an element outside the article the article's type. */
    proseClass: "md-typeset",
    /** The box that the theme puts around a table, which scrolls sideways. */
    tableScroller: ".md-typeset__scrollwrap",
  };
})();
