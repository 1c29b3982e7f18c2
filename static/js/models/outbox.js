// Taps that the server has not yet answered, oldest first. The store is shared by all of a phone's
// windows and outlasts a reload, so nothing is kept here.
//
// A tap is { key, fields, label, at }. It may have `undoes`, another tap's key, and `cell`, the
// place on the board that it fills and with what.

export const newKey = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("-");

// Saying who you are is not in the table's log.
export const isIntroduction = ({ fields }) => fields.do.startsWith("type=i_am");

export class Outbox {
  // `store` has read() and write(taps).
  constructor(store) {
    this.store = store;
  }

  get taps() {
    return this.store.read() ?? [];
  }

  // Those that will still hold once all have been sent.
  get standing() {
    const { taps } = this;
    return taps.filter((tap) => !tap.undoes && !taps.some(({ undoes }) => undoes === tap.key));
  }

  // A tap that has never left the phone needs no undo: it is just taken back.
  add(tap) {
    const undone = this.taps.find(({ key }) => key === tap.undoes);
    if (undone?.neverSent) this.remove(undone);
    else this.store.write([...this.taps, { ...tap, neverSent: true }]);
  }

  // The next tap to send. From now on the server may have it, even if no answer comes.
  // Those that `mustWait` let later ones pass, as long as they have never been sent.
  next(mustWait = () => false) {
    const { taps } = this;
    const next = taps.find((tap) => !(tap.neverSent && mustWait(tap)));
    if (next?.neverSent) {
      this.store.write(taps.map((tap) => (tap === next ? { ...tap, neverSent: false } : tap)));
    }
    return next;
  }

  // The one that the server may be working on.
  get sent() {
    return this.taps.find(({ neverSent }) => !neverSent);
  }

  undoOf(key) {
    return this.taps.find(({ undoes }) => undoes === key);
  }

  remove(...gone) {
    this.store.write(this.taps.filter((tap) => !gone.some(({ key }) => key === tap.key)));
  }
}
