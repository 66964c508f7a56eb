// Forms that send a request to the contest, and show what came of it.

/**
 * Sends a POST, and gives the answer's JSON. If the server refuses, it throws the server's message.
 * @param {string} path
 * @param {object} body A file is sent as it is, and anything else as JSON.
 */
async function post(path, body = {}) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "X-Agon": "1" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => Promise.reject(new Error("No answer from the contest. Try again.")));
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response.json();
}

/**
 * Gives a function that runs one action at a time, and the notice that shows its outcome.
 * @returns {[(action: () => Promise<Content>) => Promise<void>, Content]}
 */
function useAction() {
  const [state, setState] = useState({ kind: "", content: /** @type {Content} */ (null) });
  const isBusy = useRef(false);
  /** @param {() => Promise<Content>} action */
  async function run(action) {
    if (isBusy.current) {
      return;
    }
    isBusy.current = true;
    setState({ kind: "faint", content: "Sending…" });
    try {
      setState({ kind: "done", content: await action() });
    } catch (error) {
      setState({ kind: "bad", content: /** @type {Error} */ (error).message });
    }
    isBusy.current = false;
  }
  return [run, h("div", { class: `form-outcome ${state.kind}`, role: "status" }, state.content)];
}

/**
 * `send` gets the fields by name: a checkbox as a boolean, a number as a number or null.
 * @param {{id: string, button: string, send: (values: any) => Promise<Content>, children?: Content}} props
 */
function Form({ id, button, send, children }) {
  const [run, outcome] = useAction();
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function onSubmit(event) {
    event.preventDefault();
    const fields = /** @type {HTMLInputElement[]} */ ([...event.currentTarget.elements]);
    /** @param {HTMLInputElement} each */
    const valueOf = ({ type, checked, files, value }) => {
      switch (type) {
        case "checkbox":
          return checked;
        case "file":
          return files?.[0];
        case "number":
          return value === "" ? null : Number(value);
        default:
          return value;
      }
    };
    const named = fields.filter((each) => each.name).map((each) => [each.name, valueOf(each)]);
    void run(() => send(Object.fromEntries(named)));
  }
  return h("form", { id, onSubmit }, children, h("button", {}, button), outcome);
}

/** @type {(id: string, button: string, send: (values: any) => Promise<Content>, ...fields: Content[]) => Content} */
function form(id, button, send, ...fields) {
  return h(Form, { key: id, id, button, send }, ...fields);
}

/** @type {(name: string, label: string, props?: object, tag?: string, ...options: Content[]) => Content} */
function field(name, label, props = {}, tag = "input", ...options) {
  const control = h(tag, { name, ...props }, ...options);
  return h("label", { class: "form-field" }, h("span", {}, label), control);
}

/** @type {(name: string, label: string, choices: [string | number, string][]) => Content} */
function listField(name, label, choices) {
  const options = choices.map(([value, text]) => h("option", { key: value, value }, text));
  return field(name, label, {}, "select", options);
}

/** Something that is shown only once, ready to copy. @type {(what: string, value: string) => Content} */
function shownOnce(what, value) {
  return [`${what} It is not shown again:`, h("pre", { class: "secret" }, value)];
}

/** @param {number} seconds Since 1970. */
function timeText(seconds) {
  return new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** The address of another page of this contest. @param {string} page */
const fullAddress = (page) => new URL(page, location.href).href;
