// Plays what the game mixes, as short buffers end to end.

const RATE = 48_000;
// Enough to last through a frame at 20 Hz.
const FRAMES_AHEAD = RATE * 0.08;

/** @type {AudioContext | undefined} */
let context;
// Where the queued sound ends, in frames on the context's clock.
let end = 0;

// A browser allows sound only in answer to a touch or a key, and a phone may take it away again.
/** @type {() => void} */
export function wakeSound() {
  if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext({ sampleRate: RATE });
  // With no device it never resumes, and the game plays in silence.
  if (context.state !== "running") context.resume().catch(() => {});
}

/** @type {() => number} */
export const sampleRate = () => RATE;

/** @type {() => number} */
export function framesWanted() {
  // Sounds that nobody can hear must still run out, or they would all come with the first touch.
  if (context?.state !== "running") return RATE / 60;
  const now = Math.ceil(context.currentTime * RATE);
  if (end < now) end = now + FRAMES_AHEAD / 4;
  return Math.max(0, now + FRAMES_AHEAD - end);
}

/** @type {(samples: Float32Array) => void} */
export function queueSamples(samples) {
  if (context?.state !== "running") return;
  const length = samples.length / 2;
  if (samples.some((sample) => sample !== 0)) {
    const buffer = new AudioBuffer({ length, numberOfChannels: 2, sampleRate: RATE });
    for (const side of [0, 1]) buffer.copyToChannel(samples.filter((_, at) => at % 2 === side), side);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(end / RATE);
  }
  end += length;
}
