// Writes JavaScript objects as the C interface's structs, and reads them back, by the layouts of ../layouts.cpp.
import { refuse, requireLength, requireObject, SunfitError } from "./error.ts";
import type { Native } from "./native.js";

type MemberJson = [name: string, type: string, offsetOrValue: number, length: number, pointers: number];
type LayoutJson = [name: string, type: string, kind: "plain" | "enum" | "struct", bytes: number, ...MemberJson[]];

interface Type {
  name: string;
  bytes: number;
  /** `name` is the value's, for errors. */
  write(address: number, value: unknown, name: string): void;
  read?(address: number): unknown;
}

/** For a pointer to several structs or arrays. Only the module makes one, since it must also pass the count. */
export class List {
  readonly items: readonly unknown[];

  constructor(items: readonly unknown[], name: string) {
    if (!Array.isArray(items)) refuse(`${name} must be an array`);
    this.items = items;
  }
}

const arraysOf: Record<string, string[]> = {
  void: ["Float32Array", "Uint32Array", "Uint16Array"],
  uint8: ["Uint8Array", "Uint8ClampedArray"],
  uint16: ["Uint16Array"],
  uint64: ["BigUint64Array"],
  float: ["Float32Array"],
  double: ["Float64Array"],
};

/** Unlike `instanceof`, it also knows the arrays of another frame. */
export const tagOf = (value: unknown): string | undefined =>
  (value as { [Symbol.toStringTag]?: string } | null | undefined)?.[Symbol.toStringTag];

const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

const number = (value: unknown, name: string) =>
  typeof value === "number" ? value : refuse(`${name} must be a number`);

export const count = (value: unknown, name: string): number =>
  number(value, name) >>> 0 === value
    ? value
    : refuse(`${name} is ${value}; it must be a whole number from 0 to 2^32 - 1`);

export class Structs {
  readonly #native: Native;
  readonly #types = new Map<string, Type>();
  readonly #allocations: number[] = [];
  #heap: Uint8Array | undefined;
  #data!: DataView;

  constructor(native: Native) {
    this.#native = native;
    for (const [name, key, kind, bytes, ...members] of JSON.parse(
      native.UTF8ToString(native._sunfitLayouts()),
    ) as LayoutJson[]) {
      const access =
        kind === "struct" ? this.#struct(members) : kind === "enum" ? this.#enum(members) : this.#plain(name);
      const type = { name, bytes, ...access };
      this.#types.set(name, type).set(key, type);
    }
  }

  /** Copies the values into one array, which lasts until the next `freeFrom` of an earlier mark. */
  put(type: string, value: unknown, name: string): number {
    return this.#pointee(this.#types.get(type)!, value, name);
  }

  /** Zeroed room for a result. */
  room(type: string): number {
    return this.#allocate(1, this.#types.get(type)!.bytes);
  }

  /** Members of 64 bits are read as numbers, since they are sizes. */
  read<Result>(type: string, address: number): Result {
    return this.#types.get(type)!.read!(address) as Result;
  }

  readName(address: number): bigint {
    return this.#memory.getBigUint64(address, true);
  }

  mark(): number {
    return this.#allocations.length;
  }

  freeFrom(mark: number): void {
    while (this.#allocations.length > mark) this.#native._free(this.#allocations.pop()!);
  }

  /** Any allocation may replace the memory's buffer. */
  get #memory(): DataView {
    if (this.#heap !== this.#native.HEAPU8) this.#data = new DataView((this.#heap = this.#native.HEAPU8).buffer);
    return this.#data;
  }

  #allocate(count: number, bytes: number): number {
    const address = count * bytes < 2 ** 31 ? this.#native._calloc(Math.max(count, 1), bytes) : 0;
    if (address === 0) throw new SunfitError("SUNFIT_OUT_OF_MEMORY", "the module's memory ran out");
    this.#allocations.push(address);
    return address;
  }

  #plain(type: string): Pick<Type, "write" | "read"> {
    switch (type) {
      case "bool":
        return {
          write: (at, value, name) =>
            this.#memory.setUint8(at, typeof value === "boolean" ? +value : refuse(`${name} must be true or false`)),
        };
      case "float":
        return { write: (at, value, name) => this.#memory.setFloat32(at, number(value, name), true) };
      case "double":
        return { write: (at, value, name) => this.#memory.setFloat64(at, number(value, name), true) };
      case "uint64":
        return {
          write: (at, value, name) =>
            this.#memory.setBigUint64(at, typeof value === "bigint" ? value : BigInt(count(value, name)), true),
          read: (at) => Number(this.readName(at)),
        };
      default:
        return {
          write: (at, value, name) => this.#memory.setUint32(at, count(value, name), true),
          read: (at) => this.#memory.getUint32(at, true),
        };
    }
  }

  #enum(members: MemberJson[]): Pick<Type, "write"> {
    const values = new Map<unknown, number>(members.map(([name, , value]) => [name, value]));
    const choices = [...values.keys()].join(", ");
    return {
      write: (at, value, name) =>
        this.#memory.setUint32(
          at,
          values.get(value) ?? refuse(`${name} is ${value}; it must be one of ${choices}`),
          true,
        ),
    };
  }

  #struct(json: MemberJson[]): Pick<Type, "write" | "read"> {
    const members = new Map(
      json.map(([name, key, offset, length, pointers]) => {
        let type = this.#types.get(key)!;
        for (let level = 0; level < pointers; ++level) type = this.#pointer(type);
        return [camelCase(name), { offset, type: length > 0 ? this.#array(type, length) : type }];
      }),
    );
    return {
      write: (at, value, name) => {
        requireObject(value, name);
        for (const key in value) {
          const given = (value as Record<string, unknown>)[key];
          if (given === undefined || given === null) continue;
          const member = members.get(key) ?? refuse(`${name} has no member ${key}`);
          member.type.write(at + member.offset, given, key);
        }
      },
      read: (at) => {
        const result: Record<string, unknown> = {};
        members.forEach(({ offset, type }, key) => (result[key] = type.read!(at + offset)));
        return result;
      },
    };
  }

  #array(element: Type, length: number): Type {
    const write: Type["write"] = (at, value, name) => {
      const array = value as ArrayLike<unknown>;
      requireLength(array, length, name);
      for (let index = 0; index < length; ++index) element.write(at + index * element.bytes, array[index], name);
    };
    return { name: "array", bytes: length * element.bytes, write };
  }

  #pointer(pointee: Type): Type {
    const write: Type["write"] = (at, value, name) => {
      const address = this.#pointee(pointee, value, name);
      this.#memory.setUint32(at, address, true);
    };
    return { name: "pointer", bytes: this.#types.get("handle")!.bytes, write };
  }

  #pointee(type: Type, value: unknown, name: string): number {
    const arrays = arraysOf[type.name];
    if (arrays) {
      if (!ArrayBuffer.isView(value) || !arrays.includes(tagOf(value)!))
        refuse(`${name} must be a ${arrays.join(" or ")}`);
      const address = this.#allocate(value.byteLength, 1);
      this.#native.HEAPU8.set(new Uint8Array(value.buffer, value.byteOffset, value.byteLength), address);
      return address;
    }
    if (!(value instanceof List)) {
      const address = this.#allocate(1, type.bytes);
      type.write(address, value, name);
      return address;
    }
    const address = this.#allocate(value.items.length, type.bytes);
    value.items.forEach((item, index) => {
      // An absent array is a null pointer.
      if (item || type.name !== "pointer") type.write(address + index * type.bytes, item, name);
    });
    return address;
  }
}
