// What the two small hosts share. The camera is 10 above level ground, and looks down on 20 x 20 of it, with +X to the
// right and -Z at the top. Casters are behind it, so the depth buffer has one value.
export const size = 64;
export const height = 20;
/** Shadows of what is at `height` fall 2 toward -X. */
export const towardSun = [0.1, 1, 0];

const [near, far] = [1, 100];
const [scale, offset] = [(far + near) / (near - far), (2 * far * near) / (near - far)];
export const groundDepth = 0.5 + (0.5 * (offset - 10 * scale)) / 10;

export class BaseHost {
  camera = {
    worldFromView: [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 10, 0, 1],
    clipFromView: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, scale, -1, 0, 0, offset, 0],
    clipDepth: "negative-one-to-one",
    depthPrecision: "unorm24",
    viewport: { width: size, height: size },
  };
  losses = [];

  async start() {
    this.context = await this.createContext({ onLost: (reason) => this.losses.push(reason) });
    this.depth = this.createDepth();
    return this.reset();
  }

  /** Keeps the context, whose shaders take seconds to compile on a CPU. */
  reset() {
    for (const part of [this.casters, this.view]) part?.destroy();
    this.casters = this.context.createCasters();
    this.view = this.context.createView({ cascadeCount: 1, resolution: 256, filter: "pcf1" });
    return this;
  }

  /** X from 2 to 6, and Z from 1 to 7. */
  quad() {
    const positions = Float32Array.of(2, height, 1, 6, height, 1, 6, height, 7, 2, height, 7);
    return { positions, indices: Uint16Array.of(0, 1, 2, 0, 2, 3) };
  }

  add(mesh = this.quad(), instance = {}) {
    return this.casters.addInstance({ mesh: this.casters.addMesh(mesh), ...instance });
  }

  moved(x, z) {
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, z, 1];
  }

  frame({ frame, surfaces = { depth: this.depth }, drawHostCasters, mask, eye } = {}) {
    const { casters, view, camera } = this;
    this.context.beginFrame();
    this.record((...encoder) => {
      casters.update(...encoder);
      view.fit(...encoder, { camera, towardSun, casters, ...frame }, surfaces);
      view.draw(...encoder, drawHostCasters);
      view.resolve(...encoder, { mask, eye });
    });
  }

  /** Like every picture here, a byte for each pixel, top row first. */
  mask(options = {}) {
    this.frame(options);
    return this.show(options.mask ?? this.view.resources().mask);
  }

  drawLights(lights, list) {
    this.context.beginFrame();
    this.record((...encoder) => {
      this.casters.update(...encoder);
      lights.draw(...encoder, { camera: this.camera, lights: list, casters: this.casters });
    });
  }

  /** The status and message of what `call` throws. */
  failure(call) {
    try {
      call();
    } catch (error) {
      return `${error instanceof window.sunfit.SunfitError ? error.status : error.name}: ${error.message}`;
    }
    return "nothing was thrown";
  }
}
