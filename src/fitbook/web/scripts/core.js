// What every widget needs. The scripts in this folder are joined, in the order of assets.py.
"use strict";

window.Fitbook = (() => {
  const root = new URL("../..", document.currentScript.src);

  // Material swaps pages without a reload, so a widget sets itself up once for each page.
  function onPage(setUp) {
    const ready = new WeakSet();
    document$.subscribe(() => {
      const article = document.querySelector("article");
      if (!article || ready.has(article)) return;
      ready.add(article);
      setUp(article);
    });
  }

  // A page's name is the same with and without directory URLs.
  function pageName(url = location.href) {
    const path = new URL(url, location.href).pathname.slice(root.pathname.length);
    return decodeURI(path).replace(/(\/?index)?\.html$|\/$/, "") || "index";
  }

  // Children are appended as nodes or as text, never as HTML.
  function element(tag, properties = {}, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  function button(label, onclick, className = "") {
    return element("button", { type: "button", className: `fb-button ${className}`, onclick }, label);
  }

  function liveRegion(className) {
    const region = element("div", { className });
    region.setAttribute("role", "status");
    return region;
  }

  return { root, onPage, pageName, element, button, liveRegion };
})();
