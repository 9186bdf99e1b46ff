// The page's state, and its requests to the table.

import { startComposer, write } from "./composer.js";
import { byId, drawBox, drawMessage, keyed, make, readBoxes } from "./draw.js";
import { holdAt, showNewest } from "./scroll.js";
import { awaitAnswer, isSecondTap } from "./taps.js";

const GONE = "The demo has ended. Run fivefoot demo again, and open its new address.";
const GREY = 2;
let who = sessionStorage.who ?? "player";
let messages = [];
let drawn = new Map();
let pingsRead = null;
let queue = Promise.resolve();
let waiting = 0;
let held = null; // The id of the message that the last tap edited, if its control stayed in place.

// Run one thing at a time, in order, so that a quick tap acts on the answer to the one before.
function inTurn(work) {
  waiting += 1;
  byId("messages").ariaBusy = true;
  queue = queue
    .then(work)
    .catch((error) => complain(error.message))
    .finally(() => (byId("messages").ariaBusy = --waiting > 0));
  awaitAnswer(queue);
  return queue;
}

async function ask(action) {
  const body = JSON.stringify({ who, ...action });
  const response = await fetch("do", { method: "POST", body }).catch(() => null);
  if (!response || response.status === 404) throw new Error(GONE);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function complain(text) {
  const place = byId(byId("form-dialog").open ? "form-error" : "error");
  place.textContent = text;
  place.hidden = !text;
}

// Draw an answer, and scroll to what is new in it. `hold` keeps a tapped control in its place.
function show(state, hold) {
  const newest = BigInt(messages.at(-1)?.id ?? 0);
  const switched = state.who !== who;
  const before = drawn;
  ({ who, messages } = state);
  sessionStorage.who = who;
  held = null;
  drawn = new Map(
    messages.map((message) => {
      const json = JSON.stringify(message);
      return [json, before.get(json) ?? drawMessage(message, handlers)];
    }),
  );
  // Those that have not changed are left alone, or a screen reader would read them all again.
  for (const [json, article] of before) if (!drawn.has(json)) article.remove();
  const log = byId("messages");
  const articles = [...drawn.values()];
  articles.forEach((article, place) => log.children[place] === article || log.insertBefore(article, log.children[place]));
  showPeople(state.people);
  byId("tip-list").replaceChildren(...state.tips.map(drawTip));
  complain(state.error);
  const fresh = messages.filter((message) => BigInt(message.id) > newest);
  const reply = fresh.findLast((message) => message.used?.who === who) ?? (switched ? fresh.at(-1) : fresh[0]);
  if (hold && !fresh.length) hold();
  else showNewest(reply && byId(`message-${reply.id}`));
  if (state.form) showForm(state.form);
}

function showPeople(people) {
  pingsRead ??= new Map(people.map(({ name, pings }) => [name, pings]));
  const chips = people.map(({ name, pings }) => {
    if (name === who) pingsRead.set(name, pings);
    const unread = pings - (pingsRead.get(name) ?? 0);
    const badge = unread > 0 && make("span", { className: "badge", title: "Pings and direct messages" }, `${unread}`);
    const onclick = () => inTurn(async () => show(await ask({ do: "look", who: name })));
    return make("button", { className: "chip", ariaPressed: name === who, onclick }, name, badge);
  });
  byId("people").replaceChildren(...chips);
}

function drawTip({ line, why }) {
  return make("button", { onclick: () => send(line) }, make("b", {}, why), " ", make("code", {}, line));
}

function showTips() {
  byId("tips").hidden = false;
  showNewest();
}

function showForm({ title, boxes }) {
  byId("form-title").textContent = title;
  byId("boxes").replaceChildren(...boxes.map(drawBox));
  byId("form-dialog").showModal();
  complain(null);
}

// Resolves to the text that could not be sent.
async function send(text, file) {
  let unsent = text;
  await inTurn(async () => {
    const state = await ask({ do: "send", text, file: file && { name: file.name, data: await base64(file) } });
    byId("tips").hidden = true;
    show(state);
    unsent = state.unsent;
  });
  return unsent;
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

async function tap(id, key, { values, second }) {
  const message = messages.find((each) => each.id === id);
  const control = message && keyed(message).flat().find((each) => each.key === key);
  if (!control || control.disabled) return;
  // Quick taps may step on, as with an arrow. A coloured button commits to something that must be read first.
  if (second && (held !== id || control.style !== GREY)) return;
  const article = () => byId(`message-${id}`);
  const element = () => article()?.querySelector(`[data-key="${CSS.escape(key)}"]`);
  const state = await ask({ do: "tap", message: id, id: control.id, values });
  const top = element().getBoundingClientRect().top;
  byId("tips").hidden = true;
  show(state, () => {
    if (!element()) return article()?.scrollIntoView({ block: "nearest" });
    holdAt(element(), top);
    held = id;
    element().focus({ preventScroll: true });
  });
}

const handlers = {
  tap: (message, key, event) => inTurn(() => tap(message.id, key, { second: isSecondTap(event) })),
  choose: (message, key, values) => inTurn(() => tap(message.id, key, { values })),
  start: (command) => write(`${command} `),
  enlarge(file) {
    const save = make("a", { href: file.url, download: file.name }, `Save ${file.name}`);
    byId("picture-dialog").replaceChildren(make("img", { src: file.url, alt: file.alt }), save);
    byId("picture-dialog").showModal();
  },
};

startComposer({
  send,
  complain,
  suggest: (text) => ask({ do: "suggest", text }).then((answer) => answer.suggestions, () => []),
});
byId("show-tips").onclick = showTips;
byId("picture-dialog").onclick = () => byId("picture-dialog").close();
byId("form-cancel").onclick = () => byId("form-dialog").close();
byId("form").onsubmit = (event) => {
  event.preventDefault();
  inTurn(async () => {
    if (!byId("form-dialog").open) return;
    const state = await ask({ do: "fill", values: readBoxes(byId("boxes")) });
    if (!state.error) byId("form-dialog").close();
    show(state);
  });
};
byId("ask-afresh").onclick = () => byId("afresh-dialog").showModal();
byId("afresh").onsubmit = ({ submitter: { value } }) => {
  if (!value) return;
  inTurn(async () => {
    const sample = value === "sample";
    const state = await ask({ do: "afresh", sample, who: sample ? "player" : "gm" });
    pingsRead = null;
    show(state);
    showTips();
  });
};
inTurn(async () => {
  show(await ask({ do: "look" }));
  showTips();
});
