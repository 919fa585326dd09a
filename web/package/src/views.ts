// What views and lights do on both APIs.
import { Casters } from "./casters.ts";
import { Part, type Context } from "./context.ts";
import { refuse, requireLength, requireObject } from "./error.ts";
import type { Loans } from "./loans.ts";
import { List } from "./structs.ts";
import type {
  Camera,
  Frame,
  LightsFrame,
  LightsInfo,
  LightsSettings,
  ResolveOptions,
  Settings,
  Surfaces,
  ViewInfo,
} from "./types.ts";

/** Of the recording calls of an API. */
type Prefix = "gl" | "wgpu";

function cameraStruct(camera: Camera, context: Context, name: string): object {
  requireObject(camera, name);
  const { api } = context.runtime;
  const { clipDepth = api.clipDepth, flippedY = api.flippedY } = camera;
  let { clipFromView } = camera;
  requireLength(clipFromView, 16, `${name}.clipFromView`);
  if (!camera.depthPrecision) refuse(`${name}.depthPrecision is missing`);
  if (clipDepth === "negative-one-to-one") {
    const given = clipFromView;
    clipFromView = Array.from(given, (value, index) => (index % 4 === 2 ? (value + given[index + 1]!) / 2 : value));
  } else if (clipDepth !== "zero-to-one") {
    refuse(`${name}.clipDepth is ${clipDepth}; it must be negative-one-to-one or zero-to-one`);
  }
  return { ...camera, clipDepth: undefined, clipFromView, flippedY };
}

function castersHandle(casters: Casters | undefined, context: Context): number {
  if (casters === undefined || casters === null) return 0;
  return casters instanceof Casters && casters.context === context
    ? casters.handle
    : refuse("casters is not a caster set of this context");
}

/** The maps and the fit's history for one viewport. */
export abstract class View extends Part {
  /** @internal */
  constructor(context: Context, settings: Settings) {
    super(context, "view", settings);
  }

  /** Replaces all settings, from the next fit on. */
  configure(settings: Settings): void {
    const { runtime } = this;
    runtime.run((structs) =>
      runtime.call("_sunfit_view_configure", this.handle, structs.put("settings", settings, "settings")),
    );
  }

  info(): ViewInfo {
    return this.runtime.ask("view_info", "_sunfit_view_get_info", this.handle);
  }

  /** @internal `encoder` is empty on WebGL2. */
  recordFit(
    api: Prefix,
    encoder: number[],
    frame: Frame,
    surfaces: Surfaces<unknown> | readonly Surfaces<unknown>[],
  ): void {
    const { context, runtime } = this;
    requireObject(frame, "frame");
    requireLength(frame.towardSun, 3, "towardSun");
    const eyes = (Array.isArray(surfaces) ? surfaces : [surfaces]) as Surfaces<unknown>[];
    requireLength(eyes, frame.secondEye ? 2 : 1, "surfaces");
    const struct = {
      ...frame,
      camera: cameraStruct(frame.camera, context, "camera"),
      secondEye: frame.secondEye && cameraStruct(frame.secondEye, context, "secondEye"),
      casters: castersHandle(frame.casters, context),
      coverBoxes: frame.coverBoxes && new List(frame.coverBoxes, "coverBoxes"),
      coverBoxCount: frame.coverBoxes?.length,
    };
    runtime.run((structs) =>
      this.loans.during((loans) => {
        const borrowed = new List(
          Array.from(eyes, (eye) => surfacesStruct(eye, loans)),
          "surfaces",
        );
        const given = [structs.put("frame", struct, "frame"), structs.put(`${api}_surfaces`, borrowed, "surfaces")];
        runtime.call(`_sunfit_${api}_view_fit`, this.handle, ...encoder, ...given);
        // The resolve reads them again.
        this.loans.end();
        this.loans.adopt(loans);
      }),
    );
  }

  /** @internal */
  recordResolve(api: Prefix, encoder: number[], options: ResolveOptions<unknown>): void {
    requireObject(options, "options");
    const { mask, eye = 0, ...others } = options;
    for (const key in others) refuse(`options has no member ${key}`);
    if (eye !== 0 && eye !== 1) refuse(`eye is ${eye}; it must be 0 or 1`);
    this.runtime.run(() =>
      this.loans.during((loans) =>
        this.runtime.call(
          `_sunfit_${api}_view_resolve`,
          this.handle,
          ...encoder,
          eye,
          loans.add("texture", mask, "mask"),
        ),
      ),
    );
  }
}

function surfacesStruct(surfaces: Surfaces<unknown>, loans: Loans): object {
  requireObject(surfaces, "surfaces");
  if (Symbol.toStringTag in surfaces) refuse("surfaces must be an object such as { depth }");
  return {
    ...surfaces,
    depth: loans.add("texture", surfaces.depth, "depth"),
    normals: loans.add("texture", surfaces.normals, "normals"),
  };
}

/** The shadows of spot and point lights, in one atlas, for one viewport. */
export abstract class Lights extends Part {
  /** @internal */
  constructor(context: Context, settings: LightsSettings) {
    super(context, "lights", settings);
  }

  /** Replaces all settings, from the next draw on. */
  configure(settings: LightsSettings): void {
    const { runtime } = this;
    runtime.run((structs) =>
      runtime.call("_sunfit_lights_configure", this.handle, structs.put("lights_settings", settings, "settings")),
    );
  }

  info(): LightsInfo {
    return this.runtime.ask("lights_info", "_sunfit_lights_get_info", this.handle);
  }

  /** @internal */
  recordDraw(api: Prefix, encoder: number[], frame: LightsFrame): void {
    const { context, runtime } = this;
    requireObject(frame, "frame");
    const struct = {
      ...frame,
      camera: cameraStruct(frame.camera, context, "camera"),
      casters: castersHandle(frame.casters, context),
      lights: new List(frame.lights, "lights"),
      lightCount: frame.lights.length,
    };
    runtime.run((structs) =>
      runtime.call(`_sunfit_${api}_lights_draw`, this.handle, ...encoder, structs.put("lights_frame", struct, "frame")),
    );
  }
}
