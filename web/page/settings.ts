// A control for each row of the settings table, which the command line and the native viewer share.
import { element } from "./dom.ts";
import type { LiveView } from "./live.ts";
import type { Setting } from "./stage.js";

/** They only tune the exact filter and the compute rasteriser, which no browser can run. */
const idleOptions = ["--edge-samples", "--with-maps", "--compute-max-texels"];

const halfTyped = new WeakSet<Element>();

function controlFor({ option, kind, choices }: Setting, live: LiveView) {
  if (kind === "flag") {
    const box = element("input", { type: "checkbox" });
    box.onchange = () => live.setOption(option, box.checked ? [option] : []);
    return box;
  }
  const entries = choices.map(({ name, refusal }) =>
    element("option", { value: name, disabled: refusal !== "", title: refusal }, name),
  );
  const control =
    kind === "choice"
      ? element("select", {}, ...entries)
      : element("input", { inputMode: kind === "count" ? "numeric" : "decimal", placeholder: "default" });
  control.oninput = () => halfTyped.add(control);
  control.onblur = () => halfTyped.delete(control);
  control.onchange = () => {
    halfTyped.delete(control);
    live.setOption(option, control.value.trim() ? [option, control.value.trim()] : []);
  };
  return control;
}

function groupsOf(rows: Setting[], live: LiveView) {
  return [...Map.groupBy(rows, ({ group }) => group)].map(([title, members], index) => {
    const lines = members.flatMap((row) => [
      element(
        "label",
        { title: row.help },
        row.option.slice(2).replaceAll("-", " "),
        Object.assign(controlFor(row, live), { name: row.option }),
      ),
      ...row.choices
        .filter(({ refusal }) => refusal)
        .map(({ refusal }) => element("p", { className: "refusal" }, refusal)),
    ]);
    return element("details", { open: index < 2 }, element("summary", {}, title), ...lines);
  });
}

/** Builds the controls anew only for another API, so that they keep their focus. */
export function showSettings(form: HTMLFormElement, live: LiveView) {
  const { shown } = live;
  if (!shown || shown.engine.broken) return;
  const rows = shown.engine.call((stage) => stage.settings()).filter(({ option }) => !idleOptions.includes(option));
  if (form.dataset.api !== shown.api) form.replaceChildren(...groupsOf(rows, live));
  form.dataset.api = shown.api;
  for (const { option, kind, initial } of rows) {
    const control = form.elements.namedItem(option) as HTMLInputElement;
    const given = shown.settings.get(option) ?? [];
    if (kind === "flag") control.checked = given.length > 0;
    else if (!halfTyped.has(control)) control.value = given[1] ?? initial;
  }
}
