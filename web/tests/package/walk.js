// A seeded walk over level ground, under casters that come and go. Its depth buffer is worked out here, so that both
// APIs get the same bits.
import { height, size } from "./host.js";

const [near, far] = [0.1, 300];

function random(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

function uploadDepth({ gl, device }, depths) {
  if (device) {
    const usage = GPUTextureUsage.COPY_DST | GPUTextureUsage.TEXTURE_BINDING;
    const texture = device.createTexture({ size: [size, size], format: "r32float", usage });
    device.queue.writeTexture({ texture }, depths, { bytesPerRow: 4 * size }, [size, size]);
    return texture;
  }
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, size, size, 0, gl.RED, gl.FLOAT, depths);
  return texture;
}

/** The first row is the bottom one, on both APIs. */
function lookFrom(host, [x, y, z], yaw, pitch) {
  const [sy, cy, sp, cp] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  const scale = far / (near - far);
  const depths = Float32Array.from({ length: size * size }, (_, pixel) => {
    const distance = y / -(cp * ((2 * Math.floor(pixel / size) + 1) / size - 1) + sp);
    return distance > 0 && distance < far ? (scale * (near - distance)) / distance : 1;
  });
  const camera = {
    ...host.camera,
    worldFromView: [cy, 0, -sy, 0, sy * sp, cp, cy * sp, 0, sy * cp, -sp, cy * cp, 0, x, y, z, 1],
    clipFromView: [1, 0, 0, 0, 0, host.device ? -1 : 1, 0, 0, 0, 0, scale, -1, 0, 0, scale * near, 0],
    clipDepth: "zero-to-one",
  };
  return { camera, depth: uploadDepth(host, depths) };
}

/** Loose triangles over `across` x `across` of ground, in rows, so that neighbours in the list lie together. */
function confetti(next, rows, across) {
  const step = across / rows;
  const corner = (i) => [(i % rows) + 1.5 * next() - rows / 2, next(), Math.floor(i / rows) + 1.5 * next() - rows / 2];
  const corners = Array.from({ length: rows * rows }, (_, i) => [corner(i), corner(i), corner(i)]).flat();
  return { positions: Float32Array.from(corners.flatMap(([x, y, z]) => [x * step, height + y, z * step])) };
}

/** Gives each frame's mask, bottom row first. `frameOf` adds to a frame's description, by its number. */
export async function walk(host, settings, frames, frameOf = () => ({})) {
  const next = random(7);
  host.reset().view.configure(settings);
  const rig = { jointCount: 1, jointsPerVertex: 1, joints: new Uint16Array(4), weights: new Float32Array(4).fill(1) };
  // Posed once, before the buffer that holds it has to grow.
  host.add({ ...host.quad(), rig }).setPose({ jointMatrices: Float32Array.from(host.moved(-3, -12)) });
  const instances = [];
  const masks = [];
  for (let step = 0; step < frames; ++step) {
    if (step === 1) host.add(confetti(next, 100, 200));
    if (step % 3 === 2) instances.push(host.add(confetti(next, 6, 20)));
    if (step % 7 === 6) instances.shift().remove();
    instances[0]?.update(host.moved(4 * next(), -4 * next()));
    const cut = step >= frames - 4 ? 2 : 0;
    const { camera, depth } = lookFrom(host, [0.1 * step, 4 + 0.2 * step, -0.3 * step], 0.04 * step + cut, -0.6);
    const mask = await host.mask({ frame: { camera, ...frameOf(step) }, surfaces: { depth } });
    masks.push(host.device ? mask : mask.map((_, i) => mask[size * (size - 1 - Math.floor(i / size)) + (i % size)]));
  }
  return masks;
}
