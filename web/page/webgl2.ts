import type { Runtime } from "./stage.js";
import { resize, sleep, type Surface } from "./surface.ts";

const lossMessage = "the WebGL2 context was lost";

function isSoftware(gl: WebGL2RenderingContext) {
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  return /swiftshader|llvmpipe|software|basic render/i.test(
    gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
  );
}

export function webgl2Surface(runtime: Runtime): Surface {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2", { antialias: false, depth: false, powerPreference: "high-performance" });
  if (!context) throw new Error("this browser has no WebGL2");
  const gl = context;
  runtime.GL.makeContextCurrent(runtime.GL.registerContext(gl, { majorVersion: 2 }));
  const clip = gl.getExtension("EXT_clip_control");
  clip?.clipControlEXT(clip.LOWER_LEFT_EXT, clip.ZERO_TO_ONE_EXT);

  function readFrom(texture: number, action: () => void) {
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, runtime.GL.textures[texture]!, 0);
    action();
    gl.deleteFramebuffer(framebuffer);
  }

  async function finish() {
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (fence && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) await sleep(1);
    gl.deleteSync(fence);
    if (gl.isContextLost()) throw new Error(lossMessage);
    const error = gl.getError();
    if (error === gl.OUT_OF_MEMORY) throw new Error("WebGL2 is out of memory");
    if (error !== gl.NO_ERROR) throw new Error(`WebGL2 reports error 0x${error.toString(16)}`);
  }

  return {
    canvas,
    software: isSoftware(gl),
    zeroToOneDepth: clip !== null,
    lost: new Promise((resolve) => canvas.addEventListener("webglcontextlost", () => resolve(lossMessage))),
    isLost: () => gl.isContextLost(),
    finish,

    present(texture, [width, height]) {
      resize(canvas, [width, height]);
      gl.disable(gl.SCISSOR_TEST);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
      // A canvas has its first row at the bottom.
      readFrom(texture, () =>
        gl.blitFramebuffer(0, 0, width, height, 0, height, width, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST),
      );
      return finish();
    },

    async read(texture, [width, height]) {
      const texels = new Uint8Array(4 * width * height);
      const buffer = gl.createBuffer();
      try {
        gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
        gl.bufferData(gl.PIXEL_PACK_BUFFER, texels.length, gl.STREAM_READ);
        readFrom(texture, () => gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, 0));
        await finish();
        gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, texels);
      } finally {
        gl.deleteBuffer(buffer);
      }
      if (gl.isContextLost()) throw new Error(lossMessage);
      return texels;
    },
  };
}
