// Dragging a box over a picture. It reports the box's left, top, right and bottom as shares of the picture.

export default function ({ parentElement, data, setStateValue }) {
  const [picture, box] = ["img", ".box"].map((part) => parentElement.querySelector(part));
  let start = null;
  if (picture.src !== data.uri) picture.src = data.uri;

  function shares({ clientX, clientY }) {
    const { left, top, width, height } = picture.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height].map((share) => Math.min(Math.max(share, 0), 1));
  }

  function stretch(event) {
    const end = shares(event);
    const sides = [Math.min, Math.max].flatMap((pick) => start.map((share, axis) => pick(share, end[axis])));
    const [left, top, right, bottom] = sides;
    box.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ");
    box.hidden = false;
    return sides;
  }

  picture.onpointerdown = (event) => {
    start = shares(event);
    picture.setPointerCapture(event.pointerId);
  };
  picture.onpointermove = (event) => start && stretch(event);
  picture.onpointerup = (event) => {
    if (start) setStateValue("box", stretch(event));
    start = null;
  };
}
