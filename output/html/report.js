// This file chooses the rows. The choice lives in the address after #, so Back, reloading and bookmarks keep it.
const byId = id => document.getElementById(id);
const form = byId("filters");
const controls = ["query", "status", "reason", "view"];
const rowsOnPaper = 1000;
let choice = {}, chosen = [];

[...data.pages].sort((a, b) => a.name < b.name ? -1 : 1).forEach((page, i) => page.order = i);
const allRows = [];
for (const [i, cause] of data.causes.entries()) {
  cause.id = String(i + 1);
  for (const link of cause.links) {
    for (const place of link.places) allRows.push({ cause, link, place, page: data.pages[place.p] });
  }
}

// fold makes text compare alike whatever its case, escapes and form of accents.
function fold(...texts) {
  const decode = escapes => {
    try { return decodeURIComponent(escapes); } catch { return escapes; }
  };
  return texts.join(" ").replace(/(%[0-9a-f]{2})+/gi, decode).normalize().toLowerCase();
}

function has({ cause, link, place, page }, word) {
  return (link.words ??= fold(link.address, ...link.hops?.map(hop => hop.address) ?? [])).includes(word)
    || (page.words ??= fold(page.name, page.title)).includes(word)
    || (cause.words ??= fold(cause.label, cause.message)).includes(word)
    || (place.words ??= fold(place.h, place.t, place.k && kindOf(place))).includes(word);
}

function matching() {
  const { query = "", status, reason, fix, target, page } = choice;
  const words = fold(query).split(/\s+/).filter(Boolean);
  return allRows.filter(row => (!status || row.cause.status === status) && (!reason || row.cause.reason === reason)
    && (!fix || row.cause.id === fix) && (!target || targetOf(row) === target) && (!page || row.page.name === page)
    && words.every(word => has(row, word)));
}

function narrowing() {
  const { query, status, reason, fix, target, page } = choice, cause = data.causes[fix - 1];
  return [
    fix && `fix ${fix}${cause ? `, ${cause.title}` : ""}`, target && `links to ${target}`, page && `the page ${page}`,
    query && `the search “${query}”`, status && `the status “${statuses[status]}”`, reason && `the problem “${data.reasons[reason]}”`,
  ].filter(Boolean).join("; ");
}

function cardList(cards, rowsEach) {
  const [card, nouns] = choice.view ? [pageCard, ["page", "pages"]] : [causeCard, ["item", "items"]];
  return lazyList(element("div"), chosen, cards, rows => card(rows, rowsEach), nouns);
}

function breakdown(rows) {
  const parts = groups(rows, row => row.cause.status).map(some => `${statuses[some[0].cause.status].toLowerCase()}: ${number(some.length)}`);
  return parts.length > 1 ? ` (${parts.join(", ")})` : "";
}

function draw() {
  const rows = matching(), narrowed = narrowing();
  chosen = choice.view ? largestFirst(groups(rows, row => row.page)) : groups(rows, row => row.cause);
  byId("choice").hidden = !narrowed;
  byId("narrowed").textContent = `Narrowed to ${narrowed}.`;
  byId("count").textContent = rows.length ? (choice.view ? "" : `${count(chosen.length, "item")}: `) + extent(rows) + breakdown(rows) : "Nothing matches.";
  byId("list").replaceChildren(cardList(50, chosen.length === 1 ? 20 : 3));
  document.body.classList.toggle("narrowed", Boolean(narrowed));
}

function readAddress() {
  choice = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  for (const name of controls) form.elements[name].value = choice[name] ?? "";
  draw();
}

const addressOf = next => `#${new URLSearchParams(Object.entries(next).filter(([, value]) => value))}`;

// narrow is a step that Back undoes. It brings the list into view, which on a phone is screens away.
function narrow(next) {
  history.pushState(null, "", addressOf(next));
  readAddress();
  byId("findings-title").focus({ preventScroll: true });
  byId("findings").scrollIntoView();
}

// Paper has every card. It has every place too, unless that would be a book that nobody chose.
function drawPaper() {
  const isWhole = chosen.length === 1 && narrowing() || chosen.flat().length <= rowsOnPaper, most = isWhole ? Infinity : 3;
  const isCut = chosen.some(rows => rows.length > most + 1);
  byId("paper").replaceChildren(
    element("p", "cut", isCut && `Long lists are cut to their first ${most} lines. To print all of one, narrow the report to that fix or page.`),
    cardList(Infinity, most));
}

function drawSummary() {
  for (const [status, name] of Object.entries(statuses)) {
    const n = data.summary[status];
    if (n) byId("summary").append(element("div", status, element("dt", "", name), element("dd", "", element("b", "", number(n)), n === 1 ? " place" : " places")));
    if (data.causes.some(cause => cause.status === status)) form.elements.status.add(new Option(name, status));
  }
  for (const [reason, label] of Object.entries(data.reasons)) if (reason) form.elements.reason.add(new Option(label, reason));
  byId("remarks").append(...data.remarks.map(line => element("li", "", line)));
  byId("notes").hidden = !data.remarks.length;
  byId("findings").hidden = !data.causes.length;
}

function drawFirstFixes() {
  const first = data.causes.filter(cause => ["broken", "malformed", "warning"].includes(cause.status)).slice(0, 5);
  const most = Math.max(...first.map(cause => cause.places));
  for (const cause of first) {
    const bar = element("span", "bar");
    bar.style.width = `${100 * cause.places / most}%`;
    const label = cause.label + (cause.kind === "template" ? ", probably in a template" : "") + (cause.status === "warning" ? " (warning)" : "");
    byId("fixes").append(element("li", cause.status, button("", () => narrow({ fix: cause.id }),
      element("span", "rank", cause.id),
      element("span", "what", code(short(cause.title)), element("span", "muted", label)),
      element("span", "share", count(cause.places, "place"), most > 1 && bar))));
  }
  byId("first").hidden = !first.length;
}

form.oninput = () => {
  for (const name of controls) choice[name] = form.elements[name].value;
  draw();
  history.replaceState(null, "", addressOf(choice));
};
form.onsubmit = event => event.preventDefault();
byId("reset").onclick = () => narrow({ view: choice.view });
addEventListener("popstate", readAddress);
addEventListener("beforeprint", drawPaper);
addEventListener("afterprint", () => byId("paper").replaceChildren());
drawSummary();
drawFirstFixes();
readAddress();
