// Shows the camera, sends its frames to websocket.py one at a time, and draws each reply over the live preview.

const LONGEST_SIDE = 1280;
const JPEG_QUALITY = 0.85;
const FRAME_MS = 1000 / 15;
const PATIENCE_MS = 4000; // Streamlit drops a message that meets a rerun of the whole page, or a reconnection
const FIRST_PICTURE_MS = 6000;
const CAMERA_FAULTS = {
  NotAllowedError: "The browser wasn't allowed to use the camera. Allow it in the address bar, and start again.",
  NotFoundError: "No camera was found.",
  NotReadableError: "The camera is in use by another program.",
};

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function svgElement(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function marking({ corners, caption, colour }, { width, height }) {
  const unit = Math.max(width, height) / 1280;
  const [top, second] = corners.map(([, y]) => y).sort((a, b) => a - b);
  const side = Math.hypot(corners[1][0] - corners[0][0], corners[1][1] - corners[0][1]);
  const size = Math.min(Math.max(side / 7, 20 * unit), 36 * unit);
  const x = corners.reduce((sum, [x]) => sum + x, 0) / 4;
  const y = Math.max(size, (top + second) / 2);
  const label = svgElement("text", { x, y, "font-size": size }, caption);
  return svgElement("g", { color: `rgb(${colour})` }, svgElement("polygon", { points: corners.flat() }), label);
}

class Viewer {
  #stream = null;
  #isGone = false;
  #isSending = false;
  #number = Date.now(); // past any reply that an earlier viewer left on the server
  #onReply = null;
  #canvas = document.createElement("canvas");

  constructor(root, constraints) {
    const parts = [".stage", "video", "svg", "button", "select", ".problem"].map((part) => root.querySelector(part));
    [this.stage, this.video, this.overlay, this.button, this.cameras, this.problem] = parts;
    this.constraints = constraints;
    this.button.onclick = () => (this.#stream ? this.stop() : this.start());
    this.cameras.onchange = () => this.start();
  }

  async start(isSecondTry = false) {
    if (!navigator.mediaDevices) return this.stop("Browsers give the camera only to https pages and to localhost.");
    const chosen = this.cameras.value && { deviceId: { exact: this.cameras.value }, facingMode: undefined };
    this.button.disabled = this.cameras.disabled = true;
    this.#releaseCamera(); // a phone opens one at a time
    try {
      const video = { ...this.constraints.video, ...chosen };
      this.#stream = this.video.srcObject = await navigator.mediaDevices.getUserMedia({ ...this.constraints, video });
    } catch (error) {
      this.cameras.value = "";
      return this.stop(CAMERA_FAULTS[error.name] ?? `The camera wouldn't start (${error.name}).`);
    } finally {
      this.button.disabled = this.cameras.disabled = false;
    }
    if (this.#isGone) return this.stop();
    const [track] = this.#stream.getVideoTracks();
    track.onended = () => this.stop("The camera was disconnected.");
    this.#show();
    this.#listCameras(track.getSettings().deviceId);
    this.#expectPicture(this.#stream, isSecondTry);
    if (!this.#isSending) this.#sendFrames();
  }

  stop(problem) {
    this.#releaseCamera();
    this.#stream = this.video.srcObject = null;
    this.#show(problem);
  }

  remove() {
    this.#isGone = true;
    this.stop();
  }

  receive(reply) {
    if (reply?.number === this.#number) this.#onReply?.(reply);
  }

  get #hasPicture() {
    return this.video.readyState >= this.video.HAVE_CURRENT_DATA;
  }

  // A camera can open and give nothing, with no error.
  async #expectPicture(stream, isSecondTry) {
    await sleep(FIRST_PICTURE_MS);
    if (stream !== this.#stream || this.#hasPicture) return;
    if (isSecondTry) this.stop("The camera gives no picture. Close other programs that use it, and start again.");
    else this.start(true);
  }

  #releaseCamera() {
    this.#stream?.getTracks().forEach((track) => track.stop());
  }

  #show(problem = "") {
    this.stage.classList.toggle("running", !!this.#stream);
    this.overlay.replaceChildren();
    this.button.textContent = this.#stream ? "Stop" : "Start camera";
    this.problem.textContent = problem;
    this.problem.hidden = !problem;
  }

  async #listCameras(currentId) {
    const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
    this.cameras.replaceChildren(...cameras.map(({ label, deviceId }) => new Option(label || "Camera", deviceId)));
    this.cameras.value = currentId;
    this.cameras.hidden = cameras.length < 2;
  }

  async #sendFrames() {
    this.#isSending = true;
    let serverHasStopped = false;
    while (!this.#isGone && (this.#stream || !serverHasStopped)) {
      const pause = sleep(FRAME_MS);
      if (!this.#stream) {
        serverHasStopped = !!(await this.#exchange(null));
      } else if (this.#hasPicture) {
        serverHasStopped = false;
        const reply = await this.#exchange(this.#jpeg());
        if (reply?.problem) this.stop(reply.problem);
        else if (this.#stream) this.#draw(reply?.markings ?? []);
      }
      await pause;
    }
    this.#isSending = false;
  }

  // Gives the reply, or nothing if none comes.
  #exchange(jpeg) {
    this.send("message", { number: ++this.#number, jpeg });
    return Promise.race([new Promise((resolve) => (this.#onReply = resolve)), sleep(PATIENCE_MS)]);
  }

  #jpeg() {
    const { videoWidth, videoHeight } = this.video;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(videoWidth, videoHeight));
    const [width, height] = [videoWidth, videoHeight].map((side) => Math.round(side * scale));
    Object.assign(this.#canvas, { width, height });
    this.#canvas.getContext("2d").drawImage(this.video, 0, 0, width, height);
    return this.#canvas.toDataURL("image/jpeg", JPEG_QUALITY).split(",")[1]; // toBlob waits for an idle moment
  }

  #draw(markings) {
    this.overlay.setAttribute("viewBox", `0 0 ${this.#canvas.width} ${this.#canvas.height}`);
    this.overlay.replaceChildren(...markings.map((one) => marking(one, this.#canvas)));
  }
}

const viewers = new WeakMap();

// Streamlit calls this for each new `data`, and the function that it returns when the viewer leaves the page.
export default function ({ parentElement, data, setTriggerValue }) {
  const isNew = !viewers.has(parentElement);
  if (isNew) viewers.set(parentElement, new Viewer(parentElement, data.constraints));
  const viewer = viewers.get(parentElement);
  viewer.send = setTriggerValue;
  viewer.receive(data.reply);
  if (isNew && data.startsAtOnce) viewer.start();
  return () => parentElement.isConnected || viewer.remove();
}
