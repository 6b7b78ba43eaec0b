// What benchmarks/live.py times from inside the page. `connections` comes from tests/ui/harness.py.
{
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const changes = { childList: true, characterData: true, subtree: true };

  // From choosing a file to the first frame drawn with a card in it.
  addEventListener("change", ({ timeStamp }) => {
    window.uploadMs = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector("article.card")) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - timeStamp));
      });
      observer.observe(document.body, changes);
    });
  }, true);

  // The video that the server has returned so far. It runs in the camera's frame.
  window.videoBack = async () => {
    const reports = [...(await connections[0].getStats()).values()];
    const { framesDecoded, frameWidth, frameHeight, timestamp } = reports.find(({ type }) => type === "inbound-rtp");
    return { frames: framesDecoded, size: `${frameWidth}×${frameHeight}`, seconds: timestamp / 1000 };
  };

  // Gives a function to call with each state, which adds to `times` the moments at which it turns true.
  function onsets(times) {
    let before = true;
    return (state, time) => {
      if (state && !before) times.push(time);
      before = state;
    };
  }

  // Looks at the middle column of each frame, which crosses the card and its caption.
  function watch(video, isWanted, timeName) {
    const [times, context] = [[], new OffscreenCanvas(1, 360).getContext("2d", { willReadFrequently: true })];
    const note = onsets(times);
    const look = (_, frame) => {
      context.drawImage(video, frame.width / 2, 0, 1, frame.height, 0, 0, 1, 360);
      const { data } = context.getImageData(0, 0, 1, 360);
      const pixels = Array.from({ length: 360 }, (_, row) => data.slice(4 * row, 4 * row + 3));
      note(pixels.filter(isWanted).length > 3, frame[timeName]);
      video.requestVideoFrameCallback(look);
    };
    video.requestVideoFrameCallback(look);
    return times;
  }

  // For each time that a card is captured, how long until its name is shown. It runs in the camera's frame.
  window.namingMs = async (captionColour, durationMs) => {
    const camera = Object.assign(document.createElement("video"), { muted: true });
    camera.srcObject = new MediaStream(connections[0].getSenders().flatMap(({ track }) => track ?? []));
    await camera.play();
    const captured = watch(camera, ([red]) => red > 120, "captureTime");
    const isCaption = (pixel) => captionColour.every((value, k) => Math.abs(pixel[k] - value) < 30);
    const onVideo = watch(document.querySelector("video"), isCaption, "expectedDisplayTime");
    const inPanel = [];
    const note = onsets(inPanel);
    const lookAtPanel = () => {
      const text = (selector) => parent.document.querySelector(selector)?.textContent;
      note(text(".summary h2") === "In view" && text("article.card .chip") === "Match", performance.now());
    };
    new MutationObserver(lookAtPanel).observe(parent.document.body, changes);
    await sleep(durationMs);
    const delays = (shown) => captured.map((start) => shown.find((end) => end > start) - start).filter(isFinite);
    return { "on the video": delays(onVideo), "in the panel": delays(inPanel) };
  };
}
