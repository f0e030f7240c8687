"use strict";
// This file draws the cards. A row is one place, as { cause, link, place, page }.
const data = { causes: [], pages: [], remarks: [], ...JSON.parse(document.getElementById("data").textContent) };
const statuses = {
  broken: "Broken", malformed: "Malformed", warning: "Warning", unverified: "Not verified", skipped: "Skipped", ok: "Working",
};
const kinds = { "style-sheet": "Style sheet", canonical: "Canonical link", hreflang: "Language link (hreflang)", media: "Audio or video" };
const formatter = new Intl.NumberFormat("en");
const number = n => formatter.format(n);
const count = (n, noun, plural = `${noun}s`) => `${number(n)} ${n === 1 ? noun : plural}`;
const capital = text => text.replace(/^[a-z]+\b(?![.:/-])/, word => word[0].toUpperCase() + word.slice(1));
const reasonOf = cause => data.reasons[cause.reason ?? ""];
const kindOf = place => kinds[place.k] ?? capital(place.k ?? "link");
const short = address => data.origin && address.startsWith(`${data.origin}/`) ? address.slice(data.origin.length) : address;
const targetOf = row => row.link.target ??= row.link.address.split("#")[0];
const extent = rows => `${count(rows.length, "place")} on ${count(new Set(rows.map(row => row.page)).size, "page")}`;

// groups returns the rows that share a key, in the order that each key first has.
function groups(rows, keyOf) {
  const byKey = new Map();
  for (const row of rows) (byKey.get(keyOf(row)) ?? byKey.set(keyOf(row), []).get(keyOf(row))).push(row);
  return [...byKey.values()];
}
const largestFirst = lists => lists.sort((a, b) => b.length - a.length);
const inReadingOrder = rows => rows.sort((a, b) =>
  a.page.order - b.page.order || (a.place.l ?? 0) - (b.place.l ?? 0) || (a.place.c ?? 0) - (b.place.c ?? 0));

