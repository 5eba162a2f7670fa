// Run by scripts/validate-gltf.
const fs = require("node:fs");
const path = require("node:path");
const validator = require("gltf-validator");

function* glbFiles(name) {
  if (!fs.statSync(name).isDirectory()) {
    yield name;
    return;
  }
  for (const entry of fs.readdirSync(name, { withFileTypes: true })) {
    if (entry.isDirectory() || entry.name.endsWith(".glb")) yield* glbFiles(path.join(name, entry.name));
  }
}

async function main(names) {
  let files = 0, errors = 0, warnings = 0;
  for (const file of names.flatMap((name) => [...glbFiles(name)])) {
    files++;
    const externalResourceFunction = (uri) => fs.promises.readFile(path.join(path.dirname(file), decodeURIComponent(uri)));
    const { issues } = await validator.validateBytes(fs.readFileSync(file), { format: "glb", maxIssues: 100, externalResourceFunction });
    errors += issues.numErrors;
    warnings += issues.numWarnings;
    // Severities 0 and 1 are errors and warnings; the rest are hints.
    for (const { code, message } of issues.messages.filter((m) => m.severity <= 1)) {
      console.error(`${file}: ${code}: ${message}`);
    }
  }
  if (files === 0) throw new Error(`there is no .glb file in ${names.join(", ")}`);
  console.log(`${files} files, ${errors} errors, ${warnings} warnings`);
  if (errors + warnings > 0) process.exitCode = 1;
}

main(process.argv.slice(2)).catch((error) => {
  console.error(`validate-gltf: ${error.message ?? error}`);
  process.exitCode = 1;
});
