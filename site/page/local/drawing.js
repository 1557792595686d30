/** The browser's decoder, for adjudge/site/pictures.py. */

/**
 * A picture upright and at most `side` long, without its metadata; or nothing, if it cannot be read.
 * @param {{toJs(): Uint8Array<ArrayBuffer>}} bytes Python's
 * @param {number} side
 */
export async function draw(bytes, side) {
  const picture = await createImageBitmap(new Blob([bytes.toJs()])).catch(() => undefined);
  if (!picture) return;
  const original = [picture.width, picture.height];
  const scale = Math.min(1, side / Math.max(...original));
  const [width, height] = original.map((length) => Math.max(1, Math.round(length * scale)));
  /** @type {any} */
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, width, height);
  picture.close();
  let drawn = await canvas.convertToBlob({ type: "image/webp", quality: 0.85 });
  // Safari cannot write WebP, and gives a PNG, in which a large map would not fit.
  if (drawn.type !== "image/webp" && isOpaque(context.getImageData(0, 0, width, height)))
    drawn = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
  return { original, size: [width, height], content: await drawn.arrayBuffer() };
}

/** @param {ImageData} pixels */
function isOpaque({ data }) {
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] < 255) return false;
  return true;
}
