"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const main = document.querySelector("main");
const KINDS = ["wrong", "missed", "merged", "spurious"];
const ERROR_FILTERS = ["kind", "type", "distance"];
const PAGE = 20;
let waiting = [];

// Strings are only ever appended as text nodes, so a document's text cannot become markup.
function element(tag, properties, children = []) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children) node.append(child);
  return node;
}

const percent = (fraction) => (100 * fraction).toFixed(1);
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const shownSystems = () => ["first", "second"].map((id) => byId(id).value).filter(Boolean);
const tag = (kind, title = "") => element("span", { className: `tag ${kind}`, title }, [kind]);

function shownErrors(column) {
  const wanted = ERROR_FILTERS.map((key) => [key, byId(key).value]).filter(([, value]) => value);
  return column.errors.filter((error) => wanted.every(([key, value]) => error[key] === value));
}

function describe(error, quote) {
  const link = (span) => (span ? `“${quote(span)}”` : "nothing earlier");
  const links = `the gold links it to ${link(error.expected)}, the system to ${link(error.found)}`;
  return `“${quote(error.span)}” (${error.type}): ${links}`;
}

function clusterPart(name, number, children) {
  const node = element(name, {}, children);
  node.dataset.cluster = number;
  node.style.setProperty("--hue", (number * 137.5) % 360);
  return node;
}

// One element for each line of the text, so that the columns stay level.
function lines(letters, column, errors, quote) {
  const places = new Map();
  const at = (offset) => places.get(offset) ?? places.set(offset, { opens: [], labels: [] }).get(offset);
  for (const [start, end, cluster] of column.mentions) {
    at(start).opens.push({ end, cluster });
    at(end).labels.unshift(clusterPart("sub", cluster, [String(cluster)]));
  }
  for (const [[, end], antecedent] of column.subjects) {
    at(end).labels.push(element("span", { className: "subject" }, [`∅ ${quote(antecedent)}`]));
  }
  for (const error of errors) {
    const [start, end] = error.span;
    at(start).opens.push({ end, error });
    at(end).labels.push(tag(error.kind, describe(error, quote)));
  }
  letters.forEach((letter, offset) => letter === "\n" && at(offset + 1));
  at(letters.length);
  const newLine = () => element("div", { className: "text", lang: "ko" });
  const result = [newLine()];
  let start = 0;
  let open = [];
  for (const end of [...places.keys()].filter(Boolean).sort((a, b) => a - b)) {
    const opening = at(start).opens.sort((a, b) => b.end - a.end);
    open = [...open, ...opening].filter((item) => item.end > start);
    const mention = open.findLast((item) => item.cluster);
    const error = open.findLast((item) => item.error)?.error;
    let node = quote([start, end]);
    if (mention) node = clusterPart("mark", mention.cluster, [node]);
    if (error) node = element("span", { className: `error ${error.kind}`, title: describe(error, quote) }, [node]);
    result.at(-1).append(node, ...at(end).labels);
    if (letters[end - 1] === "\n") result.push(newLine());
    start = end;
  }
  return result;
}

function errorList(errors, quote) {
  const items = errors.map((error) => element("li", {}, [tag(error.kind), " ", describe(error, quote)]));
  const summary = element("summary", {}, [counted(errors.length, "error")]);
  return element("details", {}, [summary, element("ul", {}, items)]);
}

function article(entry) {
  const letters = Array.from(entry.text); // Offsets count code points.
  const quote = ([start, end]) => letters.slice(start, end).join("");
  const heading = (name, note) => element("div", {}, [element("h3", {}, [name, element("small", {}, [note])])]);
  const columns = [[heading("gold", ""), ...lines(letters, entry.gold, [], quote), element("div")]];
  for (const number of shownSystems()) {
    const column = entry.systems[number];
    const errors = shownErrors(column);
    const title = heading(data.systems[number].name, `CoNLL F1 ${percent(column.conll)}`);
    columns.push([title, ...lines(letters, column, errors, quote), errorList(errors, quote)]);
  }
  const rows = columns[0].map((_, row) => element("div", { className: "row" }, columns.map((cells) => cells[row])));
  const title = element("h2", {}, [entry.id || `document ${entry.position}`, element("small", {}, [entry.genre])]);
  return element("article", {}, [title, ...rows]);
}

function showMore() {
  main.append(...waiting.splice(0, PAGE).map(article));
  byId("more").hidden = !waiting.length;
}

function show() {
  const systems = shownSystems();
  const errorsOf = (entry, number) => shownErrors(entry.systems[number]).length;
  const isFiltered = ERROR_FILTERS.some((key) => byId(key).value);
  waiting = data.documents.filter(
    (entry) =>
      ["", entry.genre].includes(byId("genre").value) &&
      entry.id.toLowerCase().includes(byId("search").value.trim().toLowerCase()) &&
      (!isFiltered || systems.some((number) => errorsOf(entry, number))),
  );
  const totals = systems.map((number) => {
    const total = waiting.reduce((sum, entry) => sum + errorsOf(entry, number), 0);
    return `${data.systems[number].name}: ${counted(total, "error")}`;
  });
  const documents = `${waiting.length} of ${counted(data.documents.length, "document")}`;
  const note = element("small", {}, [data.method]);
  byId("summary").replaceChildren([documents, ...totals].join(" · "), note);
  main.replaceChildren();
  showMore();
}

function follow(event) {
  const number = event.target.dataset.cluster;
  for (const node of main.querySelectorAll(".followed")) node.classList.remove("followed");
  if (!number) return;
  const marks = event.target.closest("article").querySelectorAll(`mark[data-cluster="${number}"]`);
  for (const node of marks) node.classList.add("followed");
}

data.documents.forEach((entry, index) => (entry.position = index + 1));
const genres = [...new Set(data.documents.map((entry) => entry.genre))].filter(Boolean).sort();
const choices = { kind: KINDS, type: data.types, distance: data.distances, genre: genres };
for (const [id, values] of Object.entries(choices)) {
  byId(id).append(new Option("all", ""), ...values.map((value) => new Option(value, value)));
}
byId("second").append(new Option("none", ""));
for (const id of ["first", "second"]) {
  byId(id).append(...data.systems.map(({ name, conll }, n) => new Option(`${name} (${percent(conll)})`, n)));
}
byId("second").value = data.systems.length > 1 ? "1" : "";
byId("second").parentNode.hidden = data.systems.length < 2;
byId("genre").parentNode.hidden = !genres.length;
document.querySelector("form").addEventListener("input", show);
document.querySelector("form").addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", showMore);
main.addEventListener("click", follow);
show();
