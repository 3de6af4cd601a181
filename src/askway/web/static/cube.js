// Draws a view out of a strip of six faces: ahead, right, behind, left, up and down. It needs no WebGL.
export async function readStrip(blob) {
  const bitmap = await createImageBitmap(blob),
    { width, height } = bitmap;
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", { willReadFrequently: true });
  pen.drawImage(bitmap, 0, 0);
  bitmap.close();
  return new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
}

// Two channels at a time, by a share of 256.
const mix = (a, b, share) =>
  ((((a & 0xff00ff) * (256 - share) + (b & 0xff00ff) * share) >>> 8) & 0xff00ff) |
  ((((a & 0xff00) * (256 - share) + (b & 0xff00) * share) >>> 8) & 0xff00);

export function drawView(image, strip, heading, pitch, focal) {
  const { width, height } = image,
    out = new Uint32Array(image.data.buffer);
  const side = Math.round(Math.sqrt(strip.length / 6)),
    half = side / 2,
    most = side - 1.001,
    stride = 6 * side;
  const sin = Math.sin(heading),
    cos = Math.cos(heading);
  for (let row = 0, at = 0; row < height; row++) {
    const up = height / 2 - row - 0.5,
      ahead = focal * Math.cos(pitch) - up * Math.sin(pitch);
    const z = focal * Math.sin(pitch) + up * Math.cos(pitch),
      absZ = Math.abs(z);
    for (let right = 0.5 - width / 2; right < width / 2; right++) {
      const x = right * cos + ahead * sin,
        y = ahead * cos - right * sin,
        absX = Math.abs(x),
        absY = Math.abs(y);
      let face, across, down;
      if (absZ > absX && absZ > absY) ((face = z > 0 ? 4 : 5), (across = x / absZ), (down = y / z));
      else if (absY > absX) ((face = y > 0 ? 0 : 2), (across = x / y), (down = -z / absY));
      else ((face = x > 0 ? 1 : 3), (across = -y / x), (down = -z / absX));
      const u = Math.min(Math.max(across * half + half - 0.5, 0), most),
        v = Math.min(Math.max(down * half + half - 0.5, 0), most);
      const first = (v | 0) * stride + face * side + (u | 0),
        share = (u * 256) & 255;
      const above = mix(strip[first], strip[first + 1], share),
        below = mix(strip[first + stride], strip[first + stride + 1], share);
      out[at++] = mix(above, below, (v * 256) & 255) | 0xff000000;
    }
  }
}
