// The kernel's exports; ../kernel.ts describes them to TypeScript.

export { addRows, applySums, clearSums, placeSums } from "./batch";
export { refresh } from "./boxes";
export { openCells } from "./cells";
export { layOut, initialize } from "./layout";
export { between, match, matchSecond } from "./match";
export { influence } from "./neighborhood";
export { openProjection, placeProjection } from "./projected-search";
export { online } from "./online";
export { age, fairShare, magnitude, read, setHistory, setPinned, setScales, write } from "./transfer";
