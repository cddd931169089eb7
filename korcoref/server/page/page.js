// The page's controls: asking the server, and showing what it answers.

const $ = (id) => document.getElementById(id);
const EMPTY = { text: "", clusters: [], resolved: "", replacements: [] };

const wanted = new URLSearchParams(location.search).get("lang") ?? navigator.language;
let language = wanted.startsWith("ko") ? "ko" : "en";
let answer = EMPTY;
let failure = null; // A function of the words, so that it follows the language.
let shown = new Map(); // From a mark to its entity and member.
let pending = new AbortController();
let limits = {};
let timer;

async function resolve() {
  clearTimeout(timer);
  pending.abort();
  const { signal } = (pending = new AbortController());
  const question = {
    text: $("text").value,
    offsets: "utf16",
    threshold: $("threshold").valueAsNumber,
    representatives: true,
    resolve: true,
  };
  for (const box of $("options").querySelectorAll("input")) question[box.id] = box.checked;
  $("results").setAttribute("aria-busy", "true");
  $("counts").textContent = WORDS[language].working;
  let outcome;
  try {
    const response = await fetch("resolve", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(question),
      signal,
    });
    const body = await response.json();
    outcome = response.ok ? [body, null] : [EMPTY, refusal(response.status, body.detail)];
  } catch {
    outcome = [EMPTY, (words) => words.unreachable];
  }
  if (signal.aborted) return; // A later request has taken its place.
  [answer, failure] = outcome;
  $("results").setAttribute("aria-busy", "false");
  render();
}

function refusal(status, detail) {
  if (status === 413) return (words) => words.tooLong(limits.characters.toLocaleString());
  return (words) => (status === 503 ? words.busy : detail);
}

function render() {
  const words = WORDS[language];
  document.documentElement.lang = language;
  $("language").lang = language === "ko" ? "en" : "ko";
  for (const each of document.querySelectorAll("[data-words]")) {
    each.textContent = words[each.dataset.words];
  }
  $("text").placeholder = words.placeholder;
  $("error").textContent = failure ? failure(words) : "";

  const entities = entitiesOf(answer);
  const marks = entities.flatMap((entity) =>
    entity.members.map((member) => ({ ...member, entity, member, element: markOf(entity, member, words) })),
  );
  shown = new Map(marks.map((mark) => [mark.element, mark]));
  wrap($("marked"), answer.text, marks);
  $("marked").querySelector("mark")?.setAttribute("tabindex", "0");
  $("counts").textContent = words.counts(entities.length, answer.dropped_subjects?.length ?? 0);
  const lacksConfidence = marks.length && marks.every((mark) => mark.confidence == null);
  $("threshold-note").textContent = lacksConfidence ? words.noConfidence : words.thresholdNote;
  showChain(null);

  const changes = answer.replacements.filter(([start, end]) => start < end);
  const spans = changes.map(([start, end]) => ({ start, end, element: document.createElement("ins") }));
  wrap($("rewritten"), answer.resolved, spans);
  $("copy").disabled = !answer.resolved;
}

function showChain(element) {
  const words = WORDS[language];
  const { entity, member } = shown.get(element) ?? {};
  for (const [mark, about] of shown) {
    mark.classList.toggle("lit", about.entity === entity);
    mark.classList.toggle("dim", Boolean(entity) && about.entity !== entity);
  }
  $("chain").classList.toggle("active", Boolean(entity));
  $("chain").replaceChildren(...(entity ? chainOf(entity, member, words) : [words.hint]));
}

// The marks are one stop for Tab, however many they are. The arrow keys move among them.
function moveAmongMarks(event) {
  const marks = [...$("marked").querySelectorAll("mark")];
  const here = marks.indexOf(event.target);
  const moves = { ArrowRight: here + 1, ArrowLeft: here - 1, Home: 0, End: marks.length - 1 };
  const next = marks[moves[event.key]];
  if (!next || event.altKey) return;
  event.preventDefault();
  for (const mark of marks) mark.tabIndex = mark === next ? 0 : -1;
  next.focus();
}

async function copy() {
  try {
    await navigator.clipboard.writeText(answer.resolved);
  } catch {
    // Over plain HTTP from another machine, such as a phone, there is no clipboard API.
    getSelection().selectAllChildren($("rewritten"));
    if (!document.execCommand("copy")) return;
  }
  $("copy").textContent = WORDS[language].copied;
}

function showThreshold() {
  $("threshold-value").textContent = $("threshold").valueAsNumber.toFixed(2);
}

function useExample(name) {
  $("text").value = EXAMPLES[name];
  return resolve();
}

// On a phone the results are below the form.
function bringIntoView() {
  const isHidden = $("marked").getBoundingClientRect().top > innerHeight - 100;
  if (isHidden && !failure) $("results").scrollIntoView();
}

async function start() {
  for (const name of Object.keys(EXAMPLES)) {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.dataset.words = name;
    button.onclick = () => useExample(name).then(bringIntoView);
    $("examples").append(button);
  }
  render();
  const health = await (await fetch("health")).json();
  limits = health.limits;
  $("model").textContent = health.model;
  $("threshold").value = health.threshold;
  showThreshold();
  if (!$("text").value) useExample("news");
}

$("form").onsubmit = (event) => {
  event.preventDefault();
  resolve().then(bringIntoView);
};
$("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("form").onsubmit(event);
};
$("threshold").oninput = () => {
  showThreshold();
  clearTimeout(timer);
  timer = setTimeout(resolve, 150);
};
$("options").onchange = resolve;
$("copy").onclick = copy;
$("language").onclick = () => {
  language = $("language").lang;
  render();
};
$("marked").onkeydown = moveAmongMarks;
$("marked").onmouseover = (event) =>
  showChain(event.target.closest("mark") ?? document.activeElement);
$("marked").onmouseleave = () => showChain(document.activeElement);
$("marked").addEventListener("focusin", (event) => showChain(event.target));
$("marked").addEventListener("focusout", () => showChain(null));
start();