// Strings become text nodes, so nothing from a checked page is ever markup.
function element(name, className, ...children) {
  const node = document.createElement(name);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

const code = text => element("code", "", text);
const button = (className, onclick, ...children) => Object.assign(element("button", className, ...children), { onclick });
const linkTo = (href, content) => href ? Object.assign(element("a", "", content), { href, target: "_blank", rel: "noreferrer" }) : content;

// Only the first items are built, and the rest in batches, which keeps a report of any size quick.
function lazyList(list, items, first, build, nouns) {
  let shown = 0;
  const left = element("span", "muted");
  const show = n => {
    for (const item of items.slice(shown, shown + n)) list.append(build(item, items[list.children.length - 1]));
    shown = Math.min(shown + n, items.length);
    left.textContent = `and ${count(items.length - shown, `more ${nouns[0]}`, `more ${nouns[1]}`)}`;
    more.hidden = shown === items.length;
  };
  const showUpTo = end => {
    show(Math.min(end - shown, 200));
    if (shown < end) setTimeout(() => list.isConnected && showUpTo(end));
  };
  const extend = n => () => {
    const next = shown;
    showUpTo(Math.min(shown + n, items.length));
    Object.assign(list.children[next], { tabIndex: -1 }).focus({ preventScroll: true });
  };
  const more = element("p", "more", left,
    items.length - first > 100 && button("some", extend(100), "Show 100 more"), button("all", extend(Infinity), "Show all"));
  show(items.length === first + 1 ? items.length : first);
  return element("div", "", list, more);
}

// Copying a selection also works where the clipboard API does not, as on an http host.
function suggestion({ place }) {
  if (!place.s) return null;
  const text = code(place.s);
  const copy = button("copy", () => {
    getSelection().selectAllChildren(text);
    copy.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }, "Copy");
  copy.setAttribute("aria-live", "polite");
  return element("p", "suggestion", "Probably meant: ", text, " ", copy);
}

const badge = cause => element("span", `badge ${cause.status}`, statuses[cause.status]);
const advice = cause => cause.advice && cause.advice !== "Nothing." && element("p", "", element("strong", "", "What to do: "), cause.advice);
const problem = cause => `${capital(cause.message ?? "it works")}${cause.mark ? ` (${cause.mark})` : ""}.`;
const onlyPage = page => button("quiet only", () => narrow({ page: page.name, view: "page" }), "Only this page");
const pageName = page => linkTo(page.url, page.title ?? short(page.name));

// details says where a link is and how it is written, unless the heading has said that.
function details(row, heading) {
  const { link, place } = row, written = place.h ?? link.address;
  const hops = link.hops?.map(hop => hop.address + (hop.status ? ` (${hop.status === 200 ? "refresh" : hop.status})` : ""));
  return [
    Boolean(place.l || place.h) && element("p", "muted", element("span", "kind", kindOf(place)),
      place.t && ` “${place.t}”`,
      place.l && (place.c ? ` at line ${place.l}, column ${place.c}` : ` on page ${place.l}`),
      ...written === heading ? [] : [", written as ", code(written)]),
    hops && element("p", "muted", `Redirects to ${hops.join(", then to ")}`),
    link.archived && element("p", "", linkTo(link.archived, "Open the archived copy")),
    suggestion(row),
  ];
}

function placeItem(row, before, heading) {
  const { page } = row, isSamePage = page === before?.page;
  return element("li", isSamePage && "continued",
    !isSamePage && element("p", "split", element("span", "", pageName(page), page.title && element("span", "muted path", short(page.name))), onlyPage(page)),
    ...details(row, heading));
}

function targetItem(rows) {
  const target = targetOf(rows[0]);
  return element("li", "split",
    button("quiet target", () => narrow({ fix: rows[0].cause.id, target }), code(short(target))), element("span", "muted", count(rows.length, "place")));
}

// A folder or a host lists the addresses in it. When one is left, the card is about that.
function causeCard(rows, most) {
  const { cause, link } = rows[0];
  const isWide = cause.kind === "folder" || cause.kind === "host";
  const targets = isWide ? largestFirst(groups(rows, targetOf)) : [];
  const isOne = targets.length === 1, heading = short(isOne ? targetOf(rows[0]) : cause.title);
  const url = cause.links.length === 1 ? link.url : (isOne || cause.kind === "link" || cause.kind === "anchors") && link.url?.split("#")[0];
  const folder = isOne ? `It is in the missing folder ${short(cause.title)}.` : `No link into this folder works. They ask for ${count(targets.length, "file")}.`;
  return element("article", cause.status,
    element("p", "split", element("span", "", badge(cause), isOne ? reasonOf(cause) : cause.label), element("span", "muted", extent(rows))),
    element("h3", "", linkTo(url, code(heading))),
    element("p", "", cause.kind === "folder" ? folder : problem(cause)), advice(cause),
    targets.length > 1 && lazyList(element("ul", "places"), targets, most, targetItem, ["address", "addresses"]),
    targets.length > 1 && element("h4", "", "Where the links are"),
    lazyList(element("ul", "places"), inReadingOrder(rows), most, (row, before) => placeItem(row, before, heading), ["place", "places"]));
}

function pageCard(rows, most) {
  const { page, cause: worst } = rows[0];
  const item = row => element("li", "",
    element("p", "", badge(row.cause), linkTo(row.link.url, code(short(row.link.address)))),
    element("p", "", problem(row.cause)), ...details(row, short(row.link.address)), !row.place.s && advice(row.cause));
  return element("article", worst.status,
    element("div", "split", element("h3", "", pageName(page)), !choice.page && onlyPage(page)),
    element("p", "muted", page.title && `${short(page.name)} · `, count(rows.length, "place")),
    lazyList(element("ul", "places"), inReadingOrder([...rows]), most, item, ["place", "places"]));
}
