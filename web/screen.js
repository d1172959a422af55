// Shows the game's picture, each pixel repeated a whole number of times from the top left:
// through WebGL, or through a 2D canvas without it. Both give the same pixels.

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
/** @type {() => HTMLCanvasElement} */
export const gameCanvas = () => canvas;

const COVER_THE_WINDOW = `#version 300 es
  void main() { gl_Position = vec4(vec2(gl_VertexID == 1, gl_VertexID == 2) * 4.0 - 1.0, 0.0, 1.0); }`;
const REPEAT_PIXELS = `#version 300 es
  precision highp float;
  uniform sampler2D picture;
  uniform float scale, height;
  out vec4 colour;
  void main() {
    colour = vec4(texelFetch(picture, ivec2(vec2(gl_FragCoord.x, height - gl_FragCoord.y) / scale), 0).rgb, 1.0);
  }`;

const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
/** @type {() => boolean} */
export const usesWebGl = () => gl !== null;

/** @type {WebGLProgram | undefined} */
let program;
// A phone takes WebGL away from a tab in the background, and gives back an empty one.
canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
canvas.addEventListener("webglcontextrestored", () => (program = undefined));

/** @type {(gl: WebGL2RenderingContext) => WebGLProgram} */
function prepareWebGl(gl) {
  const program = gl.createProgram();
  /** @type {[GLenum, string][]} */
  const shaders = [[gl.VERTEX_SHADER, COVER_THE_WINDOW], [gl.FRAGMENT_SHADER, REPEAT_PIXELS]];
  for (const [kind, source] of shaders) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  return program;
}

/** @type {(gl: WebGL2RenderingContext, image: ImageData, scale: number) => void} */
function showWithWebGl(gl, { data, width, height }, scale) {
  if (gl.isContextLost()) return;
  program ??= prepareWebGl(gl);
  gl.viewport(0, 0, canvas.width, canvas.height);
  gl.uniform1f(gl.getUniformLocation(program, "scale"), scale);
  gl.uniform1f(gl.getUniformLocation(program, "height"), canvas.height);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}

const small = document.createElement("canvas");

/** @type {(target: HTMLCanvasElement) => CanvasRenderingContext2D} */
function context2d(target) {
  const context = target.getContext("2d", { alpha: false });
  if (!context) throw new Error("There is no 2D canvas.");
  return context;
}

/** @type {(image: ImageData, scale: number) => void} */
function showWithoutWebGl(image, scale) {
  resize(small, image.width, image.height);
  context2d(small).putImageData(image, 0, 0);
  const context = context2d(canvas);
  context.imageSmoothingEnabled = false;
  context.drawImage(small, 0, 0, image.width * scale, image.height * scale);
}

// Setting even the same size would clear the canvas.
/** @type {(target: HTMLCanvasElement, width: number, height: number) => void} */
function resize(target, width, height) {
  if (target.width !== width || target.height !== height) Object.assign(target, { width, height });
}

/** @type {(rgba: Uint8Array<ArrayBuffer>, width: number, scale: number, window: Uint32Array) => void} */
export function show(rgba, width, scale, [windowWidth, windowHeight]) {
  resize(canvas, windowWidth, windowHeight);
  const image = new ImageData(new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length), width);
  if (gl) showWithWebGl(gl, image, scale);
  else showWithoutWebGl(image, scale);
}
