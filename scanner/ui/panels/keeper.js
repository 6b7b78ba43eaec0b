// The browser's half of the talk that scanner/ui/locker.py describes.

// Named cards have pictures, and the collection may need all of localStorage.
const PLACES = {
  collection: {
    read: async (key) => localStorage.getItem(key),
    write: async (key, text) => localStorage.setItem(key, text),
    watch: (key, changed) => addEventListener("storage", (event) => [key, null].includes(event.key) && changed()),
  },
  "named-cards": {
    read: async (key) => (await inDatabase("readonly", (store) => store.get(key))) ?? null,
    write: async (key, text) => {
      await inDatabase("readwrite", (store) => store.put(text, key));
      otherTabs.postMessage(key);
    },
    watch: (key, changed) => otherTabs.addEventListener("message", changed),
  },
};
const otherTabs = new BroadcastChannel("card-scanner");

function inDatabase(mode, ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("card-scanner", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("texts");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("texts", mode);
      const request = ask(transaction.objectStore("texts"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

class Locker {
  report = 0;
  queue = Promise.resolve();

  constructor(name) {
    this.key = `card-scanner.${name}`;
    this.place = PLACES[name];
    this.place.watch(this.key, () => this.sync());
  }

  sync() {
    this.queue = this.queue.then(() => this.answer());
  }

  async answer() {
    const { visit, report, revision, text, isFull } = this.message;
    const stored = await this.place.read(this.key).catch(() => undefined);
    if (visit !== this.visit) Object.assign(this, { revision: 0, isFull: false });
    if (visit !== this.visit || stored !== this.known) {
      Object.assign(this, { visit, known: stored, report: this.report + 1 });
    }
    if (report !== this.report) {
      return this.send({ visit, report: this.report, text: stored, isBlocked: stored === undefined });
    }
    if (revision === undefined) return;
    if (text) {
      this.revision = revision;
      this.isFull = text !== stored && (await this.place.write(this.key, text).then(() => false, () => true));
      if (!this.isFull) this.known = text;
    }
    const isBehind = revision !== this.revision;
    if (isBehind || isFull !== this.isFull) this.send({ visit, isBehind, isFull: this.isFull });
  }
}

const lockers = {};

export default function ({ data, setTriggerValue }) {
  const locker = (lockers[data.name] ??= new Locker(data.name));
  locker.message = data;
  locker.send = (answer) => setTriggerValue("answer", answer);
  locker.sync();
}
