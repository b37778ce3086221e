const MAX_OPENED = 3;
const queries = [...document.querySelectorAll(".query")].map((element) => ({
  element,
  name: element.dataset.name,
  offers: JSON.parse(element.dataset.offers),
  found: [],
}));
const aliases = new Map(Object.entries(index.aliases));
const spellings = new Map();
const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/['\u2019]s\b|[^\p{L}\p{N}]/gu, "");

function spellingsOf(name) {
  if (!spellings.has(name)) spellings.set(name, [name, ...(aliases.get(name) ?? [])].map(fold));
  return spellings.get(name);
}

async function show({ element, found }) {
  const { packed } = element.dataset;
  if (packed) {
    delete element.dataset.packed;
    const bytes = Uint8Array.from(atob(packed), (char) => char.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    element.insertAdjacentHTML("beforeend", await new Response(stream).text());
  }
  for (const cell of element.querySelectorAll("td.name")) {
    cell.parentElement.classList.toggle("found", found.includes(cell.textContent));
  }
}

function search(text) {
  const wanted = fold(text);
  // A whole symbol means that gene alone: SNHG1 is not SNHG14.
  const isWhole = queries.some(({ offers }) => offers.flat().some((name) => spellingsOf(name).includes(wanted)));
  const holds = (name) => spellingsOf(name).some((spelling) => spelling.includes(wanted));
  const isOffered = (name) => wanted && (isWhole ? spellingsOf(name).includes(wanted) : holds(name));
  const matches = queries.filter((query) => {
    const places = query.offers.flatMap((names, list) =>
      names.flatMap((name, i) => (isOffered(name) ? `${name}: ${list ? "unstudied " : ""}rank ${i + 1}` : [])),
    );
    query.found = query.offers.flat().filter(isOffered);
    query.element.querySelector("summary span").textContent = places.slice(0, 3).join(", ");
    query.element.hidden = !places.length && !holds(query.name);
    return !query.element.hidden;
  });
  for (const query of matches) {
    query.element.open ||= matches.length <= MAX_OPENED;
    if (query.element.open) show(query);
  }
  document.querySelector("search output").value = `${matches.length} of ${queries.length} lists`;
}

for (const query of queries) {
  query.element.addEventListener("toggle", () => query.element.open && show(query));
}
document.getElementById("search")?.addEventListener("input", (event) => search(event.target.value));

document.addEventListener("pointermove", ({ target, clientX }) => {
  const svg = target.closest?.(".picture svg");
  if (!svg) return;
  const labels = index.labels[svg.classList[0]];
  const { left, width } = svg.getBoundingClientRect();
  svg.parentElement.title = labels[Math.floor(((clientX - left) / width) * labels.length)] ?? "";
});
