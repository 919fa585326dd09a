// The controls beside the picture.
import { byId, element } from "./dom.ts";
import { builtinSource, messageOf, sourceAmong } from "./files.ts";
import type { LiveView } from "./live.ts";
import { showSettings } from "./settings.ts";
import { apiTitles, type Api } from "./surface.ts";

const api = byId<HTMLSelectElement>("api");
const scene = byId<HTMLSelectElement>("scene");
const file = byId<HTMLInputElement>("file");
const azimuth = byId<HTMLInputElement>("azimuth");
const elevation = byId<HTMLInputElement>("elevation");
const time = byId<HTMLInputElement>("time");
const play = byId<HTMLButtonElement>("play");
const settings = byId<HTMLFormElement>("settings");
const notice = byId("notice");

export function showProblem(message: string) {
  byId("message").textContent = message;
  notice.hidden = false;
}

export function connectPanel(live: LiveView) {
  const open = async (files: File[]) => {
    notice.hidden = true;
    try {
      live.choose({ source: await sourceAmong(files) });
    } catch (error) {
      showProblem(messageOf(error));
    }
  };
  file.onchange = () => {
    if (file.files?.length) void open([...file.files]);
    file.value = "";
  };
  byId("choose").onclick = () => file.click();
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length) void open([...event.dataTransfer.files]);
  });

  byId("dismiss").onclick = () => (notice.hidden = true);
  byId("panel").addEventListener("change", () => (notice.hidden = true));
  settings.onsubmit = (event) => event.preventDefault();
  api.onchange = () => live.choose({ api: api.value as Api });
  scene.onchange = () => live.choose({ source: builtinSource(scene.value) });
  azimuth.oninput = elevation.oninput = () =>
    live.move((view, module) => ({
      ...view,
      towardSun: module.directionOf([azimuth.valueAsNumber, elevation.valueAsNumber]),
    }));
  time.oninput = () => live.move((view) => ({ ...view, seconds: time.valueAsNumber }));
  play.onclick = () => {
    live.playing = !live.playing;
    play.textContent = live.playing ? "Pause" : "Play";
    live.redraw();
  };
}

function showSun({ shown }: LiveView) {
  if (!shown?.view.towardSun) return;
  [azimuth.valueAsNumber, elevation.valueAsNumber] = shown.engine.module.degreesOf(shown.view.towardSun);
}

export function showChoices(live: LiveView) {
  const { shown } = live;
  if (!shown) return;
  const { source, contents, engine } = shown;
  api.value = shown.api;
  const names = engine.module.builtinScenes().map((name) => element("option", {}, name));
  if (source.files.size > 0) names.push(element("option", { value: source.name, disabled: true }, source.name));
  scene.replaceChildren(...names);
  scene.value = source.name;
  const buttons = contents.views.map((view) => {
    const onclick = () => {
      live.move(({ seconds }) => ({ ...view, seconds }));
      showSun(live);
    };
    return element("button", { onclick }, view.name);
  });
  byId("views").replaceChildren(...buttons);
  byId("animation").hidden = contents.animationSeconds === 0;
  time.max = String(contents.animationSeconds);
  play.textContent = live.playing ? "Pause" : "Play";
  showSun(live);
  showSettings(settings, live);
}

export function showFrame({ shown, size, frameMilliseconds }: LiveView) {
  if (!shown) return;
  time.valueAsNumber = shown.view.seconds ?? 0;
  const device = apiTitles[shown.api] + (shown.engine.surface.software ? " in software" : "");
  byId("status").textContent = `${device} · ${size.join("×")} · ${frameMilliseconds.toFixed(0)} ms a frame`;
}
