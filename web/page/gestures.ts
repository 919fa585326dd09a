// Mouse, touch and keys move the camera.
import type { LiveView } from "./live.ts";
import type { Pair } from "./stage.js";

const degreesPerHeight = 160;
const keySteps: Record<string, Pair> = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export function listenForGestures(host: HTMLElement, live: LiveView) {
  const pointers = new Map<number, Pair>();
  const zoom = (factor: number) => live.move((view, module) => module.zoom(view, factor));
  /** By shares of the picture's height. */
  const drag = ([x, y]: Pair, pans: boolean) =>
    live.move((view, module) =>
      pans ? module.pan(view, [-x, y]) : module.orbit(view, [-x * degreesPerHeight, y * degreesPerHeight]),
    );

  host.addEventListener("pointerdown", (event) => {
    host.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
  });
  host.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  host.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to: Pair = [event.clientX, event.clientY];
    pointers.set(event.pointerId, to);
    // Each of two fingers moves their middle by half.
    const scale = 1 / (host.clientHeight * pointers.size);
    drag(
      [(to[0] - from[0]) * scale, (to[1] - from[1]) * scale],
      pointers.size > 1 || event.shiftKey || event.buttons > 1,
    );
    const other = [...pointers.values()].find((place) => place !== to);
    if (!other) return;
    const spread = ([x, y]: Pair) => Math.max(Math.hypot(x - other[0], y - other[1]), 10);
    zoom(spread(from) / spread(to));
  });
  host.addEventListener("contextmenu", (event) => event.preventDefault());
  host.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      zoom(Math.exp(Math.max(-300, Math.min(pixels, 300)) / 700));
    },
    { passive: false },
  );
  host.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = keySteps[event.key];
    if (step) drag([0.03 * step[0], 0.03 * step[1]], event.shiftKey);
    if (event.key === "+" || event.key === "=") zoom(0.9);
    if (event.key === "-") zoom(1 / 0.9);
  });
}
