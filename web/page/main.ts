import { byId } from "./dom.ts";
import { listenForGestures } from "./gestures.ts";
import { LiveView } from "./live.ts";
import { connectPanel, showChoices, showFrame, showProblem } from "./panel.ts";
import { Stills } from "./stills.ts";

const stills = new Stills((message) => showProblem(`${message}; sunfitRender goes on with a new one`));
Object.assign(globalThis, { sunfitRender: stills.render.bind(stills) });

const host = byId("picture");
const asksForWebGl2 = new URLSearchParams(location.search).get("api") === "webgl2";
const live: LiveView = new LiveView(host, asksForWebGl2 || !navigator.gpu ? "webgl2" : "webgpu", {
  onRebuilt: () => showChoices(live),
  onFrame: () => showFrame(live),
  onPhase: (phase) => (document.body.dataset.phase = phase),
  onProblem: showProblem,
  giveWay: () => stills.idle(),
});
connectPanel(live);
listenForGestures(host, live);
