// Times Bashkit as BenchmarkFreshSandbox times ish. Run it in a folder where `npm install @everruns/bashkit` has been run.
import { pathToFileURL } from "node:url";

const { Bash } = await import(pathToFileURL(`${process.cwd()}/node_modules/@everruns/bashkit/wrapper.js`));

function fresh(times) {
  const start = process.hrtime.bigint();
  for (let i = 0; i < times; i++) {
    if (new Bash().executeSync("echo hi | tr a-z A-Z").stdout !== "HI\n") throw new Error("wrong output");
  }
  return Number(process.hrtime.bigint() - start) / times / 1000;
}

const rounds = Array.from({ length: 30 }, () => fresh(200));
console.log(`${Math.min(...rounds).toFixed(0)} µs in the best of ${rounds.length} rounds`);
