// Run by scripts/bench-delatin. Prints the seconds that meshing alone takes, and the triangles.
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");
const { PNG } = require("pngjs");

const [file, highest, maxError] = process.argv.slice(2);
const png = PNG.sync.read(fs.readFileSync(file), { skipRescale: true });
if (png.depth !== 16) {
  console.error(`${file}: this needs a 16-bit PNG`);
  process.exit(1);
}
const heights = Float32Array.from({ length: png.width * png.height }, (_, i) => (png.data[4 * i] * highest) / 65535);

import(pathToFileURL(require.resolve("delatin"))).then(({ default: Delatin }) => {
  const start = performance.now();
  const tin = new Delatin(heights, png.width, png.height);
  tin.run(Number(maxError));
  console.log(`${(performance.now() - start) / 1000} ${tin.triangles.length / 3}`);
});
