// Sound, vibration and keeping the screen on. All are off until chosen.
import { recall } from "./page.js";

// Semitones from the A above middle C.
const TUNES = {
  rise: [3, 7, 10],
  fall: [7, 6, 5, -2],
  crown: [3, 7, 10, 15, 10, 15],
  haunt: [-9, -6, -3, 0, 3],
};
let audio;

// An iPhone allows sound only if it is first started during a click.
addEventListener("click", () => {
  if (!recall("sound")) return;
  audio ??= new AudioContext();
  audio.resume();
});

export function celebrate(moment) {
  if (recall("vibration")) navigator.vibrate?.(moment === "rise" ? 80 : [120, 60, 240]);
  if (!recall("sound")) return;
  audio ??= new AudioContext();
  if (!navigator.userActivation?.hasBeenActive && audio.state !== "running") return;
  TUNES[moment].forEach((note, index) => {
    const start = audio.currentTime + index * 0.14;
    const voice = new OscillatorNode(audio, {
      type: "triangle",
      frequency: 440 * 2 ** (note / 12),
    });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    voice.connect(volume).connect(audio.destination);
    voice.start(start);
    voice.stop(start + 0.4);
  });
}

let wakeLock;

export async function keepAwake() {
  // The lock is lost whenever the page is hidden.
  document.addEventListener("visibilitychange", keepAwake);
  wakeLock?.release();
  if (!recall("awake") || document.hidden) return;
  wakeLock = await navigator.wakeLock?.request().catch(() => {});
}
