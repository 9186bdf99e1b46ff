// Messages and forms as elements. Text only ever becomes text nodes, never markup.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

// `on` has tap(message, key, event), choose(message, key, values), start(command) and enlarge(file).
export function drawMessage(message, on) {
  const { used, author } = message;
  const body = make(
    "div",
    { className: "body" },
    make("div", { className: "author" }, author, message.bot && make("span", { className: "app" }, "APP")),
    ...message.lines.map((line) =>
      make("div", { className: `line ${line.kind}` }, ...line.spans.map((span) => drawSpan(span, on))),
    ),
    ...message.files.map((file) => drawFile(file, on)),
    ...keyed(message).map((row) =>
      make("div", { className: "row" }, ...row.map((control) => drawControl(message, control, on))),
    ),
    message.private && make("div", { className: "note" }, "Only you can see this"),
  );
  const article = make(
    "article",
    { id: `message-${message.id}` },
    message.direct && make("div", { className: "banner" }, "Direct message to you"),
    used && make("div", { className: "used" }, make("b", {}, used.who), " used ", make("span", {}, used.line)),
    make("div", { className: "avatar", ariaHidden: "true" }, message.bot ? "5′" : [...author][0].toUpperCase()),
    body,
  );
  for (const mark of ["bot", "private", "direct", "pinged"]) article.classList.toggle(mark, message[mark]);
  return article;
}

// A control's id changes with each edit of its message. Its key is what a reader knows it by.
export function keyed(message) {
  const labels = [];
  return message.rows.map((row) =>
    row.map((control) => {
      labels.push(control.label);
      return { ...control, key: `${control.label} ${labels.filter((each) => each === control.label).length}` };
    }),
  );
}

function drawSpan({ text, styles }, on) {
  const className = styles.join(" ");
  if (!styles.includes("command")) return make("span", { className }, text);
  return make("button", { className, onclick: () => on.start(text) }, text);
}

function drawFile(file, on) {
  if (!file.size) {
    const size = make("small", {}, `${Math.ceil(file.bytes / 1024)} KB`);
    return make("a", { className: "file", href: file.url, download: file.name }, file.name, size);
  }
  const [width, height] = file.size;
  const picture = make("img", { src: file.url, alt: file.alt, width, height, loading: "lazy" });
  const frame = make("button", { className: "picture", onclick: () => on.enlarge(file) }, picture);
  frame.style.setProperty("--shape", width / height);
  frame.style.setProperty("--width", `${width}px`);
  return frame;
}

function drawControl(message, control, on) {
  const { key, label, disabled } = control;
  if (!control.options) {
    const properties = { className: `button style-${control.style}`, disabled, onclick: (event) => on.tap(message, key, event) };
    const button = make("button", properties, control.emoji && `${control.emoji} `, label);
    button.dataset.key = key;
    return button;
  }
  const menu = Object.assign(drawMenu(control, label), { disabled, ariaLabel: label });
  menu.dataset.key = key;
  const choose = () => {
    if (chosen(menu).length) on.choose(message, key, chosen(menu));
    // The message may not change, and the same option must then be there to choose again.
    for (const option of menu.options) option.selected = control.default.includes(option.value);
  };
  if (!menu.multiple) return Object.assign(menu, { onchange: choose });
  return make("div", { className: "row several" }, menu, make("button", { className: "button", disabled, onclick: choose }, "Choose"));
}

function drawMenu({ options, limit, default: defaults }, placeholder) {
  const menu = make("select", { multiple: limit > 1 });
  if (!menu.multiple) menu.append(new Option(placeholder, ""));
  for (const [value, text] of options) menu.append(new Option(text, value, false, defaults.includes(value)));
  return menu;
}

const chosen = (menu) => [...menu.selectedOptions].map((option) => option.value).filter(Boolean);

export function drawBox(box) {
  const field =
    box.kind === "text"
      ? make(box.long ? "textarea" : "input", { value: box.default, placeholder: box.hint, maxLength: box.limit })
      : drawMenu(box, box.hint || "Make a selection");
  Object.assign(field, { name: box.name, required: box.required });
  return make("label", {}, make("span", { className: box.required ? "required" : "" }, box.label), field);
}

export function readBoxes(boxes) {
  const fields = [...boxes.querySelectorAll("[name]")];
  return Object.fromEntries(fields.map((field) => [field.name, field.options ? chosen(field) : field.value]));
}
