// Run by scripts/bench-martini. Prints createTile's and getMesh's milliseconds, and the triangles.
const fs = require("node:fs");
const Martini = require("@mapbox/martini");
const { PNG } = require("pngjs");

const wantedTriangles = 100000;

function medianMilliseconds(runs, work) {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[runs >> 1];
}

const file = process.argv[2];
const png = PNG.sync.read(fs.readFileSync(file), { skipRescale: true });
if (png.depth !== 16 || png.width !== png.height || (png.width - 1) & (png.width - 2)) {
  console.error(`${file}: martini needs a square 16-bit PNG whose side is a power of two plus one`);
  process.exit(1);
}
const heights = Float32Array.from({ length: png.width ** 2 }, (_, i) => (png.data[4 * i] * 600) / 65535);

const martini = new Martini(png.width);
let tile;
const createTile = medianMilliseconds(3, () => (tile = martini.createTile(heights)));

// Bisection finds the error that gives the triangles wanted, and warms up the compiler.
const triangles = (error) => tile.getMesh(error).triangles.length / 3;
let fine = 0, coarse = 600;
for (let i = 0; i < 24; i++) {
  const middle = (fine + coarse) / 2;
  if (triangles(middle) > wantedTriangles) fine = middle;
  else coarse = middle;
}
const getMesh = medianMilliseconds(31, () => tile.getMesh(coarse));
console.log(`${createTile} ${getMesh} ${triangles(coarse)}`);
