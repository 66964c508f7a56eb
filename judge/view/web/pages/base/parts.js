// The parts that all pages are built from. page.css gives them their looks.

/** A block with these classes. @type {(classes: string, ...contents: Content[]) => Content} */
const box = (classes, ...contents) => h("div", { class: classes }, ...contents);

/** The page's main part, with these classes. @type {(classes: string, ...contents: Content[]) => Content} */
const mainBox = (classes, ...contents) => h("main", { class: classes }, ...contents);

/** @type {(href: string, ...contents: Content[]) => Content} */
const linkTo = (href, ...contents) => h("a", { href }, ...contents);

/** @type {(id: string, href: string, label: string) => Content} */
const linkWithId = (id, href, label) => h("a", { id, href }, label);

/** Text that a user chose, whose writing direction cannot affect its neighbours. @param {Content} text */
const bdi = (text) => h("bdi", {}, text);

/** @type {(kind: string, ...contents: Content[]) => Content} */
const badge = (kind, ...contents) => h("span", { class: `badge ${kind}` }, ...contents);

/** @type {(id: string, ...contents: Content[]) => Content} */
const paragraph = (id, ...contents) => h("p", { id }, ...contents);

/** @type {(id: string, ...contents: Content[]) => Content} */
const warning = (id, ...contents) => h("p", { id, class: "bad" }, ...contents);

/** @param {Content[]} contents */
const remark = (...contents) => h("p", { class: "faint" }, ...contents);

/** A remark at the end of a card or a page. @param {Content[]} contents */
const footnote = (...contents) => h("p", { class: "faint notes" }, ...contents);

/** @type {(heading: Content, ...contents: Content[]) => Content} */
const headedPage = (heading, ...contents) => h("main", {}, h("h1", {}, heading), ...contents);

/** @type {(id: string, label: string, onClick: (event: any) => unknown, classes?: string) => Content} */
const button = (id, label, onClick, classes) => h("button", { id, class: classes, onClick }, label);

/** @type {(id: string | undefined, href: string, label: string, classes?: string) => Content} */
const linkButton = (id, href, label, classes = "button primary") =>
  h("a", { id, class: classes, href }, label);

/**
 * A list with a line for each item. Items that have an `id` keep their elements when the list changes.
 * @template Item
 * @param {object} props
 * @param {Item[]} items
 * @param {(item: Item) => Content} line
 * @param {string} none What an empty list shows.
 */
function bullets(props, items, line = (item) => /** @type {Content} */ (item), none = "") {
  const lines = items.map((item) => h("li", { key: Object(item).id }, line(item)));
  return h("ul", props, lines, lines.length === 0 && none && h("li", { class: "faint" }, none));
}

/** The entries of a drop-down list. @param {Choice[]} choices */
function optionsOf(choices) {
  return choices.map((each) => {
    const [value, text] = Array.isArray(each) ? each : [each, each];
    return h("option", { key: value, value: `${value}` }, text);
  });
}

/** The column that names a row. @type {<Item>(title: string, cell: (item: Item) => Content) => Column<Item>} */
const nameColumn = (title, cell) => ({ title, kind: "words title", cell });

/** A column of words, not figures. @type {<Item>(title: string, cell: (item: Item) => Content) => Column<Item>} */
const wordsColumn = (title, cell) => ({ title, kind: "words", cell });

/** A column of longer text, which wraps. @type {<Item>(title: string, cell: (item: Item) => Content) => Column<Item>} */
const textColumn = (title, cell) => ({ title, kind: "words wraps", cell });

/** A column of links or buttons. @type {<Item>(title: string, cell: (item: Item) => Content) => Column<Item>} */
const actionColumn = (title, cell) => ({ title, kind: "lead-out", cell });

/** @type {(title: Content, ...contents: Content[]) => Content} */
function card(title, ...contents) {
  return h("section", { class: "card" }, h("h2", {}, title), ...contents);
}

/** @type {(id: string, label: string, sign: Content, onClick: () => void) => Content} */
function iconButton(id, label, sign, onClick) {
  return h("button", { id, onClick, title: label, "aria-label": label }, sign);
}

/**
 * A drop-down list with a label.
 * @param {string} id
 * @param {string} label
 * @param {string | number} value
 * @param {Choice[]} choices
 * @param {(value: string) => void} choose
 */
function choice(id, label, value, choices, choose) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onChange = ({ currentTarget }) => {
    // After a choice by mouse or finger, the page's shortcuts should work again.
    if (currentTarget.dataset.pointed) {
      currentTarget.blur();
    }
    choose(currentTarget.value);
  };
  /** @param {Event & {currentTarget: HTMLElement}} event */
  const noteDevice = ({ type, currentTarget }) =>
    void (currentTarget.dataset.pointed = type === "pointerdown" ? "yes" : "");
  const props = {
    id,
    value: `${value}`,
    onChange,
    onPointerDown: noteDevice,
    onKeyDown: noteDevice,
  };
  const list = h("select", props, optionsOf(choices));
  return h("label", { class: "choice" }, h("span", {}, label), list);
}

/**
 * A table. On a narrow screen each row becomes a block, with the titles beside the values.
 * @template Item
 * @param {string} id
 * @param {Item[]} items
 * @param {(item: Item) => string | number} keyOf
 * @param {(Column<Item> | false)[]} all
 */
function table(id, items, keyOf, all) {
  const columns = all.filter((column) => column !== false);
  const head = columns.map(({ title, kind }) => h("th", { scope: "col", class: kind }, title));
  const rows = items.map((item) =>
    h(
      "tr",
      { key: keyOf(item) },
      columns.map(({ title, kind, cell }) =>
        h("td", { key: title, class: kind, "data-title": title }, cell(item)),
      ),
    ),
  );
  return box(
    "scrolls",
    h("table", { id, class: "stacks" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)),
  );
}

/** Whether these words hold the text of the page's search field. @param {unknown[]} words */
function isSought(...words) {
  return words.join(" ").toLowerCase().includes(address.text("find").toLowerCase());
}

/**
 * One page of a long list, with the buttons that turn it. The address holds its number as `key`.
 * @template Item
 * @param {string} key
 * @param {Item[]} items
 * @param {number} size
 * @param {string} one The word for an item; empty to show no count.
 * @returns {[Item[], Content]}
 */
function paged(key, items, size, one) {
  const count = one && counted(items.length, one);
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = Math.max(1, Math.min(pages, address.number(key) ?? 1));
  /** @type {(id: string, label: string, to: number) => Content} */
  const turner = (id, label, to) => {
    const isOff = to < 1 || to > pages;
    // A button that is really disabled would drop the keyboard's focus.
    const onClick = () => isOff || address.go({ [key]: to > 1 ? to : null });
    return pages > 1 && h("button", { class: id, "aria-disabled": isOff, onClick }, label);
  };
  return [
    items.slice((page - 1) * size, page * size),
    box(
      "toolbar pager",
      turner("previous", "Previous", page - 1),
      turner("next", "Next", page + 1),
      h("span", { class: "count faint" }, count, pages > 1 && `, page ${page} of ${pages}`),
    ),
  ];
}
