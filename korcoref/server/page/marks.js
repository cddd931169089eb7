// From an answer to elements. A user's text only ever becomes text nodes and attribute values.

// Each entity with its members in the order of the text. A dropped subject stands at its predicate.
function entitiesOf(answer) {
  const entities = answer.clusters.map((cluster, index) => ({
    name: answer.representatives[index],
    members: [...cluster],
  }));
  const key = (mention) => `${mention.start}:${mention.end}`;
  const owners = new Map(entities.flatMap((e) => e.members.map((member) => [key(member), e])));
  for (const { predicate, antecedent, confidence } of answer.dropped_subjects ?? []) {
    if (!owners.has(key(antecedent))) {
      // An entity that is mentioned only once is in no cluster.
      entities.push({ name: antecedent.text, members: [antecedent] });
      owners.set(key(antecedent), entities.at(-1));
    }
    owners.get(key(antecedent)).members.push({ ...predicate, confidence, dropped: true });
  }
  for (const entity of entities) entity.members.sort(inReadingOrder);
  entities.sort((a, b) => inReadingOrder(a.members[0], b.members[0]));
  return entities.map((entity, index) => ({ ...entity, number: index + 1 }));
}

function inReadingOrder(a, b) {
  return a.start - b.start || b.end - a.end;
}

// Fills `target` with `text`, and wraps each span in its `element`. One that crosses is cut short.
function wrap(target, text, spans) {
  const root = document.createDocumentFragment();
  const open = [{ element: root, end: text.length }];
  let position = 0;
  const write = (end) => {
    open.at(-1).element.append(text.slice(position, end));
    position = end;
  };
  const close = () => {
    write(open.at(-1).end);
    open.pop();
  };
  for (const { start, end, element } of [...spans].sort(inReadingOrder)) {
    while (open.length > 1 && open.at(-1).end <= start) close();
    write(start);
    open.at(-1).element.append(element);
    open.push({ element, end: Math.min(end, open.at(-1).end) });
  }
  while (open.length) close();
  target.replaceChildren(root);
}

function markOf(entity, member, words) {
  const mark = document.createElement("mark");
  mark.tabIndex = -1;
  mark.setAttribute("role", "button");
  const role = member.dropped ? `${words.dropped}: ` : "";
  mark.setAttribute("aria-label", `${member.text} (${role}${entity.name})`);
  mark.classList.toggle("dropped", Boolean(member.dropped));
  Object.assign(mark.dataset, { number: entity.number, name: entity.name });
  // The golden angle keeps neighbouring entities far apart in hue.
  mark.style.setProperty("--hue", (entity.number * 137.5 + 75) % 360);
  return mark;
}

// The members round `current`, such as 정약용 → 그 → ∅ 썼다.
function chainOf(entity, current, words) {
  const reach = 6;
  const index = entity.members.indexOf(current);
  const label = (member) => (member.dropped ? `∅ ${member.text}` : member.text);
  const before = entity.members.slice(Math.max(0, index - reach), index).map(label);
  const after = entity.members.slice(index + 1, index + 1 + reach).map(label);
  if (index > reach) before.unshift("…");
  if (index + 1 + reach < entity.members.length) after.push("…");
  const here = document.createElement("strong");
  here.textContent = label(current);
  const notes = [];
  if (current.dropped) notes.push(words.dropped);
  if (current.confidence != null) notes.push(`${words.confidence} ${current.confidence.toFixed(2)}`);
  return [
    ...before.map((text) => `${text} → `),
    here,
    notes.length ? ` (${notes.join(", ")})` : "",
    ...after.map((text) => ` → ${text}`),
  ];
}
