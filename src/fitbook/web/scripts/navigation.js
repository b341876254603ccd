// Follow links within the site without a reload, which keeps Python warm.
(() => {
  if (!place || !fitbookTheme.swapsPages()) return;
  const { resume, shownPath } = place;
  const thisScript = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  let loading = new AbortController();

  /**
   * Parts of a page outlive its address, so they cannot keep links that are relative to it.
   * @param {Document} page
   * @param {string} base
   */
  function makeLinksAbsolute(page, base) {
    for (const node of selectAll(page, "a[href], link[href], [src]")) {
      const name = node.hasAttribute("src") ? "src" : "href";
      const link = node.getAttribute(name) ?? "";
      if (!/^\w+:/.test(link)) node.setAttribute(name, new URL(link, base).href);
    }
  }

  makeLinksAbsolute(document, location.href);
  /** The tags that the page's HTML put in the head. Those that scripts add there are left alone. */
  let headTags = [...document.head.querySelectorAll("title, link, style, [name=description]")];

  /** @param {Document} next */
  function updateHead(next) {
    const old = headTags;
    headTags = [...next.head.querySelectorAll("title, link, style, [name=description]")].map(
      (tag) => old.find((kept) => kept.isEqualNode(tag)) ?? document.head.appendChild(tag),
    );
    for (const tag of old) if (!headTags.includes(tag)) tag.remove();
  }

  /**
   * @param {URL} url
   * @param {AbortSignal} signal
   * @returns {Promise<Document | null>} null for what only the browser can open or explain
   */
  async function fetchPage(url, signal) {
    try {
      const reply = await fetch(url, { signal });
      if (!reply.ok || reply.redirected) return null;
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      makeLinksAbsolute(page, url.href);
      // Without this script, it is not one of the course's pages, or is from a newer edition.
      return [...page.scripts].some(({ src }) => src === thisScript) ? page : null;
    } catch {
      return null;
    }
  }

  /**
   * @param {URL} url
   * @param {"link" | "history"} cause Back and Forward have changed the address already
   */
  async function visit(url, cause) {
    loading.abort();
    loading = new AbortController();
    const { signal } = loading;
    const elsewhere = url.pathname !== shownPath();
    document.body.classList.toggle("fb-loading", elsewhere);
    if (!elsewhere && cause === "history") return; // the browser or place.js has scrolled
    const next = elsewhere ? await fetchPage(url, signal) : null;
    if (signal.aborted) return;
    document.body.classList.remove("fb-loading");
    if (elsewhere && !next) return cause === "link" ? location.assign(url) : location.reload();

    if (cause === "link")
      history[url.href === location.href ? "replaceState" : "pushState"](null, "", url);
    if (next) {
      updateHead(next);
      fitbookTheme.showPage(next);
    }
    resume();
    fitbookTheme.announceAddress();
  }

  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    if (link.target || link.hasAttribute("download")) return;
    if (!link.href.startsWith(siteRoot.href) || !/(\/|\.html)$/.test(link.pathname)) return;
    event.preventDefault();
    visit(new URL(link.href), "link");
  });
  addEventListener("popstate", () => visit(new URL(location.href), "history"));
})();
