// Puts what a key's display holds on a canvas. It comes in base64.

const LIT = [205, 235, 255, 255];
let newest = null; // the image that is being decoded

const sized = (canvas, { width, height }) => Object.assign(canvas, { width, height }).getContext("2d");

/** A byte is a column of eight pixels, the lowest bit on top. */
export function showOled(canvas, pixels) {
  const [bytes, image] = [atob(pixels), new ImageData(128, 64)];
  for (let y = 0; y < 64; y++) {
    for (let x = 0; x < 128; x++) {
      if ((bytes.charCodeAt((y >> 3) * 128 + x) >> (y & 7)) & 1) image.data.set(LIT, 4 * (y * 128 + x));
    }
  }
  newest = null;
  sized(canvas, image).putImageData(image, 0, 0);
}

export function showRound(canvas, png) {
  const image = (newest = new Image());
  image.onload = () => image === newest && sized(canvas, image).drawImage(image, 0, 0);
  image.src = `data:image/png;base64,${png}`;
}
