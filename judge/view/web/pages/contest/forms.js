// Forms that send a request to the contest, and show what came of it.

/** An action that fails, with this message for the user. @param {string} message */
const failWith = (message) => () => Promise.reject(new Error(message));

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
  }).catch(failWith("No answer from the contest. Try again."));
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response.json();
}

/** For a form whose effect shows on the page, and needs no notice. @type {(path: string, body: object) => Promise<null>} */
const postSilently = (path, body) => post(path, body).then(() => null);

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
    const valueOf = ({ type, checked, files, multiple, value }) => {
      switch (type) {
        case "checkbox":
          return checked;
        case "file":
          return multiple ? [...(files ?? [])] : files?.[0];
        case "number":
          return value === "" ? null : Number(value);
        case "password":
          return value;
        default:
          return value.normalize();
      }
    };
    const named = fields.filter((each) => each.name).map((each) => [each.name, valueOf(each)]);
    void run(() => send(Object.fromEntries(named)));
  }
  // The first click of a double click has sent the form, and may have been answered already.
  const onClick = (/** @type {MouseEvent} */ event) => event.detail > 1 && event.preventDefault();
  return h("form", { id, onSubmit }, children, h("button", { onClick }, button), outcome);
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

/** @type {(name: string, label: string, choices: Choice[]) => Content} */
function listField(name, label, choices) {
  return field(name, label, {}, "select", optionsOf(choices));
}

/** @type {(name: string, label: string, props?: object) => Content} */
const requiredField = (name, label, props) => field(name, label, { ...props, required: true });

/** @type {(name: string, label: string, defaultChecked?: boolean) => Content} */
const checkbox = (name, label, defaultChecked) =>
  field(name, label, { type: "checkbox", defaultChecked });

/** Something that is shown only once, ready to copy. @type {(what: string, value: string) => Content} */
function shownOnce(what, value) {
  return [`${what} It is not shown again:`, h("pre", { class: "secret" }, value)];
}

/** @param {number} seconds Since 1970. */
function timeText(seconds) {
  return new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** For a time that people must not miss, so it names its time zone. @param {number} seconds */
function deadlineText(seconds) {
  const withZone = new Intl.DateTimeFormat([], { timeZoneName: "short" });
  const parts = withZone.formatToParts(seconds * 1000);
  return `${timeText(seconds)} ${parts.find(({ type }) => type === "timeZoneName")?.value}`;
}

/** @type {(name: string, label: string, seconds: number) => Content} */
function timeField(name, label, seconds) {
  const offset = new Date(seconds * 1000).getTimezoneOffset() * 60;
  const local = new Date((seconds - offset) * 1000).toISOString().slice(0, 19);
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return field(name, `${label} (${zone})`, {
    type: "datetime-local",
    step: 1,
    defaultValue: seconds ? local : "",
  });
}

/** The reverse; 0 for an empty field. @param {string} value */
const secondsOf = (value) => (value ? +new Date(value) / 1000 : 0);

/**
 * Asks before it sends.
 * @type {(question: string, send: (values: any) => Promise<Content>) => (values: any) => Promise<Content>}
 */
const confirmed = (question, send) => async (values) => confirm(question) && send(values);

/**
 * Shows forms for one row of a table, over the page. The address names the row by `param`.
 * @param {{param: string, title: Content, children?: Content}} props
 */
function Dialog({ param, title, children }) {
  const element = useRef(/** @type {any} */ (null));
  useLayoutEffect(() => element.current.showModal(), []);
  const close = () => address.replace({ [param]: null });
  return h(
    "dialog",
    { ref: element, class: "card", onClose: close },
    h("header", {}, h("h1", {}, bdi(title)), iconButton("close", "Close", "✕", close)),
    children,
  );
}

/** @type {(param: string, title: string, ...contents: Content[]) => Content} */
function dialog(param, title, ...contents) {
  return h(Dialog, { key: address.text(param), param, title }, ...contents);
}

/** @type {(param: string, value: string | number) => Content} */
function manageButton(param, value) {
  const onClick = () => address.replace({ [param]: value });
  return h("button", { class: "manage", "data-for": value, onClick }, "Manage");
}

/** A link to an upload as it was sent. @type {(id: number, text: string) => Content} */
const sourceLink = (id, text) => linkTo(`api/submissions/${id}/source`, text);

/** A program's output, in a box that the keyboard can scroll. @param {string} text */
const outputBox = (text) => h("pre", { tabindex: 0 }, terminalText(text));

/** The address of another page of this contest. @param {string} page */
const fullAddress = (page) => new URL(page, location.href).href;
