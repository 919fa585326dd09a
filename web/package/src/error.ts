/** The C interface's statuses, and one for a lost WebGL context or WebGPU device. */
export type Status =
  | "SUNFIT_INVALID_ARGUMENT"
  | "SUNFIT_INVALID_ORDER"
  | "SUNFIT_LIMIT_EXCEEDED"
  | "SUNFIT_OUT_OF_MEMORY"
  | "SUNFIT_DEVICE_ERROR"
  | "SUNFIT_UNSUPPORTED"
  | "SUNFIT_DEVICE_LOST";

/** What every call throws when it fails. One that is refused for its arguments has changed nothing. */
export class SunfitError extends Error {
  override readonly name = "SunfitError";
  readonly status: Status;

  constructor(status: Status, message: string) {
    super(message);
    this.status = status;
  }
}

/** @internal */
export function refuse(message: string): never {
  throw new SunfitError("SUNFIT_INVALID_ARGUMENT", message);
}

/** @internal */
export function requireObject(value: unknown, name: string): asserts value is object {
  if (typeof value !== "object" || value === null) refuse(`${name} must be an object`);
}

/** @internal */
export function requireLength(array: { length: number } | undefined, length: number, name: string): void {
  if (array?.length !== length) refuse(`${name} has ${array?.length ?? "no"} elements; it needs ${length}`);
}
