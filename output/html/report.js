"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const links = data.links ?? [];
const form = document.getElementById("filters");
const statuses = {
  broken: "Broken", malformed: "Malformed", warning: "Warning", unverified: "Not verified", skipped: "Skipped", ok: "Working",
};
const number = n => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const reasonOf = link => data.reasons[link.reason ?? ""];

// Strings become text nodes, so nothing from a checked page is ever markup.
function element(name, className, ...children) {
  const node = document.createElement(name);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function linkTo(address, content) {
  if (!/^(https?|ftp):\/\//.test(address)) return content;
  return Object.assign(element("a", "", content), { href: address, target: "_blank", rel: "noreferrer" });
}

// Only the first items are built, which keeps a report of any size quick.
function lazyList(list, items, first, build) {
  const more = element("button", "more");
  let shown = 0;
  const show = n => {
    list.append(...items.slice(shown, shown + n).map(build));
    shown += n;
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${number(items.length - shown)} left)`;
  };
  more.onclick = () => {
    const next = shown;
    show(100);
    Object.assign(list.children[next], { tabIndex: -1 }).focus({ preventScroll: true });
  };
  show(first);
  return element("div", "", list, more);
}

const badge = link => element("span", `badge ${link.status}`, statuses[link.status]);
const problem = link => element("p", "problem", `${link.message ?? "it works"}${link.mark ? ` (${link.mark})` : ""}.`);
const position = place => place.l && (place.c ? `line ${place.l}, column ${place.c}` : `page ${place.l}`);
const advice = link => reasonOf(link).advice && element("p", "", element("strong", "", "What to do: "), reasonOf(link).advice);
const suggestion = place => place.s && element("p", "suggestion", "Probably meant: ", element("code", "", place.s));
const details = (...parts) => element("p", "muted", parts.filter(Boolean).join(" · "));
const linkText = place => place.t && `link text “${place.t}”`;

function linkCard({ link, places }) {
  const row = place => {
    const page = data.pages[place.p];
    return element("li", "",
      element("p", "", linkTo(page.name, page.title ?? page.name)),
      details(page.title && page.name, position(place), linkText(place), place.h && `written as ${place.h}`),
      suggestion(place));
  };
  return element("article", link.status,
    element("h3", "", badge(link), linkTo(link.url, element("code", "", link.title))),
    problem(link), advice(link),
    link.archived && element("p", "", linkTo(link.archived, "Open the archived copy")),
    places.length > 1 && element("p", "muted", `Found in ${count(places.length, "place")}:`),
    lazyList(element("ul", "places"), places, 3, row));
}

function pageCard([id, rows]) {
  const page = data.pages[id];
  const row = ({ link, place }) => element("li", "",
    element("p", "", badge(link), linkTo(link.url, element("code", "", place.h ?? link.title))),
    details(position(place), linkText(place)),
    problem(link), suggestion(place) || advice(link));
  return element("article", rows[0].link.status,
    element("h3", "", linkTo(page.name, page.title ?? page.name)),
    details(page.title && page.name, count(rows.length, "link")),
    lazyList(element("ul", "places"), rows, 5, row));
}

function matching() {
  const { query, status, reason } = form.elements;
  const words = query.value.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (link, place) => {
    const page = data.pages[place.p];
    place.words ??= [link.title, /^file:/.test(link.url) ? "" : link.url, link.message, page.name, page.title, place.h, place.t].join(" ").toLowerCase();
    return words.every(word => place.words.includes(word));
  };
  return links
    .filter(link => (!status.value || link.status === status.value) && (!reason.value || link.reason === reason.value))
    .map(link => ({ link, places: words.length ? link.places.filter(place => matches(link, place)) : link.places }))
    .filter(found => found.places.length);
}

function update() {
  const found = matching();
  const byPage = new Map();
  let places = 0;
  for (const { link, places: some } of found) {
    places += some.length;
    for (const place of some) {
      if (!byPage.has(place.p)) byPage.set(place.p, []);
      byPage.get(place.p).push({ link, place });
    }
  }
  document.getElementById("count").textContent = found.length
    ? `${count(found.length, "link")} in ${count(places, "place")} on ${count(byPage.size, "page")}`
    : "Nothing matches.";
  document.getElementById("list").replaceChildren(form.elements.view.value === "link"
    ? lazyList(element("div"), found, 50, linkCard)
    : lazyList(element("div"), [...byPage].sort((a, b) => b[1].length - a[1].length), 50, pageCard));
  for (const button of document.querySelectorAll("#causes button")) {
    button.setAttribute("aria-pressed", button.value === form.elements.reason.value);
  }
}

function drawSummary() {
  document.getElementById("inputs").textContent = (data.inputs ?? []).join(", ");
  document.getElementById("remarks").append(...(data.remarks ?? []).map(line => element("li", "", line)));
  for (const [status, name] of Object.entries(statuses)) {
    const n = data.summary[status];
    document.getElementById("summary").append(element("div", n && status, element("dt", "", name), element("dd", "", number(n))));
    if (links.some(link => link.status === status)) form.elements.status.add(new Option(name, status));
  }
}

function drawCauses() {
  const causes = new Map();
  for (const link of links.filter(link => link.reason)) {
    if (!causes.has(link.reason)) causes.set(link.reason, { link, n: 0 });
    causes.get(link.reason).n += link.places.length;
  }
  const sorted = [...causes.values()].sort((a, b) => b.n - a.n);
  for (const { link, n } of sorted) {
    const { label, meaning } = reasonOf(link);
    const bar = element("span", `bar ${link.status}`);
    bar.style.width = `${100 * n / sorted[0].n}%`;
    const button = Object.assign(element("button", "", element("span", "", label), bar, element("span", "number", number(n))),
      { value: link.reason, title: meaning });
    button.onclick = () => {
      form.elements.reason.value = form.elements.reason.value === link.reason ? "" : link.reason;
      update();
    };
    document.getElementById("causes").append(element("li", "", button));
    form.elements.reason.add(new Option(label, link.reason));
  }
}

const rank = link => Object.keys(statuses).indexOf(link.status);
links.sort((a, b) => rank(a) - rank(b) || b.places.length - a.places.length);
for (const id of ["causes-section", "findings"]) document.getElementById(id).hidden = !links.length;
form.oninput = update;
form.onsubmit = event => event.preventDefault();
drawSummary();
drawCauses();
update();
